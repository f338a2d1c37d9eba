//! Walking to the next corner, round whoever and whatever is just ahead.

use std::cell::OnceCell;

use arrayvec::ArrayVec;
use glam::{Quat, Vec3};

use super::crowd::Character;
use super::route::Route;
use super::steering::Steering;
use crate::bounded::Bounded;
use crate::geometry::Body;
use crate::rollout::across;

/// It has got on once it is this many metres nearer.
const PROGRESS: f32 = 0.1;
/// After this many seconds without that, something that the mesh does not know is in its way.
const BUMP_TIME: f32 = 0.3;
/// The turns that it tries, in degrees, to get round something.
const SIDESTEPS: [f32; 5] = [25.0, 50.0, 75.0, 100.0, 130.0];
/// It looks this many metres ahead for things, and this many for characters, with a quarter of a second's walk more.
const STEP: f32 = 0.4;
const FORESIGHT: f32 = 1.0;
/// It does not walk off anything higher than this many metres, but on the way to a place down there.
const DEEPEST_STEP: f32 = 1.0;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Walker {
    /// The least that was left of its route so far, and the seconds since that last shrank.
    pub least: Option<f32>,
    pub stalled: f32,
    /// 1 while it goes round something to its left, −1 to its right, else 0.
    pub side: i8,
    /// It asks the real world what is ahead, since the mesh has failed it.
    pub feels: bool,
    /// The place just ahead of where it last got on.
    pub ahead: Vec3,
}

impl Walker {
    pub fn is_held_up(&self) -> bool {
        self.stalled > BUMP_TIME
    }

    pub fn note_progress(&mut self, route: &Route, steering: &Steering) {
        let feet = steering.feet();
        let (way, mut left) = (
            across(route.leg().to - feet).normalize_or_zero(),
            route.length(feet),
        );
        // With no mesh, the floor and the goal may both be moving, so only its own steps count.
        if !route.is_on_mesh {
            let stride = steering.velocity().dot(way) * steering.delta.as_f32();
            (self.least, left) = (self.least.map(|it| it + stride), 0.0);
        }
        let progress = PROGRESS.min(steering.speed() * BUMP_TIME / 4.0);
        if self.least.is_none_or(|it| left < it - progress) {
            (self.least, self.stalled) = (Some(left), 0.0);
            self.ahead = feet + way * 0.6 * steering.agent.profile.radius;
        } else {
            self.stalled += steering.delta.as_f32();
        }
    }

