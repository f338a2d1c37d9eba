//! The nodes of the built-in abilities. Their rules are in core.

mod air_control;
mod climb;
mod dash;
mod ledge_grab;
mod swim;
mod wall_jump;
