//! One load of the level, from its first tick until this is dropped.

use glam::Vec3;
use godot::classes::{Engine, SceneTree};
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Delta};
use lightfoot_core::route::Problem;
use lightfoot_core::timeline::SETTLING_TICKS;

use super::cast::Cast;
use super::globals::autoloads;
use super::loaded_scene::LoadedScene;
use super::text::is_of_the_addon;
use crate::copy::{Viewer, is_of_a_moving_kind};
use crate::judge::{CROUCH, Goal, Hazards, Options, SPRINT, has, words};
use crate::physics::{self, Outline};
use crate::route::facts::{Facts, GoalFacts};
use crate::route::task::{self, LightfootMoversTurn, Moment};
use crate::stealth::{Lookouts, read_guards, stop_drawing_cones};
use crate::support::{ToGodotType, is_in_tree};

/// Seconds of the game for which it waits for the mover's turn.
const PATIENCE: u64 = 10;

pub(super) struct Load {
    pub cast: Cast,
    pub node: Gd<Node3D>,
    pub delta: Delta,
    scene: LoadedScene,
}

impl Load {
    pub fn new(
        tree: &Gd<SceneTree>,
        scene: &Gd<PackedScene>,
        options: &Options,
    ) -> Result<Self, Problem> {
        let scene = LoadedScene::new(tree, scene)?;
        if !is_in_tree(&scene.root) {
            return Err(GONE.into());
        }
        let mut cast = Cast::of(&scene.root, options)?;
        let (mut node, hull) = (cast.mover.as_node_3d(), cast.mover.measure().0);
        if hull.radius == 0.0 {
            return Err("the mover has no shape. Give it a CollisionShape3D".into());
        }
        let engine = Engine::singleton();
        let seconds = engine.get_time_scale() / f64::from(engine.get_physics_ticks_per_second());
        if seconds <= 0.0 {
            return Err("time stands still in the level. Raise Engine.time_scale".into());
        }
        LightfootMoversTurn::add_to(&mut node);
        stop_drawing_cones(&scene.root);
        Ok(Self {
            delta: Delta::new(seconds).map_err(|why| why.to_string())?,
            cast,
            node,
            scene,
        })
    }

    pub fn root(&self) -> &Gd<Node> {
        &self.scene.root
    }

    pub fn path_of(&self, node: &Gd<impl Inherits<Node>>) -> String {
        words::path(self.root(), &node.clone().upcast())
    }

    /// Those of the level and of the autoloads that the designer has not vouched for.
    pub fn all_nodes(&self) -> Vec<Gd<Node>> {
        let roots = autoloads(&self.node.get_tree()).into_iter();
        let mut nodes = family(roots.chain([self.root().clone()]));
        nodes.retain(|it| !self.cast.ignores(it));
        nodes
    }

    pub fn is_there(&self) -> bool {
        is_in_tree(&self.node) && self.root().is_instance_valid()
    }

    pub fn viewer(&self, hazards: &Hazards) -> Viewer {
        Viewer::of(&mut self.cast.mover.clone(), hazards.groups.clone())
    }

    pub async fn next_turn(&mut self) -> Result<(), Problem> {
        self.next_turn_with(|| {}).await
    }

    /// `as_tick_begins` is called for each tick on the way.
    pub async fn next_turn_with(
        &mut self,
        mut as_tick_begins: impl FnMut(),
    ) -> Result<(), Problem> {
        let engine = Engine::singleton();
        let deadline =
            engine.get_physics_frames() + PATIENCE * engine.get_physics_ticks_per_second() as u64;
        loop {
            let moment = task::next_moment().await;
            if moment == Moment::TickBegins {
                as_tick_begins();
            }
            if !self.is_there() {
                return Err(GONE.into());
            } else if moment == Moment::MoversTurn {
                break;
            } else if engine.get_physics_frames() > deadline {
                return Err(
                    "the game is paused, or the mover's process_mode keeps it from running".into(),
                );
            }
        }
        (self.cast.goals.iter_mut()).for_each(|(goal, _)| goal.refresh());
        Ok(())
    }

