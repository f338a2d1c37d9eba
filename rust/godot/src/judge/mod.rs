//! Whether a run reached its goal, alive, free and unseen. The level check and the route finder
//! both ask here, with one table of options, so that they cannot disagree.

mod arguments;
mod command;
mod goal;
mod hazards;
mod options;
mod player;
mod record;
mod run;
mod setup;
mod verdict;
pub(crate) mod words;

pub(crate) use arguments::Tool;
pub(crate) use command::Command;
pub(crate) use goal::Goal;
pub(crate) use hazards::{Hazards, Monitoring};
pub(crate) use options::{AIR_JUMP, CROUCH, JUMP, Options, SPRINT, TAKEDOWN, TAKEDOWN_GROUP, has};
pub(crate) use player::{defeat, find_mover, lowest_height};
pub(crate) use record::{Event, Incident, Peak, Record};
pub(crate) use run::{Judge, Run};
pub(crate) use setup::{apply_options, index_of_ability, instantiate, members, node_at};
pub(crate) use verdict::Verdict;
