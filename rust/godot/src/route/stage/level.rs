//! A load whose mover the finder has taken over.

use glam::{Affine3A, BVec3, Vec3};
use godot::classes::{PhysicsDirectSpaceState3D, Shape3D};
use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::collision::BodyId;
use lightfoot_core::movement::Event;
use lightfoot_core::route::{
    Bounds, Carrier, Change, Command, Errand, Fate, Level, Problem, Profile, Progress, Reading,
    Support, Surface,
};
use lightfoot_core::stealth::bridge::Exposure;

use super::hazards::{Dangers, areas_near};
use super::load::Load;
use super::outskirts::Outskirts;
use crate::ffi::{RayHit, RayQuery};
use crate::judge::{AIR_JUMP, CROUCH, JUMP, SPRINT, has};
use crate::movers::{Puppet, PuppetState};
use crate::physics::{self, Outline};
use crate::route::scene::Role;
use crate::stealth::Figure;
use crate::support::{ToGlam, ToGodotType};

/// Ticks between two looks at where the level ends.
const SURVEY_TICKS: u32 = 60;
/// A fall below every node goes on if there is anything within this many metres below.
const DEEPEST: f32 = 1000.0;
/// A cube with sides of twice this fits in a ball of radius 1.
const INSCRIBED: f32 = 0.55;

pub(crate) struct RunningLevel {
    load: Load,
    puppet: Puppet,
    profile: Profile,
    /// The level finds the mover at `home`, where it spawned. The search begins from `start`.
    home: PuppetState,
    start: (PuppetState, Exposure),
    first_tick: u32,
    hazards: Dangers,
    outskirts: Outskirts,
    changes: Vec<Change>,
    rays: RayQuery,
    mask: u32,
    ball: Gd<Shape3D>,
    space: Option<Gd<PhysicsDirectSpaceState3D>>,
}

#[derive(Clone)]
pub(crate) struct Saved {
    mover: PuppetState,
    figure: Figure,
}

impl RunningLevel {
    pub(super) fn take_over(mut load: Load, home: PuppetState) -> Self {
        let mut puppet = Puppet::of(load.cast.mover.clone(), load.delta);
        puppet.take_over();
        let start = (puppet.capture(), load.lookouts.exposure());
        load.lookouts.overlook_player();
        let (mut rays, ball) = (RayQuery::default(), physics::ball(puppet.hull.radius * 0.9));
        rays.exclude(&physics::bodies_of(&load.node));
        Self {
            profile: profile(&load, &puppet),
            outskirts: Outskirts::of(&load, load.upright.inward(puppet.mover.feet())),
            mask: puppet.mover.outline().mask,
            first_tick: load.tick,
            load,
            puppet,
            home,
            start,
            hazards: Dangers::default(),
            changes: Vec::new(),
            rays,
            ball,
            space: None,
        }
    }

    /// The mover is in the state `mover` now.
    fn read(&mut self, mover: PuppetState, events: &[Event], zones: &[BodyId]) -> (Saved, Reading) {
        let (upright, origin) = (
            self.load.upright,
            self.puppet.node.get_global_position().glam(),
        );
        let feet = upright.inward(origin) - Vec3::Y * self.puppet.hull.feet;
        let mut reading = Reading::of(&mover.state, &self.puppet.tuning, events, feet);
        reading.checkpoint = origin;
        for vector in [
            &mut reading.velocity,
            &mut reading.momentum,
            &mut reading.wall,
        ] {
            *vector = upright.inward(*vector);
        }
        let (things, ground) = (
            &self.load.things.list,
            mover.state.platform().and_then(|it| self.thing(it)),
        );
        reading.spot = self.spot(self.carrier(ground), feet);
        let zones: Vec<_> = zones.iter().filter_map(|&it| self.thing(it)).collect();
        let is_water = |&id: &usize| {
            things[id]
                .zone()
                .is_some_and(|zone| zone.bind().holds_water())
        };
        if reading.support.is_none()
            && mover.is_any_ability_active()
            && !reading.is_driven
            && zones.iter().any(is_water)
        {
            reading.support = Some(Support::Water);
        }
        let is_on_a_head = ground.is_some_and(|id| things[id].role == Role::Character);

        let space = self.around(feet);
        let outline = || self.puppet.mover.clone().outline();
        let mut avoided = areas_near(things, self.hazards.areas.iter().copied(), space);
        let is_killed = origin.y < self.hazards.lowest_height
            || zones.iter().any(|id| self.hazards.zones.contains(id))
            || avoided.any(|area| outline().is_in(&area));
        drop(avoided);
        for (index, (goal, _)) in self.load.cast.goals.iter().enumerate() {
            let is_near = !goal.is_area()
                || self
                    .goal(index)
                    .grown(self.puppet.hull.radius + 0.5)
                    .distance(feet)
                    == 0.0;
            reading.goals.extend(
                (is_near && goal.is_reached(&mut self.puppet.mover.clone(), upright.outward(feet)))
                    .then_some(index),
            );
        }
        let is_astray = is_on_a_head
            || self.outskirts.has_wandered_off(feet, ground)
            || self.outskirts.is_below_all(feet)
                && self.surface_below(feet + Vec3::Y, DEEPEST).is_none();
        reading.fate = is_killed
            .then_some(Fate::Killed)
            .or(is_astray.then_some(Fate::Astray));

        let figure = self.figure(&reading, events);
        (Saved { mover, figure }, reading)
    }

