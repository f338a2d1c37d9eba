//! `LightfootCone`.

mod drawing;
mod fan_mesh;
mod node;

pub(crate) use drawing::draw_cones;
pub(super) use node::LightfootCone;
