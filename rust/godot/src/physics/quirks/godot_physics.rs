//! Godot Physics.

use super::Quirks;

pub(super) const QUIRKS: Quirks = Quirks {
    // It counts a contact from 5% into the margin, and pushes a body out from 6%.
    skin: 0.945,
    misses_in_the_air: true,
    mend_hit: |_, _, hit| hit,
};
