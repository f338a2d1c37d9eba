//! What a mover's collider has to offer beyond core's `World`.

use glam::Vec3;
use godot::prelude::*;
use lightfoot_core::movement::bridge::{GroundRules, Outcome, State, World};

/// A collider that is deeper than this in something has no room.
pub(crate) const SQUEEZED: f32 = 0.008;

/// A mover's collider in the engine's world.
pub(crate) trait Rig: World {
    fn new(node: Gd<Node3D>) -> Self;

    fn node(&self) -> &Gd<Node3D>;

    fn up(&self) -> Vec3 {
        Vec3::Y
    }

    /// Reads what holds for the whole of a tick that starts at `transform`.
    fn begin(&mut self, transform: Transform3D) -> GroundRules;

    /// Puts the node where the tick ended.
    fn finish(&mut self, outcome: &Outcome, state: &State, delta: f64);

    /// Whether the collider can have ended the tick inside something, by a turn for one.
    fn may_overlap(&mut self, turned: bool, glided_on_ground: bool) -> bool;

    /// Whether it is well inside something even after being pushed out, as between two walls.
    fn is_squeezed(&mut self, at: Vec3) -> bool;

    /// A free place near `at`, for an overlap that sweeps do not push out of. The tick began at `start`.
    fn escape(&mut self, at: Vec3, _start: Vec3) -> Vec3 {
        at
    }

    /// The velocity that scripts see, if the engine keeps one of its own.
    fn shown_velocity(&self) -> Option<Vector3> {
        None
    }

    fn show_velocity(&mut self, _velocity: Vec3) {}

    /// Brings what the engine remembers in line with a restored state.
    fn restore(&mut self, _state: &State) {}
}