    fn figure(&self, reading: &Reading, events: &[Event]) -> Figure {
        if !self.load.shared.minds_guards.get() {
            return Figure::default();
        }
        let on_ground = reading.support == Some(Support::Ground);
        let speed = if on_ground {
            reading.velocity.with_y(0.0).length()
        } else {
            0.0
        };
        let landing = events.iter().find_map(|event| match event {
            &Event::Landed(speed) => Some(speed),
            _ => None,
        });
        (self.load.lookouts).figure(reading.is_crouched, speed.into(), landing.unwrap_or(0.0))
    }

    fn around(&self, feet: Vec3) -> Bounds {
        let (hull, min) = (self.puppet.hull, feet);
        Bounds {
            min,
            max: feet + Vec3::Y * hull.height,
        }
        .grown(1.5 * hull.radius)
    }

    fn thing(&self, body: BodyId) -> Option<usize> {
        self.load.things.index_of(InstanceId::try_from_i64(body.0)?)
    }

    fn carrier(&self, thing: Option<usize>) -> Option<Carrier> {
        let has_moved = |id: &usize| self.load.shared.differences.borrow().carriers.contains(id);
        thing.filter(has_moved).map(Carrier)
    }

    /// Where feet are when the mover touches `space`.
    fn touching(&self, space: Bounds) -> Bounds {
        let (hull, side) = (self.puppet.hull, Vec3::new(0.5, 0.0, 0.5));
        Bounds {
            min: space.min - side * hull.radius - Vec3::Y * hull.height * 0.8,
            max: space.max + side * hull.radius,
        }
    }

    fn cast(&mut self, from: Vec3, to: Vec3) -> Option<RayHit> {
        let [from, to] = [from, to].map(|it| self.load.upright.outward(it).godot());
        self.rays.cast(self.space.as_mut()?, from, to, self.mask)
    }

    fn ball_at(&self, centre: Vec3) -> Outline {
        Outline::of(
            &self.ball,
            self.load.upright.outward(centre).godot(),
            self.mask,
        )
    }
}

fn profile(load: &Load, puppet: &Puppet) -> Profile {
    let (without, abilities) = (&load.shared.options.without, &load.cast.abilities);
    let free = Vec3::select(!puppet.rules.locked_axes, Vec3::ONE, Vec3::ZERO);
    let has_button = |&index: &usize| abilities[index].is_enabled && abilities[index].has_button;
    Profile {
        tuning: puppet.tuning,
        delta: load.delta.as_f32(),
        radius: puppet.hull.radius,
        height: puppet.hull.height,
        free_axes: match puppet.rules.locked_axes == BVec3::FALSE {
            true => Vec3::ONE,
            false => load.upright.inward(free).abs().round(),
        },
        can_jump: !has(without, JUMP),
        can_air_jump: !has(without, AIR_JUMP),
        can_crouch: load.has_button(CROUCH) == Some(true),
        can_sprint: load.has_button(SPRINT) == Some(true),
        has_abilities: abilities.iter().any(|it| it.is_enabled),
        buttons: (0..abilities.len()).filter(has_button).collect(),
    }
}

impl Level for RunningLevel {
    type Saved = Saved;

    fn profile(&self) -> &Profile {
        &self.profile
    }

    fn tick(&self) -> u32 {
        self.load.tick
    }

    async fn next_tick(&mut self, progress: Progress) -> Result<(), Problem> {
        if self.load.is_there() {
            self.puppet.rest(&self.home);
        }
        self.load
            .shared
            .note_progress(progress, self.load.tick as f32 * self.profile.delta);
        self.load.next_turn().await?;

        let load = &self.load;
        self.space = load
            .node
            .get_world_3d()
            .and_then(|it| it.get_direct_space_state());
        self.hazards = Dangers::of(load);
        (load.shared.differences.borrow_mut()).compare_goals(load.tick, &load.cast)?;
        load.shared
            .differences
            .borrow_mut()
            .compare(load.tick, &load.things.list, load.root());
        let matters = |change: &&Change| {
            load.things.list[change.id].role != Role::Trigger
                || self.hazards.areas.contains(&change.id)
        };
        self.changes = load
            .things
            .changes
            .iter()
            .filter(matters)
            .copied()
            .collect();
        if (load.tick - self.first_tick) % SURVEY_TICKS == 2 {
            self.outskirts.grow(load);
        }
        Ok(())
    }

