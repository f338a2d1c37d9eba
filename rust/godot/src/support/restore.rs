//! The error for a snapshot that cannot be restored.

use godot::global::Error;
use godot::prelude::*;
use lightfoot_core::format::Refusal;

/// Reports why `restore_snapshot` changed nothing, and gives its return value.
pub(crate) fn refuse_snapshot(node: &Node, why: &Refusal) -> Error {
    super::error(node, &format!("the snapshot was refused: {why}."));
    refusal_code(why)
}

pub(crate) fn refusal_code(why: &Refusal) -> Error {
    match why {
        Refusal::Foreign | Refusal::NewerVersion(_) => Error::ERR_FILE_UNRECOGNIZED,
        Refusal::Truncated { .. } | Refusal::Damaged(_) => Error::ERR_FILE_CORRUPT,
        Refusal::MissingAbility(_) => Error::ERR_DOES_NOT_EXIST,
        _ => Error::ERR_INVALID_DATA,
    }
}
