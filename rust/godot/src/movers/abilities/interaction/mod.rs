//! Things that can be used, and the ability that uses them. Their rules are in core.

mod interactable;
mod interactor;
mod reach;
mod step;

pub(crate) use interactable::LightfootInteractable;
pub(crate) use interactor::LightfootInteractor;
pub(crate) use step::{Outcome, step};
