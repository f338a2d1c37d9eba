//! The three classes, as the inspector and scripts see them.

mod arc_jump_mover;
mod body_class;
mod double_jump_character;
pub(super) mod inspector;
mod mover_class;
mod variable_jump_body;

pub(crate) use arc_jump_mover::ArcJumpMover;
pub(crate) use double_jump_character::DoubleJumpCharacter;
pub(crate) use variable_jump_body::VariableJumpBody;
