//! Catching a ledge, moving along it and climbing onto it.

use glam::Vec3;

use super::layers::Layers;
use super::mantle::{Mantle, Progress};
use super::stick::PUSH;
use super::stored;
use crate::bounded::{Bounded, Seconds};
use crate::format::{Refusal, v2};
use crate::movement::abilities::ability::{Ability, AbilityEvent, Status};
use crate::movement::abilities::motion::Motion;
use crate::movement::abilities::probes::Ledge;
use crate::movement::tuning::{Allowance, Speed};
use crate::movement::world::World;
use crate::time::count_down;

/// The height of the chest, as a share of the collider's.
const CHEST: f32 = 0.65;
/// A mover that rises no faster than this, as one afloat does, is not rising.
const STILL: f32 = 0.05;
/// The speed at which it settles into the hang, in metres a second.
const SETTLING_SPEED: f32 = 3.0;
/// The gap that a hanging mover keeps from the wall and from any floor.
const GAP: f32 = 0.02;
/// A ledge may step up or down by this much along its length.
const UNEVENNESS: f32 = 0.15;
/// After letting go it falls for this many seconds before it can catch a ledge again.
const REGRAB_TIME: f64 = 0.4;

#[derive(Debug, Clone)]
pub struct LedgeGrab {
    pub reach: Allowance,
    pub grab_height: Allowance,
    pub climb_time: Seconds,
    pub shimmy_speed: Speed,
    pub auto_climb: bool,
    pub ledge_mask: Layers,
    phase: Phase,
}

#[derive(Debug, Clone, Copy)]
enum Phase {
    Free {
        wait: f64,
    },
    /// With the feet `depth` below the rim of a wall with this normal.
    Hanging {
        normal: Vec3,
        depth: f32,
    },
    Climbing(Mantle),
}

const READY: Phase = Phase::Free { wait: 0.0 };
const DROPPED: Phase = Phase::Free { wait: REGRAB_TIME };

impl Default for LedgeGrab {
    fn default() -> Self {
        Self {
            reach: Allowance(0.4),
            grab_height: Allowance(0.3),
            climb_time: Seconds(0.4),
            shimmy_speed: Speed(1.5),
            auto_climb: false,
            ledge_mask: Layers(1.0),
            phase: READY,
        }
    }
}

impl Ability for LedgeGrab {
    fn run(&mut self, status: &mut Status, motion: &mut Motion, world: &mut dyn World) {
        self.phase = match self.phase {
            Phase::Free { wait } if wait > 0.0 || !status.enabled => Phase::Free {
                wait: count_down(wait, motion.delta()),
            },
            Phase::Free { .. } => self.catch(motion, world).unwrap_or(READY),
            _ if !status.active => DROPPED,
            Phase::Hanging { normal, depth } => {
                self.hang(normal, depth, motion, world).unwrap_or(DROPPED)
            }
            Phase::Climbing(mantle) => match mantle.advance(motion) {
                Progress::UnderWay(mantle) => Phase::Climbing(mantle),
                Progress::Broken => DROPPED,
                Progress::Done => {
                    status.events.push(AbilityEvent::Climbed);
                    READY
                }
            },
        };
        status.set_active(!matches!(self.phase, Phase::Free { .. }));
    }

    fn save(&self) -> Vec<u8> {
        stored::write(&match self.phase {
            Phase::Free { wait } => v2::LedgeGrab::Free(wait),
            Phase::Hanging { normal, depth } => v2::LedgeGrab::Hanging(normal.into(), depth),
            Phase::Climbing(mantle) => v2::LedgeGrab::Climbing(mantle.save()),
        })
    }

    fn load(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        self.phase = match stored::read(bytes)? {
            v2::LedgeGrab::Free(wait) => Phase::Free {
                wait: stored::timer(wait)?,
            },
            v2::LedgeGrab::Hanging(normal, depth) => Phase::Hanging {
                normal: stored::direction(normal)?,
                depth: stored::measure(depth)?,
            },
            v2::LedgeGrab::Climbing(mantle) => Phase::Climbing(Mantle::load(mantle)?),
        };
        Ok(())
    }
}

