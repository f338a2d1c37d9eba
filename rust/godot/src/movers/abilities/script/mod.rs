//! An ability's script: its `_step`, and its variables.

mod values;
mod variables;

pub(super) use variables::{AbilityScript, Values};
