//! Finding the nodes that the options name.

use godot::classes::Area3D;
use godot::prelude::*;
use lightfoot_core::route::{Errand, Problem};

use super::goal::Goal;
use crate::movers::{AbilityHandle, AnyMover};
use crate::route::options::{AIR_JUMP, CROUCH, JUMP, Options, SPRINT, has};
use crate::route::words;

const PLAYER_GROUP: &str = "player";

pub(crate) struct Cast {
    pub mover: AnyMover,
    pub abilities: Vec<AbilityHandle>,
    /// The vias, and then the goals.
    pub goals: Vec<(Goal, Errand)>,
    /// For each, as a report calls it.
    pub names: Vec<String>,
}

impl Cast {
    /// Switches off the abilities that the search is to do without.
    pub fn of(root: &Gd<Node>, options: &Options) -> Result<Self, Problem> {
        let mut mover = find_mover(root, &options.mover.to_string())?;
        let mut abilities = mover.abilities();
        check_moves(options, &abilities)?;
        check_hazards(root, options)?;
        (abilities
            .iter_mut()
            .filter(|it| has(&options.without, &it.name)))
        .for_each(AbilityHandle::disable);

        let mut goals = Vec::new();
        for via in options.via.as_slice().iter().map(GString::to_string) {
            let (path, ability) = via
                .split_once(':')
                .map_or((&*via, None), |it| (it.0, Some(it.1)));
            let press = ability
                .map(|name| index_of(&abilities, name, &[]))
                .transpose()?;
            goals.push((node_at(root, path)?, Errand::Visit(press)));
        }
        goals.extend(
            find_goals(root, options)?
                .into_iter()
                .map(|it| (it, Errand::Arrive)),
        );

        let is_shared = |node: &Gd<Node3D>| {
            goals
                .iter()
                .any(|it| it.0 != *node && it.0.get_name() == node.get_name())
        };
        let name = |node: &Gd<Node3D>| match is_shared(node) {
            true => words::path(root, &node.clone().upcast()),
            false => node.get_name().to_string(),
        };
        Ok(Self {
            mover,
            abilities,
            names: goals.iter().map(|it| name(&it.0)).collect(),
            goals: (goals
                .iter()
                .map(|(node, errand)| (Goal::new(node.clone(), options.radius), *errand)))
            .collect(),
        })
    }
}

/// The one at `path`, or else the only one, or else the only one that is the player.
pub(crate) fn find_mover(root: &Gd<Node>, path: &str) -> Result<AnyMover, Problem> {
    if !path.is_empty() {
        let mover = root.get_node_or_null(path).and_then(AnyMover::of);
        return mover.ok_or_else(|| {
            format!("there is no mover at \"{path}\". Give its path from the scene's root")
        });
    }
    let below = root
        .find_children_ex("*")
        .type_("Node3D")
        .owned(false)
        .done();
    let nodes = std::iter::once(root.clone()).chain(below.iter_shared());
    let mut movers: Vec<_> = nodes.filter_map(AnyMover::of).collect();
    let count = movers.len();
    if count > 1 {
        movers.retain(|mover| mover.as_node_3d().is_in_group(PLAYER_GROUP));
    }
    match (movers.pop(), movers.is_empty(), count) {
        (Some(mover), true, _) => Ok(mover),
        (.., 0) => Err("the level has no mover. Put the player in it, at its start".into()),
        _ => Err(format!(
            "the level has {count} movers, and not exactly one is in the group \"{PLAYER_GROUP}\". \
             Name one with --mover=PATH"
        )),
    }
}

fn node_at(root: &Gd<Node>, path: &str) -> Result<Gd<Node3D>, Problem> {
    let node = root
        .get_node_or_null(path)
        .and_then(|node| node.try_cast().ok());
    node.ok_or_else(|| {
        format!("there is no Node3D at \"{path}\". Give its path from the scene's root")
    })
}

fn members<T: Inherits<Node>>(root: &Gd<Node>, group: &StringName) -> Vec<Gd<T>> {
    let nodes = root.get_tree().get_nodes_in_group(group);
    let ours = nodes.iter_shared().filter(|node| root.is_ancestor_of(node));
    ours.filter_map(|node| node.try_cast().ok()).collect()
}

fn find_goals(root: &Gd<Node>, options: &Options) -> Result<Vec<Gd<Node3D>>, Problem> {
    let named = options
        .goals
        .as_slice()
        .iter()
        .map(|path| node_at(root, &path.to_string()));
    let (group, mut goals) = (&options.goal_group, Vec::new());
    let grouped = members::<Node3D>(root, group);
    if grouped.is_empty() && !group.is_empty() {
        return Err(format!(
            "no Node3D of the level is in the group \"{group}\". Check its spelling"
        ));
    }
    for goal in named
        .collect::<Result<Vec<_>, _>>()?
        .into_iter()
        .chain(grouped)
    {
        goals.extend((!goals.contains(&goal)).then_some(goal));
    }
    if goals.is_empty() {
        return Err("there is no goal. Give one with --goal=PATH or --goal-group=NAME".into());
    }
    Ok(goals)
}

fn index_of(abilities: &[AbilityHandle], name: &str, others: &[&str]) -> Result<usize, Problem> {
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
    let moves = [AIR_JUMP, JUMP, CROUCH, SPRINT];
    for name in options.without.as_slice().iter().map(GString::to_string) {
        if !moves.contains(&name.as_str()) {
            index_of(abilities, &name, &moves)?;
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
