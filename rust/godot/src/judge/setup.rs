//! Making a level ready for a run, and finding the nodes that the options name.

use godot::classes::Area3D;
use godot::prelude::*;
use lightfoot_core::route::Problem;

use super::options::{AIR_JUMP, CROUCH, JUMP, Options, SPRINT, TAKEDOWN, TAKEDOWN_GROUP, has};
use crate::movers::{AbilityHandle, AnyMover};
use crate::replay::LightfootRecorder;

/// No recorder in it will save this run over a route.
pub(crate) fn instantiate(scene: &Gd<PackedScene>) -> Result<Gd<Node>, Problem> {
    let root = scene.can_instantiate().then(|| scene.instantiate());
    let root = (root.flatten())
        .ok_or("the scene cannot be loaded. Open it in the editor, to see what it lacks")?;
    LightfootRecorder::stop_autostarts(&root);
    Ok(root)
}

/// Checks the names in the options, and switches off the abilities to do without. It returns all
/// of the mover's abilities.
pub(crate) fn apply_options(
    root: &Gd<Node>,
    mover: &mut AnyMover,
    options: &Options,
) -> Result<Vec<AbilityHandle>, Problem> {
    let mut abilities = mover.abilities();
    check_moves(options, &abilities)?;
    check_hazards(root, options)?;
    (abilities.iter_mut())
        .filter(|it| has(&options.without, &it.name))
        .for_each(AbilityHandle::disable);
    if has(&options.without, TAKEDOWN) {
        // No interactor finds an area that is on no layer.
        (members::<Area3D>(root, &TAKEDOWN_GROUP.into()).iter_mut())
            .for_each(|it| it.set_collision_layer(0));
    }
    Ok(abilities)
}

pub(crate) fn node_at(root: &Gd<Node>, path: &str) -> Result<Gd<Node3D>, Problem> {
    let node = root
        .get_node_or_null(path)
        .and_then(|node| node.try_cast().ok());
    node.ok_or_else(|| {
        format!("there is no Node3D at \"{path}\". Give its path from the scene's root")
    })
}

pub(crate) fn members<T: Inherits<Node>>(root: &Gd<Node>, group: &StringName) -> Vec<Gd<T>> {
    let nodes = root.get_tree().get_nodes_in_group(group);
    let ours = nodes.iter_shared().filter(|node| root.is_ancestor_of(node));
    ours.filter_map(|node| node.try_cast().ok()).collect()
}

pub(crate) fn index_of_ability(
    abilities: &[AbilityHandle],
    name: &str,
    others: &[&str],
) -> Result<usize, Problem> {
    abilities
        .iter()
        .position(|it| it.name == name)
        .ok_or_else(|| {
            let names: Vec<_> = (abilities.iter().map(|it| it.name.as_str()))
                .chain(others.iter().copied())
                .collect();
            match names.is_empty() {
                true => format!(
                    "the mover has no ability \"{name}\". Add a LightfootAbility of that name"
                ),
                false => format!(
                    "the mover has no ability \"{name}\". Name one of: {}",
                    names.join(", ")
                ),
            }
        })
}

fn check_moves(options: &Options, abilities: &[AbilityHandle]) -> Result<(), Problem> {
    let moves = [AIR_JUMP, JUMP, CROUCH, SPRINT, TAKEDOWN];
    for name in options.without.as_slice().iter().map(GString::to_string) {
        if !moves.contains(&name.as_str()) {
            index_of_ability(abilities, &name, &moves)?;
        }
    }
    match options
        .with
        .as_slice()
        .iter()
        .find(|&it| *it != CROUCH && *it != SPRINT)
    {
        Some(name) => Err(format!(
            "--with takes {CROUCH} or {SPRINT}, and not \"{name}\""
        )),
        None => Ok(()),
    }
}

/// A misspelt group would let a route through every hazard.
fn check_hazards(root: &Gd<Node>, options: &Options) -> Result<(), Problem> {
    let mut groups = options.avoid_groups.as_slice().iter();
    match groups.find(|&group| members::<Area3D>(root, &group.into()).is_empty()) {
        Some(group) => Err(format!(
            "no Area3D is in the group \"{group}\" when the level starts. Check its spelling. If \
             they only appear later, put one out of the way in the level"
        )),
        None => Ok(()),
    }
}