impl LedgeGrab {
    fn catch(&self, motion: &mut Motion, world: &mut dyn World) -> Option<Phase> {
        let (up, stick) = (motion.up(), motion.move_direction());
        let rise = motion.velocity().dot(up);
        let is_busy = motion.grounded() || motion.is_holding() || motion.crouch_held();
        if is_busy || rise > STILL || stick.length() < PUSH {
            return None;
        }
        let tall = motion.hull(world).height;
        let highest = tall + self.grab_height.as_f32();
        let ledge = self.find(motion, world, stick, highest, Vec3::ZERO)?;
        let height = (ledge.edge.point - motion.feet(world)).dot(up);
        // A fast fall would be past the ledge by the next step, so it reaches lower.
        let lowest = (tall * CHEST).min(highest + 1.1 * rise * motion.delta() as f32);
        if height < lowest || -stick.dot(ledge.edge.normal) < PUSH {
            return None;
        }
        let sink = (tall - height).max(0.0) + GAP;
        let room = sink * motion.cast(world, -up * sink, Vec3::ZERO) - GAP;
        let depth = (height + room).clamp(0.0, tall);
        self.settle(&ledge, depth, Vec3::ZERO, motion, world)
    }

    fn hang(
        &self,
        normal: Vec3,
        depth: f32,
        motion: &mut Motion,
        world: &mut dyn World,
    ) -> Option<Phase> {
        let drops = motion.move_direction().dot(normal) > PUSH && motion.consume_jump();
        if drops || motion.crouch_held() || motion.grounded() {
            return None;
        }
        let hull = motion.hull(world);
        let highest = hull.height + self.grab_height.as_f32() + UNEVENNESS;
        let ledge = self.find(motion, world, -normal, highest, Vec3::ZERO)?;
        let height = (ledge.edge.point - motion.feet(world)).dot(motion.up());
        if (motion.consume_jump() || self.auto_climb)
            && let Some(mut mantle) = Mantle::onto(&ledge, 0.0, motion, world)
        {
            mantle.speed = mantle.length() / self.climb_time.as_f32().max(1e-3);
            motion.hold(ledge.edge.body);
            return match mantle.advance(motion) {
                Progress::UnderWay(mantle) => Some(Phase::Climbing(mantle)),
                _ => None,
            };
        }

        let side = motion.up().cross(ledge.edge.normal);
        let lean = motion.move_direction().dot(side);
        let shimmy = side * lean * self.shimmy_speed.as_f32();
        let hand = side * lean.signum() * hull.radius / 2.0 + shimmy * motion.delta() as f32;
        let is_level = |next: Ledge| {
            let step = (next.edge.point - ledge.edge.point).dot(motion.up());
            step.abs() < UNEVENNESS
        };
        let goes_on = lean.abs() > PUSH
            && (self.find(motion, world, -normal, height + 2.0 * UNEVENNESS, hand))
                .is_some_and(is_level);
        let shimmy = if goes_on { shimmy } else { Vec3::ZERO };
        self.settle(&ledge, depth, shimmy, motion, world)
    }

    /// Draws the mover to its place under the rim.
    fn settle(
        &self,
        ledge: &Ledge,
        depth: f32,
        shimmy: Vec3,
        motion: &mut Motion,
        world: &mut dyn World,
    ) -> Option<Phase> {
        let (up, normal) = (motion.up(), ledge.edge.normal);
        let to_rim = ledge.edge.point - motion.feet(world);
        let outward = to_rim.dot(normal) + motion.hull(world).radius + GAP;
        let way = normal * outward + up * (to_rim.dot(up) - depth);
        let pull = (way / motion.delta() as f32).clamp_length_max(SETTLING_SPEED);
        motion.drive(pull + shimmy).then(|| {
            motion.set_velocity(shimmy);
            motion.hold(ledge.edge.body);
            motion.face(-normal);
            Phase::Hanging { normal, depth }
        })
    }

    fn find(
        &self,
        motion: &Motion,
        world: &mut dyn World,
        direction: Vec3,
        height: f32,
        offset: Vec3,
    ) -> Option<Ledge> {
        let ledge = motion.find_ledge(world, direction, self.reach.as_f32(), height, offset)?;
        self.ledge_mask.admit(&ledge.edge, world).then_some(ledge)
    }
}
