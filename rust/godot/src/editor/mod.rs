//! The 3D editor's previews. It reads the nodes, which know nothing of it.
//!
//! A node is read into a [`preview::Preview`], which is plain data. Its gizmo shows an outline and
//! handles, and while it is selected the [`plugin`] shows the details.

mod edits;
mod floor_map;
mod focus;
mod gizmo;
mod guard_preview;
mod handle;
mod links;
mod movers;
mod plugin;
mod pose;
mod preview;
mod routes;
mod style;
mod toolbar;
