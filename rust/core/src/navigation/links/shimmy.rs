//! Going hand over hand along a ledge that has no room to stand on, to a floor that no leap reaches.

use glam::Vec3;

use crate::movement::abilities::BuiltIn;
use crate::movement::bridge::{Command, Mover};
use crate::moves::steering::push;
use crate::navigation::agent::Strength;
use crate::navigation::mesh::{Mesh, Place};
use crate::rollout::{Gait, Level, Reading, Rollout, Runner, across};
use crate::stealth::bridge::Exposure;

/// In seconds.
pub(super) const LONGEST_SHIMMY: f32 = 20.0;
/// A mover that is put at a ledge catches it within this many seconds. It then looks for a floor
/// once in as many.
const LOOK_TIME: f32 = 0.1;
/// A ledge is looked for in steps of this many metres, up to this many to either side of a border.
const PACE: f32 = 0.1;
const PACES: i8 = 7;
/// It does not let go over a floor that is this many metres below the one that it left.
const DEEPEST: f32 = 1.0;
/// The metres from its exit within which it has come to that, beyond a stride.
const NEAR: f32 = 0.03;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::navigation) struct Shimmy {
    pub is_leftward: bool,
    /// Where its feet hang when it climbs up or lets go.
    pub exit: Vec3,
}

/// A ledge over the border of a floor.
#[derive(Clone, Copy)]
pub(super) struct Sill {
    /// On top, at its rim.
    pub grip: Vec3,
    /// Of the wall below it.
    normal: Vec3,
    floor: Vec3,
}

impl Shimmy {
    pub(super) fn command(&self, level: &Level, mover: &Mover, now: &Reading) -> Command {
        let way = wall_normal(level, mover).map_or(Vec3::ZERO, |it| side(it, self.is_leftward));
        push(&level.profile, now, way, Gait::Walk)
    }

    pub(super) fn is_over(&self, level: &Level, now: &Reading) -> bool {
        across(self.exit - now.feet).length() < NEAR + now.velocity.length() * level.profile.delta
    }
}

impl Sill {
    /// One at most `highest` above the place `floor`, where a mesh ends towards `outward`.
    pub fn over(mesh: &Mesh, floor: Vec3, outward: Vec3, highest: f32) -> Option<Self> {
        let (terrain, lowest) = (mesh.terrain, mesh.agent.profile.height + PACE);
        let grip = (-PACES..=PACES).find_map(|paces| {
            let spot = floor + outward * PACE * f32::from(paces);
            let top = terrain.ray(spot + Vec3::Y * highest, spot + Vec3::Y * lowest)?;
            // A ray that starts inside a wall finds the seams between its blocks.
            terrain
                .has_room(top + Vec3::Y * PACE, PACE / 2.0)
                .then_some(top)
        })?;
        let normal = -outward;
        (highest > lowest && floor_behind(mesh, grip, normal).is_none()).then_some(Self {
            grip,
            normal,
            floor,
        })
    }

    pub fn side(&self, is_leftward: bool) -> Vec3 {
        side(self.normal, is_leftward)
    }

    /// Hangs the mover from it, and follows it to the first floor past a gap within `range`.
    pub fn follow(&self, mesh: &Mesh, is_leftward: bool, range: f32) -> Option<(Shimmy, Place)> {
        let (agent, profile) = (mesh.agent, &mesh.agent.profile);
        let level = agent.level(mesh.terrain, Strength::Full, agent.setup().delta);
        let hang = self.normal * (profile.radius + 2.0 * PACE) - Vec3::Y * profile.height;
        let mover = agent.placed(self.grip + hang, -self.normal);
        let mut runner = Runner::new(&level, mover, Exposure::default(), 0);
        let mut rollout = Rollout::new(&level, None, level.ticks(LONGEST_SHIMMY).into());
        let (mut way, mut has_left) = (-self.normal, false);
        loop {
            let before = runner.feet();
            for _ in 0..level.ticks(LOOK_TIME).max(2) {
                let command = push(profile, &runner.reading, way, Gait::Walk);
                rollout.step(&mut runner, command).ok()?;
                way = wall_normal(&level, &runner.mover).map_or(way, |it| side(it, is_leftward));
            }
            let (exit, normal) = (runner.feet(), wall_normal(&level, &runner.mover)?);
            let is_stuck = exit.distance(before) < NEAR / 10.0;
            (!is_stuck && across(exit - self.floor).length() < range).then_some(())?;

            let below = mesh.below(exit + (normal + Vec3::Y / 2.0) * profile.radius);
            let below = below.filter(|it| it.point.y > self.floor.y - DEEPEST);
            has_left |= below.is_none();
            let rim = exit + Vec3::Y * profile.height - normal * profile.radius;
            if let Some(end) = floor_behind(mesh, rim, normal)
                .or(below)
                .filter(|_| has_left)
            {
                return Some((Shimmy { is_leftward, exit }, end));
            }
        }
    }
}

/// Upright: that of the wall which `mover` hangs on, or is turning to.
pub(super) fn wall_normal(level: &Level, mover: &Mover) -> Option<Vec3> {
    mover.abilities.iter().find_map(|it| match &it.rules {
        Some(BuiltIn::LedgeGrab(grab)) => Some(level.upright.inward(grab.wall_normal()?)),
        _ => None,
    })
}

/// As one who faces the wall sees it.
fn side(normal: Vec3, is_leftward: bool) -> Vec3 {
    normal.cross(Vec3::Y) * if is_leftward { 1.0 } else { -1.0 }
}

/// Where a climb over the `rim` of a wall with this `normal` would lead.
fn floor_behind(mesh: &Mesh, rim: Vec3, normal: Vec3) -> Option<Place> {
    let radius = mesh.agent.profile.radius;
    let chest = rim - normal * radius + Vec3::Y * (radius + PACE);
    mesh.terrain.has_room(chest, radius + NEAR).then_some(())?;
    let behind = |radii: f32| mesh.below(chest - normal * radius * radii);
    let mut places = [1.0, 2.0].into_iter().filter_map(behind);
    places.find(|it| it.point.y > rim.y - radius)
}
