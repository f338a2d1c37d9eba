//! Driving a character's AnimationTree.

mod animator;
mod machine;
mod suggestions;

pub(super) use animator::Cue;
pub(crate) use animator::{Animator, parameter_path};
pub(crate) use suggestions::suggestions;
