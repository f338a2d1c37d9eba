//! How previews look.

use godot::prelude::*;

pub(super) const OUTLINE: Color = Color::from_rgb(1.0, 0.8, 0.25);

/// The visual layer of the editor's gizmos, which a camera's preview and View Gizmos leave out.
pub(super) const GIZMO_LAYER: u32 = 1 << 26;
