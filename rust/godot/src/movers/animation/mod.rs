//! Playing a mover's state on an AnimationPlayer or an AnimationTree.
//!
//! [`Output`] does the playing. LightfootAnimator feeds one on each frame, and DoubleJumpCharacter's
//! [`TreeDriver`] on each step.

mod driver;
mod machine;
mod mixer_listener;
mod output;
mod parameters;
mod selector;
mod settings;
mod suggestions;

pub(crate) use driver::TreeDriver;
pub(super) use output::{Output, Shown, pace_path};
pub(super) use parameters::{Parameter, parameter_path, parameters};
pub(super) use selector::{Selector, is_request};
pub(super) use settings::{Clips, Settings, is_hidden};
pub(crate) use suggestions::suggestions;
