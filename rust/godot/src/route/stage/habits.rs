//! The parts of a level that may do what no try of the finder's would show. Each is a doubt.

use std::collections::{BTreeMap, HashSet};

use glam::Vec3;
use godot::classes::control::FocusMode;
use godot::classes::{BaseButton, Control};
use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::timeline::SETTLING_TICKS;

use super::load::Load;
use super::pauses::longest_pause;
use super::text::is_of_the_addon;
use crate::judge::Options;
use crate::route::facts::{Habit, HabitDoubt};
use crate::support::lineage;
use crate::support::{ToGlam, is_in_tree};

/// The scripts of these read buttons for the view, and not for the level.
const ONLOOKERS: [&str; 4] = ["Control", "CanvasLayer", "Camera3D", "SpringArm3D"];

/// By the script or the node that a designer can vouch for.
pub(super) type Habits = BTreeMap<String, HabitDoubt>;

/// For one load.
pub(super) struct Inspector {
    seen: HashSet<InstanceId>,
    /// The controls that the player could answer, once they show.
    prompts: Vec<Gd<Control>>,
    patience: f64,
    is_unseen: bool,
}

impl Inspector {
    pub fn new(options: &Options) -> Self {
        Self {
            seen: HashSet::new(),
            prompts: Vec::new(),
            patience: options.patience.get(),
            is_unseen: options.unseen,
        }
    }

    /// Looks at the nodes that are new by `tick`.
    pub fn take_census(&mut self, load: &Load, tick: u32, found: &mut Habits) {
        for node in load.all_nodes() {
            if !self.seen.insert(node.instance_id()) {
                continue;
            }
            if let Ok(control) = node.clone().try_cast::<Control>() {
                let is_news = tick > SETTLING_TICKS || !control.is_visible_in_tree();
                let is_prompt = takes_input(&control) || is_news && is_worked_by_keys(load, &node);
                self.prompts
                    .extend((is_prompt && !is_of_the_addon(&node)).then_some(control));
            } else if longest_pause(&node) > self.patience {
                note(load, &node, None, Habit::WaitsLong, found);
            }
            let script = node.get_script().map(|it| it.get_path().to_string());
            if script.as_ref().is_some_and(|it| !found.contains_key(it))
                && let Some(habit) = self.habit(load, &node)
            {
                note(load, &node, script, habit, found);
            }
        }
    }

    pub fn look_for_prompts(&mut self, load: &Load, found: &mut Habits) {
        self.prompts.retain(is_in_tree);
        let shows = |it: &mut Gd<Control>| {
            let button = it.clone().try_cast::<BaseButton>();
            it.is_visible_in_tree() && !button.is_ok_and(|it| it.is_disabled())
        };
        for control in self.prompts.extract_if(.., shows) {
            note(load, &control.upcast(), None, Habit::Prompts, found);
        }
    }

    fn habit(&self, load: &Load, node: &Gd<Node>) -> Option<Habit> {
        let text = load.cast.text_of(&node.clone().upcast());
        let is_player = lineage(node).any(|it| it == load.node.clone().upcast());
        let has_step = node.is_class("LightfootAbility") && node.has_method("_step");
        let is_camera_rig = || {
            let cameras = node.find_children_ex("*").type_("Camera3D").owned(false);
            !lineage(&load.node.clone().upcast()).any(|it| it == *node) && cameras.done().len() == 1
        };
        let seconds = |word: &str| {
            word.parse()
                .or_else(|_| node.get(word).try_to_relaxed::<f64>())
        };
        let abilities = Vec::from_iter(load.cast.abilities.iter().map(|it| it.name.clone()));
        // Nothing comes after an endless wait.
        let is_long = |word| seconds(word).is_ok_and(|it| it > self.patience && it.is_finite());
        Some(match () {
            _ if text.is_empty() => return None,
            _ if text.is_unreadable() => Habit::Unreadable,
            _ if is_onlooker(node) || is_camera_rig() => return None,
            _ if has_step => text.aims().then_some(Habit::Aims)?,
            _ if is_player && text.moves_a_mover() => Habit::MovesThePlayer,
            _ if !is_player && text.asks_how_it_moves(&abilities) => Habit::AsksHowItMoves,
            _ if text.hears_guards() && !self.is_unseen => Habit::HearsGuards,
            _ if node.is_class("Area3D") && text.watches_the_camera() => Habit::WatchesTheCamera,
            _ if text.words_of_waits().any(is_long) => Habit::WaitsLong,
            _ => text.reads_buttons().then_some(Habit::ReadsButtons)?,
        })
    }
}

impl Load {
    /// Whether a script runs on every tick or listens to the player, and so may notice it anywhere.
    pub fn has_watchers(&self, scripted: &[Gd<Node>]) -> bool {
        let is_ticking = |it: &Gd<Node>| {
            it.is_processing()
                || it.is_physics_processing() && it.has_method("_physics_process")
                || (it.get_children().iter_shared()).any(|it| it.is_class("Timer"))
        };
        let is_of_the_player = |connection: VarDictionary| {
            let source = connection.at("signal").to::<Signal>().object();
            let source = source.and_then(|it| it.try_cast::<Node>().ok());
            source.is_some_and(|it| lineage(&it).any(|it| it == self.node.clone().upcast()))
        };
        scripted.iter().any(|node| {
            is_ticking(node)
                || (node.get_incoming_connections().iter_shared()).any(is_of_the_player)
        })
    }
}

fn note(load: &Load, node: &Gd<Node>, script: Option<String>, habit: Habit, found: &mut Habits) {
    let (path, place) = (load.path_of(node), node.clone().try_cast::<Node3D>());
    let key = script.clone().unwrap_or_else(|| path.clone());
    found.entry(key).or_insert(HabitDoubt {
        node: path,
        script,
        place: place.map_or(Vec3::ZERO, |it| it.get_global_position().glam()),
        habit,
    });
}

fn is_onlooker(node: &Gd<Node>) -> bool {
    ONLOOKERS.iter().any(|class| node.is_class(*class))
}

fn takes_input(control: &Gd<Control>) -> bool {
    control.is_class("BaseButton")
        || [FocusMode::CLICK, FocusMode::ALL].contains(&control.get_focus_mode())
        || control.has_connections("gui_input")
        || control.has_method("_gui_input")
}

/// As a dialogue is that goes on at a press.
fn is_worked_by_keys(load: &Load, control: &Gd<Node>) -> bool {
    let mut onlookers = lineage(control).filter(is_onlooker);
    onlookers.any(|it| load.cast.text_of(&it.upcast()).reads_buttons())
}
