//! A mover's snapshot. Its fields are the stored format: changing one needs a new format version.

use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use super::impulse::SPEED_LIMIT;
use super::input::Controls;
use super::state::{Flight, Footing, Ground, Press, State};
use crate::snapshot::{Payload, Refusal, require};

/// Far beyond any level, and far below where sums of such numbers overflow.
const LARGEST: f32 = 1e9;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedMover {
    /// The local transform, since a global one does not survive a parent's rounding bit for bit.
    pub basis: Mat3,
    pub origin: Vec3,
    /// Wins over `origin` where the mover's parent is not where it was.
    pub global_origin: Vec3,
    /// The local basis of `facing_node`.
    pub facing: Option<Mat3>,
    pub controls: Controls,
    pub state: State,
    /// The path from the mover to the node that it stands on. Empty if there is none.
    pub platform: String,
}

impl Payload for SavedMover {
    fn validate(&self) -> Result<(), Refusal> {
        require(
            is_sane(self.origin) && is_sane(self.global_origin),
            "position",
        )?;
        require(
            is_basis(self.basis) && self.facing.is_none_or(is_basis),
            "rotation",
        )?;
        require(is_sane(self.controls.stick.extend(0.0)), "input")?;
        require(!self.platform.contains('\0'), "platform path")?;
        let state = &self.state;
        require(state.up.is_normalized(), "up direction")?;
        require(
            is_velocity(state.walk) && is_velocity(state.momentum),
            "velocity",
        )?;
        require(is_timer(state.control_lock), "control lock")?;
        require(
            state.stance.scale() > 0.0 && state.stance.scale() <= 1.0,
            "stance",
        )?;
        if let Some(Press::Buffered { age } | Press::Deferred { age }) = state.press {
            require(is_timer(age), "jump buffer")?;
        }
        match &state.footing {
            Footing::Placed => Ok(()),
            Footing::Grounded(ground) => validate_ground(ground),
            Footing::Airborne(flight) => validate_flight(flight),
        }
    }
}

fn validate_ground(ground: &Ground) -> Result<(), Refusal> {
    let support = ground.support;
    require(
        support.normal.length() < 1.1 && support.height.abs() < LARGEST,
        "ground",
    )?;
    require(is_timer(ground.wait), "landing wait")?;
    let pose = ground.anchor.map(|anchor| anchor.pose);
    require(
        pose.is_none_or(|pose| is_sane(pose.origin) && pose.rotation.is_normalized()),
        "platform",
    )
}

fn validate_flight(flight: &Flight) -> Result<(), Refusal> {
    let is_speed = |speed: f64| speed.abs() < LARGEST.into();
    let cut_is_sane = flight
        .cut
        .is_none_or(|cut| is_speed(cut.takeoff_speed) && is_speed(cut.boost));
    require(
        is_speed(flight.rise) && is_velocity(flight.takeoff_walk) && cut_is_sane,
        "velocity",
    )?;
    require(is_timer(flight.clock), "jump timer")
}

pub fn is_sane(vector: Vec3) -> bool {
    vector.abs().cmplt(Vec3::splat(LARGEST)).all()
}

fn is_velocity(velocity: Vec3) -> bool {
    velocity.length() < SPEED_LIMIT * 100.0
}

fn is_basis(basis: Mat3) -> bool {
    [basis.x_axis, basis.y_axis, basis.z_axis]
        .into_iter()
        .all(is_sane)
        && basis.determinant().abs() > 1e-18
}

fn is_timer(seconds: f64) -> bool {
    (0.0..LARGEST.into()).contains(&seconds)
}
