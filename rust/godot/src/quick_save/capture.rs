//! Making a quick save.

use godot::prelude::*;
use lightfoot_core::format::v2::{Level, LevelState};
use lightfoot_core::format::{self, Kind, Payload};

use super::part::{Contents, Part};
use super::script;
use crate::support::ScriptErrors;
use crate::support::address::{self, Scope};

/// `None` after an error that says why, as for the others here.
pub(super) fn capture(root: &Gd<Node>) -> Option<Vec<u8>> {
    address::recount();
    let parts = Contents::under(root).parts;
    seal(Kind::Level, &read(root, &parts)?, &parts)
}

pub(super) fn read(root: &Gd<Node>, parts: &[Part]) -> Option<Level> {
    let scope = Scope::of(root);
    // Before any script runs, which may change the tree.
    let address_of = |part: &Part| address::between(root, &part.node()?);
    let addresses: Vec<_> = parts.iter().map(address_of).collect();

    let _errors = ScriptErrors::watch();
    let (mut level, mut room) = (Level::default(), script::room());
    let mut snapshot_bytes = 0;
    for (part, address) in parts.iter().zip(addresses) {
        let Some(address) = address.filter(|_| part.node().is_some()) else {
            continue;
        };
        let state = part.capture(&scope, &mut room);
        let state = state.inspect_err(|why| part.report(&format!("no save was made: {why}")));
        if let Ok(LevelState::Snapshot(bytes)) = &state {
            snapshot_bytes += bytes.len();
            check_size(snapshot_bytes)?;
        }
        level.nodes.push((address, state.ok()?));
    }
    Some(level)
}

/// Makes the bytes of a save that holds these `parts`.
pub(super) fn seal(kind: Kind, save: &impl Payload, parts: &[Part]) -> Option<Vec<u8>> {
    let bytes = format::encode(kind, save);
    check_size(bytes.len())?;
    (parts.iter().filter_map(Part::mover)).for_each(|mover| mover.note_capture(&bytes));
    Some(bytes)
}

fn check_size(size: usize) -> Option<()> {
    let limit = Kind::Level.size_limit();
    if size > limit {
        godot_error!("Lightfoot: capture_level made over {limit} bytes, the limit. Save less.");
    }
    (size <= limit).then_some(())
}
