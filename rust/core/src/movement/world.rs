//! What the motor needs of a level, beyond what collision asks.

use glam::{Mat3, Vec3};

use super::platform::Platform;
use super::stance::Stance;
use crate::collision::{Backend, BodyId, Contacts};

pub trait World: Backend {
    /// Gives the collider the size of `stance`.
    fn resize(&mut self, _stance: Stance) {}

    /// Gives later questions this global basis, and tells whether that can have taken the collider
    /// into something.
    fn turn(&mut self, _basis: Mat3) -> bool {
        false
    }

    /// `None` if the body is gone, or carries nobody.
    fn platform(&mut self, _body: BodyId) -> Option<Platform> {
        None
    }

    /// Only overlaps tell this by themselves, which keeps casts and rays cheap.
    fn is_character(&mut self, _body: BodyId) -> bool {
        false
    }

    /// Until called with `None`, `body` is not solid, and nor is what moves along with it at
    /// `velocity`.
    fn ride(&mut self, _with: Option<(BodyId, Vec3)>) {}

    /// A shortcut for most ticks in the air. True only if nothing is in the way. False is always
    /// safe.
    fn flies_freely(&mut self, _from: Vec3, _motion: Vec3) -> bool {
        false
    }

    /// A shortcut for most ticks on the ground. The body underfoot, only if nothing is in the way
    /// and the motion ends on a plane with this normal. `None` is always safe.
    fn walks_freely(&mut self, _from: Vec3, _motion: Vec3, _normal: Vec3) -> Option<BodyId> {
        None
    }

    /// A shortcut for most ticks at a wall. Every face that a slide meets, with its gap at `from`,
    /// and where the slide ends, only if the faces are flat and still. Those of a mover that
    /// `is_grounded` include the floor under that end. `None` is always safe.
    fn faces_met(
        &mut self,
        _from: Vec3,
        _motion: Vec3,
        _is_grounded: bool,
    ) -> Option<(Contacts, Vec3)> {
        None
    }
}
