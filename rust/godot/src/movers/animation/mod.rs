//! An AnimationTree's state machine and parameters, and DoubleJumpCharacter's driver of them.

mod driver;
mod machine;
mod parameters;
mod suggestions;

pub(super) use driver::Cue;
pub(crate) use driver::TreeDriver;
pub(super) use machine::Machine;
pub(super) use parameters::{Parameter, parameter_path, parameters};
pub(crate) use suggestions::suggestions;
