//! Capturing and restoring every part of a level, or none.

use godot::global::Error;
use godot::prelude::*;
use lightfoot_core::format::v2::{Level, LevelState};
use lightfoot_core::format::{self, Kind};

use super::part::{Part, Role};
use crate::support::{error, refuse_snapshot};

/// None after an error that says why.
pub(crate) fn capture(root: &Gd<Node>) -> Option<Vec<u8>> {
    let state = |(path, part): (String, Part)| Some((path, part.capture()?));
    let nodes = parts_under(root)
        .into_iter()
        .map(state)
        .collect::<Option<_>>()?;
    let bytes = format::encode(Kind::Level, &Level { nodes });
    let (size, limit) = (bytes.len(), Kind::Level.size_limit());
    if size > limit {
        godot_error!(
            "Lightfoot: capture_level made {size} bytes, over the limit of {limit}. Save less."
        );
        return None;
    }
    Some(bytes)
}

pub(crate) fn restore(root: &Gd<Node>, bytes: &[u8]) -> Result<(), Error> {
    let level: Level =
        format::decode(Kind::Level, bytes).map_err(|why| refuse_snapshot(root, &why))?;
    let mut plan = match_parts(root, &level)?;
    // Guards go last. They have been checked in full, and restoring one drops its waiting signals.
    plan.sort_by_key(|(part, _)| (part.role == Role::Guard, part.role));
    for (part, state) in &plan {
        part.check(state).into_result()?;
    }
    let before: Option<Vec<_>> = plan.iter().map(|(part, _)| part.capture()).collect();
    let before = before.ok_or(Error::ERR_INVALID_DATA)?;
    for (index, (part, state)) in plan.iter().enumerate() {
        if let Err(why) = part.restore(state).into_result() {
            for ((part, _), old) in plan[..index].iter().zip(&before) {
                part.restore(old);
            }
            return Err(why);
        }
    }
    Ok(())
}

/// Each with its path from `root`, in the tree's order.
fn parts_under(root: &Gd<Node>) -> Vec<(String, Part)> {
    let below = root.find_children_ex("*").owned(false).done();
    let mut parts = Vec::new();
    for node in [root.clone()].into_iter().chain(below.iter_shared()) {
        if !node.is_queued_for_deletion() {
            let path = || root.get_path_to(&node).to_string();
            parts.extend(Part::all_of(&node).map(|part| (path(), part)));
        }
    }
    parts
}

fn match_parts<'a>(
    root: &Gd<Node>,
    level: &'a Level,
) -> Result<Vec<(Part, &'a LevelState)>, Error> {
    let find = |(path, state): &'a (String, LevelState)| {
        let node = root.get_node_or_null(path.as_str());
        let part = node.and_then(|node| Part::all_of(&node).find(|part| part.takes(state)));
        part.map(|part| (part, state)).ok_or_else(|| {
            let fix = "Add the node under that name first";
            error(
                root,
                &format!("the save was refused: nothing at \"{path}\" can take its state. {fix}."),
            );
            Error::ERR_DOES_NOT_EXIST
        })
    };
    level.nodes.iter().map(find).collect()
}
