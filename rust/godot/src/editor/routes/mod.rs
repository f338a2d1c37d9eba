//! Find Route in the 3D editor's toolbar, and drawing routes and replays.

mod bar;
mod drawing;
mod panel;
mod playback;

pub(super) use panel::RoutePanel;
