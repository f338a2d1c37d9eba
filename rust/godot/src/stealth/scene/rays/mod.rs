//! Lines of sight, light and sound through a physics world.

mod caster;
mod lines;
mod ray_node;

pub(crate) use lines::{Hit, Line, Rays};
pub(crate) use ray_node::RayNode;
