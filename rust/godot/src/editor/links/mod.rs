//! Baking a LightfootLinks from the 3D editor's toolbar, and showing its links.

mod drawing;
mod panel;

pub(super) use panel::LinkPanel;
