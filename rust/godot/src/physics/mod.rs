//! A mover's collider in the engine's world: the backend of core's collision.

mod arc_box;
mod areas;
mod body;
mod collider;
mod filter;
mod motion_test;
mod platforms;
mod query;
mod quirks;
mod server;
mod shapes;

pub(crate) use arc_box::{ArcBox, BoxSettings};
pub(crate) use areas::{AreaProbe, Cylinder, MAX_AREAS, span_of};
pub(crate) use body::{Body, can_shrink};
pub(crate) use collider::{Collider, ColliderKind};
pub(crate) use server::{body_id, node_of};
