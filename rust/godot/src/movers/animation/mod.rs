//! Driving a character's AnimationTree.

mod animator;
mod suggestions;

pub(crate) use animator::{Animator, parameter_path};
pub(crate) use suggestions::suggestions;
