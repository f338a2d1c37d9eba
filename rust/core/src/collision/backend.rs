//! The questions that collision asks of a level. None of them moves anything.

use arrayvec::ArrayVec;
use glam::Vec3;

/// A position is that of the mover's origin. Every answer is about the same solid bodies.
pub trait Backend {
    /// The first surface that the collider would touch on its way. It does not keep the skin.
    fn cast(&mut self, from: Vec3, motion: Vec3) -> Cast;

    /// The surfaces that the collider is in, or nearer to than half its skin. The deepest is
    /// always among them.
    fn overlap(&mut self, at: Vec3) -> Contacts;

    /// The first surface on a line.
    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Contact>;

    fn hull(&mut self) -> Hull;
}

#[derive(Debug, Clone, Copy)]
pub enum Cast {
    Clear,
    /// The surface faces the motion.
    Blocked(Contact),
    /// The collider starts inside something, or the answer did not hold up. Always a safe answer.
    Unsure,
}

pub type Contacts = ArrayVec<Contact, 8>;

#[derive(Debug, Clone, Copy, Default)]
pub struct Contact {
    /// On the surface.
    pub point: Vec3,
    /// Of length 1, out of the surface.
    pub normal: Vec3,
    /// From the collider, where the question put it, to the surface's plane. Negative is an overlap.
    pub gap: f32,
    pub body: BodyId,
    pub layers: u32,
    pub velocity: Vec3,
    /// The body is a character, which gets out of an overlap by itself too.
    pub is_character: bool,
}

impl Contact {
    pub(super) fn is_moving(&self) -> bool {
        self.is_character || self.velocity != Vec3::ZERO
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct BodyId(pub i64);

/// The collider's measures, as it is now. All zero if it has no shape.
#[derive(Debug, Clone, Copy, Default)]
pub struct Hull {
    /// From the origin down to its lowest point.
    pub feet: f32,
    /// From its lowest point to its highest.
    pub height: f32,
    /// Half of its narrowest width.
    pub radius: f32,
    /// How far separation rays hold the rest of it above the ground.
    pub legs: f32,
    /// The full height of the shape that crouches, or 0 if none can.
    pub standing_height: f32,
    /// That shape cannot be made shorter than this.
    pub least_height: f32,
}

impl Hull {
    /// From the origin up to half its height.
    pub fn middle(&self) -> f32 {
        self.height / 2.0 - self.feet
    }
}
