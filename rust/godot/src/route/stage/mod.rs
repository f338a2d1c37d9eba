//! Loading a level for core's finder, as often as it asks.

mod cast;
mod driver;
mod events;
mod globals;
mod habits;
mod load;
mod loaded_scene;
mod pauses;
mod playback;
mod recording;
mod text;
mod variables;

use std::rc::Rc;
use std::time::{Duration, Instant};

use godot::classes::SceneTree;
use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::movement::bridge::{Command, Mover};
use lightfoot_core::rollout::{Player, Scripts};
use lightfoot_core::route::{
    self, Phase, Problem, Progress, Rejection, Request, Scope, Stage, Subject, Tick, Variables,
};
use lightfoot_core::stealth::bridge::Exposure;
use lightfoot_core::timeline::Timeline;

pub(super) use self::globals::Autoloads;
use self::globals::{Shared, autoloads};
use self::load::{Load, family};
use self::recording::{Names, Recording};
use super::facts::Arrival;
use super::report::Report;
use super::{sentences, task};
use crate::judge::{self, Options, words};

/// A deferred change of scene is asked for in one frame, made in the next, and freed in a third.
const SCENE_CHANGE_FRAMES: u32 = 3;
const TELLING_PAUSE: Duration = Duration::from_secs(1);

/// Takes a sentence on progress.
pub(crate) type Teller = Box<dyn Fn(String)>;

struct Loader<'a> {
    tree: Gd<SceneTree>,
    scene: Gd<PackedScene>,
    options: &'a Options,
    /// As each load is to find them. `None` in a game with a scene of its own, which goes on using them.
    autoloads: Option<Autoloads>,
    shared: Shared,
    recording: Option<Recording>,
    /// Of the vias and the goals.
    goal_names: Vec<String>,
    names: Names,
    tell: Teller,
    last_told: Option<Instant>,
}

pub(super) async fn search(
    tree: Gd<SceneTree>,
    scene: Gd<PackedScene>,
    options: &Options,
    tell: Teller,
) -> Report {
    let is_alone = tree.get_current_scene().is_none();
    let mut loader = Loader {
        autoloads: is_alone.then(|| Autoloads::for_scene(&tree, &scene)),
        tree,
        scene,
        options,
        shared: Shared::default(),
        recording: None,
        goal_names: Vec::new(),
        names: Names::default(),
        tell,
        last_told: None,
    };
    let report = loader.search().await;
    loader.clear().await;
    report.unwrap_or_else(|problem| Report::of_problem(&problem))
}

impl Loader<'_> {
    async fn search(&mut self) -> Result<Report, Problem> {
        let options = self.options;
        self.clear().await;
        let root = judge::instantiate(&self.scene)?;
        let lasting = family(autoloads(&self.tree).into_iter());
        self.shared = Shared::capture(&lasting, &family([root.clone()].into_iter()));
        root.free();
        let facts = self.open().await?.survey(options).await?;
        self.goal_names = facts.goals.iter().map(|it| it.name.clone()).collect();
        let request = Request {
            vias: options.via.len(),
            goals: facts.goals.len() - options.via.len(),
            unseen: options.unseen || options.unspotted,
            allows_lures: options.unspotted && !options.unseen,
            has_scripts: facts.has_scripts,
            has_watchers: facts.has_watchers,
            heeded: facts.heeded.clone(),
            traps: options.traps,
            seeks_skips: options.expect_unreachable,
            min_slack: options.min_slack.0 as f32 / 1000.0,
            time_limit: options.time_limit.as_f32(),
            patience: options.patience.as_f32(),
            step_limit: options.step_limit.0,
            threads: options.threads.0,
        };
        let findings = route::find(self, &request).await?;
        let habits = Vec::from_iter(self.names.habits.values());
        sentences::report(&findings, &facts, &habits, options, &|subject| {
            self.name(subject)
        })
    }

    async fn open(&mut self) -> Result<Load, Problem> {
        self.clear().await;
        Load::new(&self.tree, &self.scene, self.options)
    }

    /// Waits for the last load to be gone, with any scene that it reloaded or went on to.
    async fn clear(&mut self) {
        self.recording = None;
        for _ in 0..SCENE_CHANGE_FRAMES {
            task::next_moment().await;
            task::until_between_frames().await;
            let is_alone = self.autoloads.is_some();
            if let Some(mut scene) = self.tree.get_current_scene().filter(|_| is_alone) {
                scene.queue_free();
            }
        }
        if let Some(autoloads) = &self.autoloads {
            autoloads.restore(&self.tree);
            self.shared.restore();
        }
    }

    fn recording(&mut self) -> &mut Recording {
        self.recording
            .as_mut()
            .expect("the finder loads before it asks")
    }
}

