//! Where a mover can walk.
//!
//! The engine's baker makes a mesh for the mover's own size and step, from the level as it stands. Where
//! the level has meshes of its own, the mover keeps to the part that those cover.

mod bake;
mod mask;
mod polygon;
mod sheet;
mod tiled;

pub use bake::{BakeJob, BakeSettings, Baker, Obstruction};
pub(super) use mask::PERCH_RANGE;
pub(super) use sheet::{Border, Sheet};
pub(super) use tiled::{Mesh, Place, PolygonId};
