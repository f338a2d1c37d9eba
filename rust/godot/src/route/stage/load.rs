//! One load of the level, from its first tick until this is dropped.

use std::rc::Rc;

use glam::Vec3;
use godot::classes::{Engine, SceneTree};
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Delta};
use lightfoot_core::route::{Errand, Problem};

use super::loaded_scene::LoadedScene;
use super::shared::Shared;
use crate::judge::{CROUCH, Goal, SPRINT, has, words};
use crate::movers::{Puppet, PuppetState};
use crate::physics::{self, Outline};
use crate::route::facts::Facts;
use crate::route::scene::{Cast, Things, Upright};
use crate::route::task::{self, LightfootMoversTurn, Moment};
use crate::stealth::Lookouts;
use crate::support::{ToGodotType, is_in_tree};

/// Seconds of the game for which it waits for the mover's turn.
const PATIENCE: u64 = 10;
/// The ticks by which CSG shapes and grid maps have their collision.
const SETTLING_TICKS: u32 = 3;

pub(super) struct Load {
    pub shared: Rc<Shared>,
    pub cast: Cast,
    pub node: Gd<Node3D>,
    pub things: Things,
    pub lookouts: Lookouts,
    pub upright: Upright,
    pub delta: Delta,
    /// The mover's turns so far.
    pub tick: u32,
    scene: LoadedScene,
}

impl Load {
    pub fn new(
        tree: &Gd<SceneTree>,
        scene: &Gd<PackedScene>,
        shared: Rc<Shared>,
    ) -> Result<Self, Problem> {
        let scene = LoadedScene::new(tree, scene)?;
        if !is_in_tree(&scene.root) {
            return Err(GONE.into());
        }
        let mut cast = Cast::of(&scene.root, &shared.options)?;
        let (mut node, (hull, rules)) = (cast.mover.as_node_3d(), cast.mover.measure());
        if hull.radius == 0.0 {
            return Err("the mover has no shape. Give it a CollisionShape3D".into());
        }
        let upright = Upright::of(rules.up);
        shared.upright.set(upright);
        let engine = Engine::singleton();
        let seconds = engine.get_time_scale() / f64::from(engine.get_physics_ticks_per_second());
        if seconds <= 0.0 {
            return Err("time stands still in the level. Raise Engine.time_scale".into());
        }
        LightfootMoversTurn::add_to(&mut node);
        Ok(Self {
            things: Things::of(
                scene.root.clone(),
                node.clone(),
                cast.mover.outline().mask,
                upright,
            ),
            lookouts: Lookouts::of(&node).ok_or(GONE)?,
            delta: Delta::new(seconds).map_err(|why| why.to_string())?,
            tick: 0,
            shared,
            cast,
            node,
            upright,
            scene,
        })
    }

    pub fn root(&self) -> &Gd<Node> {
        &self.scene.root
    }

    pub fn path_of(&self, node: &Gd<impl Inherits<Node>>) -> String {
        words::path(self.root(), &node.clone().upcast())
    }

    pub fn is_there(&self) -> bool {
        is_in_tree(&self.node) && self.root().is_instance_valid()
    }

    /// The mover as it is before its first step.
    pub fn spawn(&mut self) -> PuppetState {
        Puppet::of(self.cast.mover.clone(), self.delta).capture()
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
        self.tick += 1;
        self.things.update(self.tick);
        self.lookouts.refresh();
        (self.cast.goals.iter_mut()).for_each(|(goal, _)| goal.refresh());
        Ok(())
    }

    /// Whether the search may use the crouch or the sprint button. `None` if the mover has none.
    pub fn has_button(&self, name: &str) -> Option<bool> {
        let options = &self.shared.options;
        let is_bound = self.cast.mover.has_button(name == CROUCH)?;
        (!has(&options.without, name)).then(|| is_bound || has(&options.with, name))
    }

    /// Runs for a few ticks, to see whether a search makes sense.
    pub async fn survey(mut self) -> Result<Facts, Problem> {
        self.lookouts.overlook_player();
        for _ in 0..SETTLING_TICKS {
            self.next_turn().await?;
        }
        let has_vias = self.cast.goals[0].1 != Errand::Arrive;
        let names = self.cast.names.iter().cloned();
        // A via may open what a later goal is in.
        for ((goal, _), name) in self
            .cast
            .goals
            .iter()
            .zip(&self.cast.names)
            .take(if has_vias { 1 } else { usize::MAX })
        {
            if goal.is_shapeless() {
                return Err(format!("{name} has no shape. Give it a CollisionShape3D"));
            }
            if let Some(wall) = self.wall_around(goal) {
                return Err(format!(
                    "{name} is inside {wall}. Move it out, or give a larger --radius"
                ));
            }
        }
        Ok(Facts {
            goals: names
                .zip(self.cast.goals.iter().map(|it| it.0.position))
                .collect(),
            abilities: self
                .cast
                .abilities
                .iter()
                .map(|it| it.name.clone())
                .collect(),
            unbound: ([CROUCH, SPRINT]
                .into_iter()
                .filter(|it| self.has_button(it) == Some(false)))
            .collect(),
            guards: self.lookouts.count(),
            delta: self.delta.as_f32(),
            upright: self.upright,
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
            let thing = &self.things.list[self.things.index_of(wall.instance_id())?];
            (!thing.is_lively && wall.get_script().is_none()).then_some(wall)
        });
        let first = walls.next().flatten().filter(|_| !goal.is_area())?;
        walls
            .all(|wall| wall.is_some())
            .then(|| self.path_of(&first))
    }
}

const GONE: &str = "the game freed the player, or left the level";
