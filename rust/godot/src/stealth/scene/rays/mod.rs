//! Lines of sight, light and sound through a physics world.

mod caster;
mod lines;
mod ray_node;
mod sheets;
mod surface;

pub(crate) use caster::Space;
pub(crate) use lines::{Hit, Line, Rays};
pub(crate) use ray_node::RayNode;
pub(crate) use surface::{Surface, past};