    /// Whether the search may use the crouch or the sprint button. `None` if the mover has none.
    pub fn has_button(&self, name: &str, options: &Options) -> Option<bool> {
        let is_bound = self.cast.mover.has_button(name == CROUCH)?;
        (!has(&options.without, name)).then(|| is_bound || has(&options.with, name))
    }

    /// Runs for a few ticks, to see whether a search makes sense.
    pub async fn survey(mut self, options: &Options) -> Result<Facts, Problem> {
        let mut lookouts = Lookouts::of(&self.node);
        lookouts.overlook_player();
        for _ in 0..SETTLING_TICKS {
            self.next_turn().await?;
        }
        let goals = self.cast.goals.iter().map(|it| &it.0).zip(&self.cast.names);
        // A via may give a later goal its shape.
        let mut first = goals.clone().take(if options.via.is_empty() {
            usize::MAX
        } else {
            1
        });
        if let Some((_, name)) = first.find(|it| it.0.is_shapeless()) {
            return Err(format!("{name} has no shape. Give it a CollisionShape3D"));
        }
        let mut scripted = self.all_nodes();
        // A signal may be connected straight to one.
        let is_a_clock = |it: &Gd<Node>| {
            let is_the_players = self.node.is_ancestor_of(it);
            (it.is_class("Timer") || it.is_class("AnimationMixer"))
                && !is_of_the_addon(it)
                && !is_the_players
        };
        let has_clocks = scripted.iter().any(is_a_clock);
        scripted.retain(|it| !self.cast.text_of(&it.clone().upcast()).is_empty());
        let abilities = self.cast.abilities.iter().enumerate();
        let heeded = abilities.filter(|it| it.1.is_heeded() && self.cast.may_try(it.1));
        Ok(Facts {
            has_scripts: has_clocks || !scripted.is_empty(),
            has_watchers: self.has_watchers(&scripted),
            heeded: heeded.map(|it| it.0).collect(),
            goals: goals
                .map(|(goal, name)| GoalFacts {
                    name: name.clone(),
                    wall: self.wall_around(goal),
                })
                .collect(),
            abilities: self
                .cast
                .abilities
                .iter()
                .map(|it| it.name.clone())
                .collect(),
            unbound: [CROUCH, SPRINT]
                .into_iter()
                .filter(|it| self.has_button(it, options) == Some(false))
                .collect(),
            guards: read_guards(&self.node)
                .iter()
                .filter(|it| it.looks_for_player)
                .count(),
            delta: self.delta.as_f32(),
        })
    }

    /// A still body that holds all of the space in which the goal is reached.
    fn wall_around(&self, goal: &Goal) -> Option<String> {
        let mut space = self.node.get_world_3d()?.get_direct_space_state()?;
        let (dot, mask) = (physics::ball(0.01), self.cast.mover.clone().outline().mask);
        let offsets = (0..27)
            .map(|it| Vec3::new((it % 3) as f32, (it / 3 % 3) as f32, (it / 9) as f32) - 1.0);
        let mut walls = offsets.map(|offset| {
            let point = goal.position + offset.normalize_or_zero() * (goal.radius + 0.05);
            let wall = Outline::of(&dot, point.godot(), mask).obstacle(&mut space, &self.node)?;
            (!is_of_a_moving_kind(&wall) && wall.get_script().is_none()).then_some(wall)
        });
        let first = walls.next().flatten().filter(|_| !goal.is_area())?;
        walls
            .all(|wall| wall.is_some())
            .then(|| self.path_of(&first))
    }
}

/// Each of `roots`, and all below it.
pub(super) fn family(roots: impl Iterator<Item = Gd<Node>>) -> Vec<Gd<Node>> {
    let below = |root: &Gd<Node>| root.find_children_ex("*").owned(false).done();
    let nodes = roots.flat_map(|it| Vec::from_iter(below(&it).iter_shared().chain([it.clone()])));
    nodes.collect()
}

pub(super) const GONE: &str = "the game freed the player, or left the level";
