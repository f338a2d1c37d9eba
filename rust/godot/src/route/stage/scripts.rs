//! A level's scripts: which of them do something that no try would show, and what they remember.

use std::collections::HashMap;

use glam::Vec3;
use godot::classes::{Script, Timer};
use godot::prelude::*;
use lightfoot_core::route::Variable;
use lightfoot_core::timeline::digest;

use super::autoloads::{autoloads, variable_names};
use super::load::Load;
use super::text::{ADDON_FOLDER, Text};
use crate::judge::Options;
use crate::route::facts::{Habit, ScriptDoubt};
use crate::support::ToGlam;

/// The scripts of these read buttons for the view, and not for the level.
const ONLOOKERS: [&str; 4] = ["Control", "CanvasLayer", "Camera3D", "SpringArm3D"];

/// The names of each script's variables.
#[derive(Default)]
pub(super) struct Variables(HashMap<InstanceId, Vec<StringName>>);

impl Load {
    /// Those of the level and of the autoloads.
    fn all_nodes(&self) -> Vec<Gd<Node>> {
        let mut roots = autoloads(&self.node.get_tree());
        roots.push(self.root().clone());
        let below = |root: &Gd<Node>| root.find_children_ex("*").owned(false).done();
        let nodes = roots
            .iter()
            .flat_map(|it| Vec::from_iter(below(it).iter_shared()));
        nodes.chain(roots.iter().cloned()).collect()
    }

    /// Each node that has a script which the designer has not vouched for.
    pub fn scripted(&self) -> Vec<(Gd<Node>, Text)> {
        let nodes = self
            .all_nodes()
            .into_iter()
            .filter(|it| it.get_script().is_some());
        let nodes = nodes.filter(|it| !self.cast.ignores(it));
        let texts = nodes.map(|it| (it.clone(), self.cast.text_of(&it.upcast())));
        texts.filter(|it| !it.1.is_empty()).collect()
    }

    pub fn script_doubt(
        &self,
        node: &Gd<Node>,
        text: &Text,
        options: &Options,
    ) -> Option<ScriptDoubt> {
        let is_player = *node == self.node.clone().upcast() || self.node.is_ancestor_of(node);
        let has_step = node.is_class("LightfootAbility") && node.has_method("_step");
        let is_onlooker = |it: &Gd<Node>| ONLOOKERS.iter().any(|class| it.is_class(*class));
        let is_camera_rig = !node.is_ancestor_of(&self.node)
            && *node != self.node.clone().upcast()
            && node
                .find_children_ex("*")
                .type_("Camera3D")
                .owned(false)
                .done()
                .len()
                == 1;
        let habit = match () {
            _ if text.is_unreadable() => Habit::Unreadable,
            _ if is_onlooker(node) || is_camera_rig => return None,
            _ if has_step => text.aims().then_some(Habit::Aims)?,
            _ if is_player && text.moves_a_mover() => Habit::MovesThePlayer,
            _ if text.hears_guards() && !options.unseen => Habit::HearsGuards,
            _ if node.is_class("Area3D") && text.watches_the_camera() => Habit::WatchesTheCamera,
            _ => text.reads_buttons().then_some(Habit::ReadsButtons)?,
        };
        let place = node.clone().try_cast::<Node3D>();
        Some(ScriptDoubt {
            node: self.path_of(node),
            script: node.get_script()?.get_path().to_string(),
            place: place.map_or(Vec3::ZERO, |it| it.get_global_position().glam()),
            habit,
        })
    }
}

impl Variables {
    /// With those of any resource or plain object that a variable holds, the time that each Timer
    /// has left, and the player's items.
    pub fn read(&mut self, load: &Load, nodes: &[Gd<Node>]) -> HashMap<u64, Variable> {
        let mut found = HashMap::new();
        for node in nodes.iter().filter(|it| it.is_instance_valid()) {
            if let Ok(timer) = node.clone().try_cast::<Timer>() {
                found.insert(
                    digest(node.instance_id()),
                    variable(&timer.get_time_left().to_variant()),
                );
            }
            self.add(&node.clone().upcast(), true, &mut found);
        }
        for interactor in load.cast.abilities.iter().filter_map(|it| it.interactor()) {
            found.insert(
                digest(interactor.instance_id()),
                variable(&interactor.get("items")),
            );
        }
        found
    }

    /// Those that [`Self::read`] is to look at.
    pub fn holders(load: &Load) -> Vec<Gd<Node>> {
        let is_own = |it: Gd<Script>| !it.get_path().begins_with(ADDON_FOLDER);
        let mut nodes = load.all_nodes();
        nodes.retain(|it| {
            (it.get_script().is_some_and(is_own) || it.is_class("Timer")) && !load.cast.ignores(it)
        });
        nodes
    }

    fn add(&mut self, object: &Gd<Object>, goes_deeper: bool, found: &mut HashMap<u64, Variable>) {
        let Some(script) = object.get_script() else {
            return;
        };
        let names = self
            .0
            .entry(script.instance_id())
            .or_insert_with(|| variable_names(object));
        for (index, name) in names.clone().iter().enumerate() {
            let value = object.get(name);
            found.insert(digest((object.instance_id(), index)), variable(&value));
            if goes_deeper
                && value.get_type() == VariantType::OBJECT
                && let Ok(held) = value.try_to::<Gd<RefCounted>>()
            {
                self.add(&held.upcast(), false, found);
            }
        }
    }
}

fn variable(value: &Variant) -> Variable {
    const GRADUAL: [VariantType; 8] = [
        VariantType::FLOAT,
        VariantType::VECTOR2,
        VariantType::VECTOR3,
        VariantType::QUATERNION,
        VariantType::BASIS,
        VariantType::TRANSFORM3D,
        VariantType::COLOR,
        // A script may make a new tween or effect each time.
        VariantType::OBJECT,
    ];
    Variable {
        digest: value.hash_u32(),
        is_gradual: GRADUAL.contains(&value.get_type()),
    }
}
