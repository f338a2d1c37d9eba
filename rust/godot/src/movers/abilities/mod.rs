//! Abilities: the nodes by which a game adds ways to move, and how a mover runs and stores them.

mod ability;
mod builtins;
mod class;
mod list;
mod motion;
mod puppet;
mod saving;
mod script;
mod slot;
mod warnings;

pub(super) use list::{Abilities, AbilityList};
pub(super) use motion::Surroundings;
pub(crate) use puppet::AbilityHandle;
pub(super) use puppet::{AbilityStates, PuppetAbilities};
pub(super) use saving::{capture, decode, too_large};
pub(super) use slot::Announcement;
