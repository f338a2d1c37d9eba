//! Finding the zones that a step starts in and passes through, and obeying them.

use glam::Vec3;

use super::motion::Motion;
use super::zone::Zone;
use crate::collision::{BodyId, Hull};
use crate::movement::motor::Outcome;
use crate::movement::world::World;

/// A longer step is looked at in fewer places than would cover it. This covers 400 m.
const MAX_SAMPLES: f32 = 1024.0;

/// A zone that ends at the floor is stood in, so a mover reaches this far below its feet.
pub const SOLE: f32 = 0.02;

pub trait ZoneMap {
    /// The zones that a collider with its feet here is in, in an order that does not change.
    fn zones_at(&mut self, feet: Vec3, hull: Hull) -> Vec<Zone>;
}

/// The zones that a step met.
#[derive(Debug, Clone, Default)]
pub struct Passage {
    /// All of them, in the order in which it met them.
    pub met: Vec<BodyId>,
    /// Those that it ended in.
    pub inside: Vec<BodyId>,
}

impl Motion {
    /// Applies the zones that the step starts in. Call it before any ability runs.
    pub fn enter_zones(&mut self, world: &mut dyn World, map: &mut impl ZoneMap) {
        self.zones = map.zones_at(self.feet(world), world.hull());
        for zone in &self.zones {
            self.plan.gravity_scale *= zone.gravity_scale;
            self.plan.speed_scale *= zone.speed_scale;
            self.plan.drift += zone.drift;
        }
        let before = std::mem::take(&mut self.state.traces.springs);
        let springs = self.zones.iter().filter(|zone| is_spring(zone));
        for (index, spring) in springs.take(before.len()).enumerate() {
            self.state.traces.springs[index] = Some(spring.key);
            if !before.contains(&Some(spring.key)) {
                self.state.launch(spring.launch_velocity, 0.0);
                self.is_sprung = true;
            }
        }
    }

    /// Looks along the step that [`Self::tick`] made. One that went right through a spring is
    /// ended in it, so that the spring acts, and acts from there.
    pub fn cross_zones(
        &self,
        outcome: &mut Outcome,
        world: &mut dyn World,
        map: &mut impl ZoneMap,
    ) -> Passage {
        let (hull, travel) = (world.hull(), outcome.position - outcome.start);
        let mut look = |position: Vec3| map.zones_at(position - self.up() * hull.feet, hull);
        let mut passage = Passage::default();
        passage.arrive_in(&self.zones);
        let at_end = look(outcome.position);

        let widths = self.rules.across(travel).length() / hull.radius;
        let heights = 2.0 * travel.dot(self.up()).abs() / hull.height;
        let samples = widths.max(heights).ceil().min(MAX_SAMPLES);
        for index in 1..samples as u32 {
            let position = outcome.start + travel * (index as f32 / samples);
            let zones = look(position);
            passage.arrive_in(&zones);
            let is_skipped =
                |zone: &Zone| !self.zones.iter().chain(&at_end).any(|it| it.id == zone.id);
            if zones.iter().any(|zone| is_spring(zone) && is_skipped(zone)) {
                // The step may have bent round something that this straight line cuts.
                outcome.position = self.nearest_room(world, position);
                outcome.took_shortcut = false;
                return passage;
            }
        }
        passage.arrive_in(&at_end);
        passage
    }
}

impl Passage {
    fn arrive_in(&mut self, zones: &[Zone]) {
        self.inside = zones.iter().map(|zone| zone.id).collect();
        for id in &self.inside {
            if !self.met.contains(id) {
                self.met.push(*id);
            }
        }
    }
}

fn is_spring(zone: &Zone) -> bool {
    zone.launch_velocity != Vec3::ZERO
}
