//! What a mover's snapshot holds.

use glam::{Mat3, Vec3};

use crate::format::v2;
use crate::movement::input::Controls;
use crate::movement::state::State;

#[derive(Debug, Clone, PartialEq)]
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
    /// Version 1 stored the platform's global pose, which needs [`State::reframe_platform`].
    pub has_global_anchor: bool,
    /// In tree order.
    pub abilities: Vec<v2::Ability>,
    pub navigator: Option<Box<v2::Navigator>>,
}
