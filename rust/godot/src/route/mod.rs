//! `LightfootRouteFinder`, and the running level as core's finder sees it.
//!
//! A search is a future, which [`task`] advances at two moments of each frame. [`stage`] loads the
//! level for it, and [`scene`] reads what is in one load.

mod class;
mod facts;
mod options;
mod report;
mod scene;
mod stage;
mod task;
mod words;

pub(crate) use class::LightfootRouteFinder;
pub(crate) use task::between_frames;
