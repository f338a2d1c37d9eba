//! LightfootAnimator: a mover's state, as the game's own animations.

mod node;
mod problems;

pub(super) use node::LightfootAnimator;
