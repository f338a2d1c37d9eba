//! `LightfootRouteFinder`, and the running level as core's finder sees it.
//!
//! A search is a future, which [`task`] advances at three moments of each frame. [`stage`] loads the
//! level for it, and reads each load into a timeline. A game that has a scene of its own
//! searches in another [`process`], by the [`command`].

mod class;
mod command;
mod doubts;
mod facts;
mod process;
mod report;
mod sentences;
mod stage;
mod task;

pub(crate) use class::LightfootRouteFinder;
pub(crate) use process::{Process, SceneCopy, SearchProcess};
pub(crate) use report::Report;
pub(crate) use task::{between_frames, is_out_of_sight};