impl Stage for Loader<'_> {
    type Replay = Arrival;

    async fn load(&mut self, is_watched: bool) -> Result<(), Problem> {
        self.recording = Some(Recording::new(
            self.open().await?,
            self.options,
            is_watched,
        )?);
        Ok(())
    }

    async fn advance(
        &mut self,
        command: Option<Command>,
        timeline: &mut Timeline,
    ) -> Result<(), Problem> {
        self.recording().advance(command).await?;
        self.recording
            .iter_mut()
            .for_each(|it| it.read(&mut self.names, timeline));
        Ok(())
    }

    fn place(&mut self, mover: &Mover) {
        self.recording().place(mover);
    }

    fn spare_player(&mut self) {
        self.recording().is_player_spared = true;
    }

    fn variables(&mut self, scope: Scope) -> Variables {
        let recording = self.recording.as_mut().filter(|it| it.load.is_there());
        recording.map_or_else(Variables::default, |it| {
            (it.variables).read(&it.load, &self.shared, &mut self.names.holders, scope)
        })
    }

    fn player(&mut self) -> Player {
        let options = self.options;
        self.recording().player(options)
    }

    fn mover(&mut self) -> Mover {
        self.recording().load.cast.mover.copy()
    }

    fn exposure(&mut self) -> Option<Exposure> {
        self.recording().lookouts.exposure()
    }

    fn is_at_goal(&mut self, mark: usize) -> bool {
        let cast = &mut self.recording().load.cast;
        let feet = cast.mover.feet();
        cast.goals[mark].0.is_reached(&mut cast.mover, feet)
    }

    fn scripts(&self) -> Option<Rc<dyn Scripts>> {
        Some(self.recording.as_ref()?.rehearsal.clone()?)
    }

    async fn prove(
        &mut self,
        track: &[Tick],
        goal: usize,
    ) -> Result<Result<Arrival, Rejection>, Problem> {
        playback::prove(&mut self.open().await?, track, goal, self.options).await
    }

    fn name(&self, subject: Subject) -> String {
        match subject {
            Subject::Body(index) => self.names.bodies.path(index).into(),
            Subject::Guard(index) => self.names.guards[index].clone(),
            Subject::Mark(index) => match index.checked_sub(self.goal_names.len()) {
                Some(event) => self.names.events.path(event).into(),
                None => self.goal_names[index].clone(),
            },
            Subject::Player => self.names.player.clone(),
        }
    }

    fn is_ignored(&self, subject: Subject) -> bool {
        self.names.ignored.contains(&subject)
    }

    fn tell(&mut self, Progress { phase, steps }: Progress) {
        if self
            .last_told
            .is_some_and(|it| it.elapsed() < TELLING_PAUSE)
        {
            return;
        }
        self.last_told = Some(Instant::now());
        let work = match phase {
            Phase::Searching => "Searching".into(),
            Phase::Polishing => "Straightening a route".into(),
            Phase::Playing => "Playing a route, with the whole game running".into(),
            Phase::Trying(mark) => format!("Trying {}", self.name(Subject::Mark(mark))),
        };
        (self.tell)(format!("{work}: {} steps.", words::count(steps)));
    }

    fn tell_why(&mut self, rejection: &Rejection) {
        (self.tell)(format!("A route did not hold: {}.", rejection.reason));
    }
}
