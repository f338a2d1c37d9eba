//! What the motor asks of the level.

use arrayvec::ArrayVec;
use glam::{BVec3, Quat, Vec3};

use super::stance::Stance;

/// The cosine of a quarter of a degree: normals this alike are of one plane.
pub const ALIKE: f32 = 0.99999;

pub trait World {
    /// Pushes the collider out of anything that it overlaps at `from`, then moves it until it
    /// is blocked.
    fn sweep(&mut self, from: Vec3, motion: Vec3) -> Sweep;

    /// The first surface on a line, the mover's own aside.
    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit>;

    fn hull(&mut self) -> Hull;

    /// The cheap way through most ticks. True only if nothing is in the way and, when `grounded`,
    /// still and level ground goes on at the same height. False is always safe.
    fn glide(&mut self, _from: Vec3, _motion: Vec3, _grounded: bool) -> bool {
        false
    }

    /// The deepest surface in the [`Hull::ball`] of a collider at `at`. It may be of a body that
    /// sweeps pass through.
    fn feel(&mut self, _at: Vec3) -> Option<Hit> {
        None
    }

    /// Whether a collider with a [`Hull::ball`] touches nothing, from `at` to its radius higher.
    /// False is always safe.
    fn is_clear(&mut self, _at: Vec3) -> bool {
        false
    }

    /// Whether a surface that was felt from `rest` really holds the collider, which is about to
    /// stand at `end`. False is always safe.
    fn confirm(&mut self, _end: Vec3, _rest: Vec3, _felt: &Hit) -> bool {
        false
    }

    /// The wall that `motion` meets, with its velocity, if it takes along what presses against it.
    fn carrying_wall(&mut self, _from: Vec3, _motion: Vec3) -> Option<(BodyId, Vec3)> {
        None
    }

    /// Gives the collider the size of `stance`.
    fn resize(&mut self, _stance: Stance) {}

    /// `None` once the body is gone.
    fn platform(&mut self, _body: BodyId) -> Option<Platform> {
        None
    }

    /// Leaves one body out of sweeps, until called with `None`.
    fn ignore(&mut self, _body: Option<BodyId>) {}
}

#[derive(Debug, Clone, Default)]
pub struct Sweep {
    pub end: Vec3,
    /// The share of the motion that was made.
    pub fraction: f32,
    /// What stopped it. Empty if nothing did.
    pub hits: ArrayVec<Hit, 4>,
    /// It began in something that it could not be pushed out of.
    pub pinched: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Hit {
    pub point: Vec3,
    pub normal: Vec3,
    /// Whether it can be jumped from, if it is flat enough.
    pub is_ground: bool,
    /// Set if it carries what stands on it.
    pub body: Option<BodyId>,
    pub velocity: Vec3,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct BodyId(pub i64);

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pose {
    pub origin: Vec3,
    pub rotation: Quat,
}

#[derive(Debug, Clone, Copy)]
pub struct Platform {
    pub pose: Pose,
    /// How its surface moves while it stands still, as a conveyor's does.
    pub belt_velocity: Vec3,
    pub belt_spin: Vec3,
}

/// The collider's measures. All zero if its shape is of no known kind.
#[derive(Debug, Clone, Copy, Default)]
pub struct Hull {
    /// From the mover's origin down to the collider's lowest point, as it is now.
    pub feet: f32,
    /// From its centre up to its highest point, as it is now.
    pub half_height: f32,
    /// Half of its narrowest width.
    pub radius: f32,
    /// Its standing height, or 0 if it cannot be resized.
    pub height: f32,
    /// It cannot be made shorter than this.
    pub least_height: f32,
    /// From the origin to the centre of its lower end, if it is one upright capsule.
    pub ball: Option<Vec3>,
}

/// How the mover tells floors from walls, and which ways it may move.
#[derive(Debug, Clone, Copy)]
pub struct GroundRules {
    /// Of length 1.
    pub up: Vec3,
    /// The steepest walkable slope, in radians.
    pub max_slope: f32,
    /// Ground this far below still holds a mover that is not rising.
    pub snap_length: f32,
    /// The gap that the collider keeps from surfaces.
    pub skin: f32,
    /// Whether walking speed is measured along slopes, and not across the map.
    pub speed_along_slopes: bool,
    /// Whether it slips down walkable slopes.
    pub slips: bool,
    /// Whether pushing against a steep face carries it up.
    pub scrambles: bool,
    /// Whether the engine rounds off the edges of boxes.
    pub rounds_edges: bool,
    pub locked_axes: BVec3,
    pub on_leave: OnLeave,
}

impl Default for GroundRules {
    fn default() -> Self {
        Self {
            up: Vec3::Y,
            max_slope: std::f32::consts::FRAC_PI_4,
            snap_length: 0.1,
            skin: 0.001,
            speed_along_slopes: false,
            slips: false,
            scrambles: false,
            rounds_edges: false,
            locked_axes: BVec3::FALSE,
            on_leave: OnLeave::KeepUnlessDownward,
        }
    }
}

impl GroundRules {
    pub(crate) fn unlocked(&self, motion: Vec3) -> Vec3 {
        Vec3::select(self.locked_axes, Vec3::ZERO, motion)
    }

    /// The part of `vector` that lies across `up`.
    pub(crate) fn across(&self, vector: Vec3) -> Vec3 {
        vector.reject_from_normalized(self.up)
    }
}

/// How much of a platform's velocity a mover takes with it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OnLeave {
    KeepAll,
    KeepUnlessDownward,
    KeepNothing,
}
