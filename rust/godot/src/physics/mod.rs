//! A mover's collider in the engine's world: the backend of core's collision.

mod arc_box;
mod areas;
mod body;
mod box_probe;
mod collider;
mod cylinder_probe;
mod filter;
pub(crate) mod forms;
mod hits;
mod missed_contacts;
mod motion_test;
mod outline;
pub(crate) mod placing;
mod platforms;
mod query;
mod quirks;
mod server;
mod shapes;
mod space;

pub(crate) use arc_box::{ArcBox, BoxSettings};
pub(crate) use areas::{AreaProbe, span_of};
pub(crate) use body::{Body, can_shrink};
pub(crate) use collider::{Collider, ColliderKind};
pub(crate) use cylinder_probe::Cylinder;
pub(crate) use filter::is_one_way;
pub(crate) use hits::all_hits;
pub(crate) use outline::{Outline, ball};
pub(crate) use server::{bodies_of, body_id, is_sheet, is_sheet_type, node_of};
pub(crate) use shapes::{global_parts, placed_shapes};
pub(crate) use space::NodeSpace;
