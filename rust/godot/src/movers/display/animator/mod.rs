//! LightfootAnimator: a mover's state, as the game's own animations.

mod node;
mod output;
mod problems;
mod selector;
mod settings;

pub(super) use node::LightfootAnimator;
