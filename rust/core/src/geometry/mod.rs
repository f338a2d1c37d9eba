//! A copy of a level's solids and areas, which any thread can move a collider through.
//!
//! Every shape is triangles, in parry's tree. A convex one has an inside as well. The copy is near
//! to what a physics engine answers, and not the same, so only a real mover can prove a move.

mod bodies;
mod body;
mod bounds;
mod collider;
mod distance;
mod form;
mod shape;
mod tree;
mod view;

#[cfg(test)]
mod tests;

pub use bodies::{Geometry, RayHit};
pub use body::{Area, Body, Role, Solid};
pub use bounds::Bounds;
pub use collider::{Collider, overlap};
pub use form::Backs;
pub use form::{Form, Part};
pub use shape::Shape;
pub use view::{View, ZoneView};
