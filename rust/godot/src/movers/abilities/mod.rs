//! Abilities: the nodes by which a game adds ways to move, and how a mover runs and stores them.

mod ability;
mod builtins;
mod class;
mod handle;
mod interaction;
mod list;
mod motion;
mod saving;
mod script;
mod slot;
mod warnings;

pub(crate) use handle::AbilityHandle;
pub(crate) use interaction::LightfootInteractable;
pub(super) use interaction::Outcome;
pub(super) use list::{Abilities, AbilityList};
pub(super) use motion::Surroundings;
pub(super) use saving::{capture, decode, too_large};
pub(super) use slot::Announcement;
