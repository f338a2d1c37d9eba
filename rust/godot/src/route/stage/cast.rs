//! Finding the nodes that the options name.

use godot::classes::{Area3D, ResourceLoader, Script};
use godot::prelude::*;
use lightfoot_core::route::Problem;

use super::text::{ADDON_FOLDER, Text};
use crate::judge::{
    Goal, Options, TAKEDOWN, apply_options, find_mover, has, index_of_ability, members, node_at,
    words,
};
use crate::movers::{AbilityHandle, AnyMover, LightfootZone};
use crate::support::lineage;

const IGNORED_GROUP: &str = "lightfoot_ignored";
/// An ability in this group makes a noise where it is aimed, and does nothing else.
const LURE_GROUP: &str = "lightfoot_lures";

pub(crate) struct Cast {
    pub mover: AnyMover,
    pub abilities: Vec<AbilityHandle>,
    /// The vias, each with the ability to press there, and then the goals.
    pub goals: Vec<(Goal, Option<usize>)>,
    /// For each, as a report calls it.
    pub names: Vec<String>,
    pub may_take_down: bool,
    /// The ability with which the search may draw guards off.
    pub lure: Option<usize>,
    vias: usize,
    ignored: Vec<InstanceId>,
    ignored_scripts: Vec<GString>,
    avoid_groups: PackedStringArray,
}

impl Cast {
    /// Switches off the abilities that the search is to do without.
    pub fn of(root: &Gd<Node>, options: &Options) -> Result<Self, Problem> {
        let mut mover = find_mover(root, &options.mover.to_string(), None)?;
        let abilities = apply_options(root, &mut mover, options)?;

        let mut goals = Vec::new();
        for via in options.via.as_slice().iter().map(GString::to_string) {
            let (path, ability) = via
                .split_once(':')
                .map_or((&*via, None), |it| (it.0, Some(it.1)));
            let press = ability
                .map(|name| index_of_ability(&abilities, name, &[]))
                .transpose()?;
            goals.push((node_at(root, path)?, press));
        }
        goals.extend(find_goals(root, options)?.into_iter().map(|it| (it, None)));

        let is_shared = |node: &Gd<Node3D>| {
            goals
                .iter()
                .any(|it| it.0 != *node && it.0.get_name() == node.get_name())
        };
        let name = |node: &Gd<Node3D>| match is_shared(node) {
            true => words::path(root, &node.clone().upcast()),
            false => node.get_name().to_string(),
        };
        let paths = options.ignore.as_slice().iter().cloned();
        let (ignored_scripts, ignored): (Vec<_>, Vec<_>) =
            paths.partition(|it| it.begins_with("res://"));
        if let Some(path) = (ignored_scripts.iter())
            .find(|it| !it.contains("::") && !ResourceLoader::singleton().exists(*it))
        {
            return Err(format!(
                "there is no script at \"{path}\" to ignore. Copy its path from the FileSystem dock"
            ));
        }
        let lure = abilities
            .iter()
            .position(|it| options.unspotted && it.is_heeded() && is_lure(it));
        let ignored = ignored.iter().map(|path| {
            let node = root
                .get_node_or_null(&NodePath::from(path))
                .map(|it| it.instance_id());
            node.ok_or_else(|| {
                format!(
                    "there is no node at \"{path}\" to ignore. Give its path from the scene's root"
                )
            })
        });
        Ok(Self {
            ignored: ignored.collect::<Result<_, _>>()?,
            ignored_scripts,
            may_take_down: !has(&options.without, TAKEDOWN),
            lure,
            vias: options.via.len(),
            avoid_groups: options.avoid_groups.clone(),
            mover,
            abilities,
            names: goals.iter().map(|it| name(&it.0)).collect(),
            goals: (goals
                .iter()
                .map(|(node, press)| (Goal::new(node.clone(), options.radius), *press)))
            .collect(),
        })
    }

    /// Whether the designer vouches that it does not change where the player can go.
    pub fn ignores(&self, node: &Gd<impl Inherits<Node>>) -> bool {
        let mut lineage = lineage(&node.clone().upcast());
        lineage.any(|it| it.is_in_group(IGNORED_GROUP) || self.ignored.contains(&it.instance_id()))
    }

    pub fn text_of(&self, object: &Gd<Object>) -> Text {
        Text::of(object, |script: &Gd<Script>| {
            let path = script.get_path();
            path.begins_with(ADDON_FOLDER) || self.ignored_scripts.contains(&path)
        })
    }

    /// Whether its button is worth a try beside a node of which nothing is known.
    pub fn may_try(&self, ability: &AbilityHandle) -> bool {
        ability.node().is_some_and(|it| {
            let is_unheard = ability.interactor().is_some() && !it.has_connections("triggered");
            !self.ignores(&it) && !is_lure(ability) && !is_unheard
        })
    }

    /// With several goals, one may be the key to another.
    pub fn only_goal(&self) -> Option<&Gd<Node3D>> {
        match &self.goals[self.vias..] {
            [(goal, _)] => Some(&goal.node).filter(|it| it.is_instance_valid()),
            _ => None,
        }
    }

    pub fn is_hazard(&self, area: &Gd<Area3D>) -> bool {
        self.avoid_groups
            .as_slice()
            .iter()
            .any(|it| area.is_in_group(&StringName::from(it)))
            || area
                .clone()
                .try_cast::<LightfootZone>()
                .is_ok_and(|it| it.bind().kills())
    }
}

fn is_lure(ability: &AbilityHandle) -> bool {
    ability.node().is_some_and(|it| it.is_in_group(LURE_GROUP))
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
