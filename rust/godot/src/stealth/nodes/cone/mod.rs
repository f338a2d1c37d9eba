//! `LightfootCone`.

mod drawing;
mod fan_mesh;
mod node;

pub(crate) use drawing::draw_cones;
pub(super) use node::LightfootCone;
pub(crate) use node::stop_drawing_cones;
