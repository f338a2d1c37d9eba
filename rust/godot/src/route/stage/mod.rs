//! Loading a level for core's finder, as often as it asks.

mod autoloads;
mod differences;
mod hazards;
mod level;
mod load;
mod loaded_scene;
mod outskirts;
mod playback;
mod shared;

use std::rc::Rc;

use glam::Vec3;
use godot::classes::SceneTree;
use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::route::{self, Problem, Rejection, Remedy, Request, Stage, Tick};

pub(super) use self::autoloads::Autoloads;
use self::level::RunningLevel;
use self::load::Load;
use self::shared::Shared;
pub(super) use self::shared::Teller;
use super::facts::Arrival;
use super::report::Report;
use super::{sentences, task};
use crate::judge::{Options, words};

/// A deferred change of scene is asked for in one frame, made in the next, and freed in a third.
const SCENE_CHANGE_FRAMES: u32 = 3;

struct Loader {
    tree: Gd<SceneTree>,
    scene: Gd<PackedScene>,
    shared: Rc<Shared>,
    /// As each load is to find them. `None` in a game with a scene of its own, which goes on using them.
    autoloads: Option<Autoloads>,
}

pub(super) async fn search(
    tree: Gd<SceneTree>,
    scene: Gd<PackedScene>,
    options: &Options,
    tell: Teller,
) -> Report {
    let shared = Rc::new(Shared::new(options.clone(), tell));
    let is_alone = tree.get_current_scene().is_none();
    let mut loader = Loader {
        autoloads: is_alone.then(|| Autoloads::for_scene(&tree, &scene)),
        tree,
        scene,
        shared,
    };
    let report = loader.search().await;
    loader.clear().await;
    report.unwrap_or_else(|problem| Report::of_problem(&problem))
}

impl Loader {
    async fn search(&mut self) -> Result<Report, Problem> {
        let options = self.shared.options.clone();
        let facts = self.load().await?.survey().await?;
        let request = Request {
            vias: options.via.len(),
            goals: facts.goals.len() - options.via.len(),
            unseen: options.unseen,
            traps: options.traps,
            min_slack: options.min_slack.0 as f32 / 1000.0,
            time_limit: options.time_limit.as_f32(),
            patience: options.patience.as_f32(),
            step_limit: options.step_limit.0,
        };
        let findings = route::find(self, &request).await?;
        Ok(sentences::report(findings, &facts, &options))
    }

    async fn load(&mut self) -> Result<Load, Problem> {
        self.clear().await;
        Load::new(&self.tree, &self.scene, self.shared.clone())
    }

    /// Waits for the last load to be gone, with any scene that it reloaded or went on to.
    async fn clear(&mut self) {
        for _ in 0..SCENE_CHANGE_FRAMES {
            task::next_moment().await;
            task::until_between_frames().await;
            let is_alone = self.autoloads.is_some();
            if let Some(mut scene) = self.tree.get_current_scene().filter(|_| is_alone) {
                scene.queue_free();
            }
        }
        self.autoloads.iter().for_each(|it| it.restore(&self.tree));
    }
}

impl Stage for Loader {
    type Level = RunningLevel;
    type Replay = Arrival;

    async fn open(&mut self, prefix: &[Tick]) -> Result<RunningLevel, Problem> {
        let mut load = self.load().await?;
        let home = load.spawn();
        if !prefix.is_empty() {
            let played = playback::lead_in(&mut load, prefix).await?;
            played.map_err(|it| {
                format!(
                    "the way through the vias held once, and then not: {}",
                    it.reason
                )
            })?;
        }
        self.shared
            .differences
            .borrow_mut()
            .begin_load(prefix.len());
        Ok(RunningLevel::take_over(load, home))
    }

    async fn replay(
        &mut self,
        track: &[Tick],
        goal: usize,
    ) -> Result<Result<Arrival, Rejection>, Problem> {
        if let Some(rejection) = self.shared.differences.borrow().near(track) {
            return Ok(Err(rejection));
        }
        (self.shared.tell)("Replaying a route, with the whole game running.".into());
        playback::prove(&mut self.load().await?, track, goal).await
    }

    fn explain(&self, place: Vec3) -> Rejection {
        let at = words::place(self.shared.upright.get().outward(place));
        self.shared
            .differences
            .borrow()
            .nearest(place)
            .unwrap_or_else(|| Rejection {
                place,
                reason: format!("it failed at {at} in another load of the level"),
                remedy: Some(Remedy::AvoidPlace),
                is_defeat: false,
            })
    }
}
