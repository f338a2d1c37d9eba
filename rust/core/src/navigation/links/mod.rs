//! Moves between the borders of a mesh: where one might be, and whether the mover can make it.

mod candidates;
mod course;
mod crossing;
mod link;
mod openings;
mod proof;
mod shimmy;
mod stored;
mod styles;
mod tile_links;

pub use candidates::Spacing;
pub(super) use course::Course;
pub(super) use crossing::{Crossing, Progress, Stage, is_hanging};
pub use link::{DeadEnd, Kind, Link, Obstacle};
pub(super) use proof::{holds, path_of, prove, rehearse};
pub(super) use tile_links::{Outcome, TileLinks};