    fn start(&mut self) -> (Saved, Reading, Exposure) {
        let (mover, exposure) = self.start.clone();
        let feet = self.load.upright.inward(self.puppet.mover.feet());
        let mut reading = Reading::of(&mover.state, &self.puppet.tuning, &[], feet);
        reading.spot = self.spot(
            self.carrier(mover.state.platform().and_then(|it| self.thing(it))),
            feet,
        );
        let figure = self.figure(&reading, &[]);
        (Saved { mover, figure }, reading, exposure)
    }

    fn step(&mut self, from: &Saved, mut command: Command) -> (Saved, Reading) {
        command.input.direction = self.load.upright.outward(command.input.direction);
        let Some(step) = self.puppet.step(&from.mover, command) else {
            // The next tick says that it is gone.
            let fate = Some(Fate::Astray);
            return (
                from.clone(),
                Reading {
                    fate,
                    ..Reading::default()
                },
            );
        };
        let is_steady = step.after.has_abilities_of(&from.mover);
        let (saved, reading) = self.read(step.after, &step.events, &step.zones);
        (
            saved,
            Reading {
                is_steady,
                ..reading
            },
        )
    }

    fn expose(&mut self, mover: &Saved, exposure: &mut Exposure) -> bool {
        self.puppet.node.is_instance_valid()
            && self
                .load
                .lookouts
                .expose(&mover.figure, exposure, self.load.delta.get())
    }

    fn is_watched(&self, point: Vec3) -> bool {
        let point = self.load.upright.outward(point);
        (self.load.lookouts.ranges())
            .any(|(eye, range)| eye.distance(point) < range + 2.0 * self.profile.height)
    }

    fn changes(&self) -> &[Change] {
        &self.changes
    }

    fn pose_of(&self, carrier: Carrier) -> Affine3A {
        let thing = self.load.things.list.get(carrier.0);
        thing.map_or(Affine3A::IDENTITY, |it| {
            self.load.upright.pose(it.transform.orthonormalized())
        })
    }

    fn goal(&self, goal: usize) -> Bounds {
        let (goal, things) = (&self.load.cast.goals[goal].0, &self.load.things);
        let area = things
            .index_of(goal.node.instance_id_unchecked())
            .filter(|_| goal.is_area());
        match area.and_then(|id| things.list[id].bounds) {
            Some(bounds) => self.touching(bounds),
            None => {
                Bounds::at(self.load.upright.inward(goal.position)).grown(goal.radius * INSCRIBED)
            }
        }
    }

    fn errand(&self, goal: usize) -> Errand {
        self.load.cast.goals[goal].1
    }

    fn lures(&self) -> Vec<Bounds> {
        let things = self.load.things.list.iter();
        let zones = things.filter(|it| it.zone().is_some_and(|zone| zone.bind().leads_somewhere()));
        zones
            .filter_map(|it| Some(self.touching(it.bounds?)))
            .collect()
    }

    fn surface_below(&mut self, from: Vec3, depth: f32) -> Option<Surface> {
        let hit = self.cast(from, from - Vec3::Y * depth)?;
        let (point, thing) = (
            self.load.upright.inward(hit.position().glam()),
            self.thing(BodyId(hit.node_id())),
        );
        let (things, above) = (
            &self.load.things.list,
            point + Vec3::Y * self.profile.radius * 0.8,
        );
        let mut hazards = areas_near(
            things,
            self.hazards.all(),
            Bounds::at(above).grown(self.profile.radius),
        );
        let is_floor = self.puppet.rules.is_walkable(hit.normal().glam())
            && thing.is_none_or(|id| things[id].role != Role::Character)
            && !self.outskirts.has_wandered_off(point, thing)
            && !hazards.any(|area| self.ball_at(above).is_in(&area));
        Some(Surface {
            point,
            carrier: self.carrier(thing),
            is_floor,
        })
    }

    fn is_clear(&mut self, from: Vec3, to: Vec3) -> bool {
        (self.cast(from, to)).is_none_or(|hit| physics::is_one_way(BodyId(hit.node_id())))
    }

    fn has_room(&mut self, feet: Vec3) -> bool {
        let ball = self.ball_at(feet + Vec3::Y * (1.3 * self.profile.radius + 0.1));
        (self.space.as_mut()).is_some_and(|space| ball.obstacle(space, &self.puppet.node).is_none())
    }
}
