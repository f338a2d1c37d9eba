//! The 3D editor's previews.
//!
//! A node is read into a [`subject::Subject`], which is plain data. Its gizmo shows an outline and
//! handles, and while it is selected the [`plugin`] shows the details.

mod edits;
mod floor_bar;
mod floor_map;
mod gizmo;
mod handle;
mod jump;
mod plugin;
mod subject;
mod view;

/// The visual layer of the editor's gizmos, which a camera's preview and View Gizmos leave out.
const GIZMO_LAYER: u32 = 1 << 26;
