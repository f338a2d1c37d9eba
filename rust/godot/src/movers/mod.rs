//! The three movers, and what they share.

mod abilities;
mod animation;
mod any_mover;
pub(crate) mod arcs;
mod collision;
mod commands;
mod copy;
pub(crate) mod display;
mod input;
mod measures;
mod motion;
mod motor;
mod mover;
mod nodes;
mod observers;
mod pilot;
mod piloting;
mod planning;
mod rehearsal;
mod snapshot;
mod tick;
mod warnings;
mod zones;

pub(crate) use abilities::{AbilityHandle, LightfootInteractable};
pub(crate) use any_mover::{AnyMover, suggestions, warnings};
pub(crate) use observers::StepObserver;
pub(crate) use pilot::{Helm, Pilot};
pub(crate) use rehearsal::Rehearsal;
pub(crate) use zones::LightfootZone;
