//! LightfootLinks: one mover's links, baked ahead of time and offered to Godot's own agents.

mod baking;
mod node;
mod offers;

pub(crate) use baking::Picture;
pub(crate) use node::LightfootLinks;