    /// The velocity for this step. `goal` is where the whole trip ends.
    pub fn head_for(
        &mut self,
        route: &mut Route,
        stops: bool,
        goal: Vec3,
        steering: &mut Steering,
    ) -> Vec3 {
        let (feet, braking, chart) = (steering.feet(), steering.braking(), OnceCell::new());
        let (atlas, agent, layers) = (steering.atlas, steering.agent, steering.layers);
        let walk = |to: Vec3| {
            let (mesh, place) = chart.get_or_init(|| {
                let mesh = atlas.chart_at(agent, layers, feet).mesh;
                (mesh, mesh.underfoot(feet, 1.0))
            });
            place.map(|it| mesh.trace(it, to))
        };
        let sees = |&corner: &Vec3| self.side != 0 && walk(corner).is_some_and(|it| it.is_whole);
        if !self.feels && route.next_corner().as_ref().is_some_and(sees) {
            route.legs.pop_front();
        }
        let (ahead, distance) = across(route.leg().to - feet).normalize_and_length();
        let passing = if stops {
            0.0
        } else {
            route.passing_speed(feet, braking)
        };
        let mut speed = (passing * passing + 2.0 * braking * distance)
            .sqrt()
            .min(steering.speed());
        if passing == 0.0 {
            speed = speed.min(distance / steering.delta.as_f32());
        }

        let is_at_door = || {
            steering
                .atlas
                .terrain
                .has_door_within(steering.agent.profile.radius + STEP, feet + Vec3::Y / 2.0)
        };
        let turnaround = steering.agent.profile.turnaround() as f32 * steering.agent.profile.delta;
        self.feels |= !route.is_on_mesh || self.stalled > BUMP_TIME + turnaround;
        self.feels &= !(self.feels && is_at_door());
        // It walks right up to whoever it is sent to.
        let is_aside = |it: &&Character| {
            across(it.feet - goal).length() > it.radius || (it.feet.y - goal.y).abs() > it.height
        };
        let others: ArrayVec<Character, 24> = steering
            .crowd
            .near(steering.me(feet, Vec3::ZERO))
            .filter(is_aside)
            .copied()
            .take(24)
            .collect();
        let seconds = (FORESIGHT + speed / 4.0).min(route.length(feet)) / speed.max(0.01);
        let depth = (feet.y - goal.y + 0.1)
            .min(steering.preferences.max_drop.as_f32())
            .max(DEEPEST_STEP);
        let mut is_free = |way: Vec3| {
            let (me, step) = (steering.me(feet, way * speed), way * STEP.min(distance));
            let is_on_mesh = || {
                walk(feet + step)
                    .is_some_and(|it| across(it.end.point - feet - step).length() < STEP / 4.0)
            };
            !others.iter().any(|it| me.meets(it, seconds))
                && (way == ahead || !route.is_on_mesh || is_on_mesh())
                && (!self.feels || can_step(steering, step, depth))
        };
        if is_free(ahead) {
            (self.side, self.feels) = (0, self.feels && self.stalled > 0.0);
            return ahead * speed;
        }
        // Trying the right first lets two who meet pass each other. It keeps to its side of a wall, or
        // it would dither in front of it.
        let first = if self.side == 0 { -1 } else { self.side };
        let sides = &[first, -first][..if self.feels && self.side != 0 { 1 } else { 2 }];
        let turns = SIDESTEPS
            .into_iter()
            .flat_map(|degrees| sides.iter().map(move |&side| (degrees, side)));
        let mut ways = turns.map(|(degrees, side)| {
            (
                Quat::from_rotation_y(degrees.to_radians() * f32::from(side)) * ahead,
                side,
            )
        });
        let (way, side) = ways
            .find(|it| is_free(it.0))
            .unwrap_or((Vec3::ZERO, -first));
        self.side = side;
        way * speed
    }
}

/// Whether the real world has room for a level `step`, and safe ground at most `depth` under
/// where it could then stop.
pub(super) fn can_step(steering: &mut Steering, step: Vec3, depth: f32) -> bool {
    let (agent, terrain) = (steering.agent, &steering.atlas.terrain);
    let (rules, profile, velocity) = (
        &agent.setup().rules,
        &agent.profile,
        across(steering.velocity()),
    );
    let end = steering.feet() + step + velocity * velocity.length() / (2.0 * steering.braking());
    let (step, position) = (agent.upright.outward(step), steering.now.position);
    let mut floor = None;
    steering.host.with_world(&mut |world| {
        let has_room = |lift: f32| {
            let contacts = world.overlap(position + step + rules.up * lift);
            !contacts.iter().any(|it| {
                it.gap < 0.0 && !rules.is_walkable(it.normal) && it.normal.dot(step) < 0.0
            })
        };
        if [profile.step_height(), 0.02].into_iter().any(has_room) {
            let [top, bottom] =
                [profile.height / 2.0, -depth].map(|it| agent.upright.outward(end + Vec3::Y * it));
            floor = world
                .ray(top, bottom)
                .map(|it| agent.upright.inward(it.point));
        }
    });
    let kills = |body: &Body| body.area().is_some_and(|it| it.is_lethal);
    let is_safe = |feet: Vec3| {
        !terrain.is_in_area(feet + Vec3::Y * profile.radius, 1.2 * profile.radius, kills)
    };
    floor.is_some_and(|it| is_safe(it) && is_safe(it.midpoint(end)) && is_safe(end))
}
