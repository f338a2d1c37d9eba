//! A mover's collider in the engine's world.

mod blind_spots;
pub(crate) mod body_rig;
mod body_sweeper;
mod body_view;
pub(crate) mod box_rig;
mod box_sweeper;
pub(crate) mod collider;
mod direct_body;
mod direct_shape;
mod feeler;
mod floor_snap;
mod probe;
mod push;
mod quirks;
pub(crate) mod rig;
pub(crate) mod scenery;
mod solid;
