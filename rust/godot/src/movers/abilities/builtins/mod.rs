//! The nodes of the built-in abilities. Their rules are in core.

mod climb;
mod dash;
mod ledge_grab;
mod swim;
mod wall_jump;
