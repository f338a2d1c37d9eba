//! Planning in one load of the level after another, within the limits.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use super::changes::GOAL_TOLERANCE;
use super::explain::place_of;
use super::findings::{Doubt, Reason, Step};
use super::memory::Scope;
use super::polish::{Polished, Timing, polish};
use super::search::{Budget, Limit, Query, Search, Subject};
use super::stage::{Phase, Problem, Progress, Rejection, Request, Stage, Tick};
use super::workers::Workers;
use crate::bounded::Bounded;
use crate::movement::bridge::{Command, Mover};
use crate::moves::{Floors, Move};
use crate::rollout::{Level, Rollout, Rules, Runner, Spot};
use crate::timeline::{SETTLING_TICKS, Timeline};

/// The timeline is kept at least this many seconds ahead of a search, to hold its longest moves.
/// Where something changes, or before a search gives up, it looks as far ahead as its patience.
const LEAST_LOOKAHEAD: f32 = 4.0;
const FIRST_STALL: u64 = 200_000;
/// The game gets a tick once in this many batches, to show progress and to be cancelled in.
const BATCHES_IN_A_TICK: u32 = 16;
/// A route takes a guard this share of the way to suspicion at most, and is safe if it is this many
/// ticks late. The rest is for what the copy has wrong.
const CAUTIOUS_SHARE: f64 = 0.85;
const CAUTIOUS_TICKS: u32 = 2;
const WARY_SHARE: f64 = 0.5;
const WARY_TICKS: u32 = 12;

pub(super) struct Session<'a, S> {
    pub stage: &'a mut S,
    pub request: &'a Request,
    pub steps: u64,
    pub limit: Option<Limit>,
    pub doubts: BTreeMap<Subject, Doubt>,
    /// What is not the same in each load.
    pub unsteady: BTreeSet<Subject>,
    /// The variables that change by themselves.
    pub noise: BTreeSet<u64>,
    /// Where the level keeps what it remembers, as far as is known.
    pub scope: Scope,
    /// The events that have lost the game when they were tried, with their global places.
    pub losses: BTreeMap<usize, Vec3>,
    /// What routes that did not hold have taught.
    pub lessons: Lessons,
    /// A search gives up after this many steps that bring it no nearer, so that a key by the way is
    /// tried before every far corner is. Nothing is concluded from a round in which one has.
    pub stall: u64,
    pub has_stalled: bool,
    loads: u32,
    pool: Workers,
    /// Where the vias and the goals were in the first load.
    first_places: Option<Vec<Option<Vec3>>>,
}

#[derive(Clone, Default)]
pub(super) struct Lessons {
    pub stays_unseen: bool,
    /// It goes right up to the guards' thresholds.
    pub is_bold: bool,
    /// It keeps farther from them than usual.
    pub is_wary: bool,
    pub avoided: Vec<usize>,
    pub banned: Vec<Vec3>,
    pub tight_landings: Vec<Spot>,
}

/// What the real player has done in a load.
#[derive(Clone, Default)]
pub(super) struct History {
    pub track: Vec<Tick>,
    /// Where a tour has put it, by the index of the next tick. No replay can have that.
    pub placings: BTreeMap<usize, Mover>,
    pub events: Vec<Step>,
    pub tightest: Option<Timing>,
}

/// The level as some history leaves it.
pub(super) struct World {
    pub level: Level,
    pub start: Runner,
    pub history: History,
    floors: Floors,
    /// Only the present load can go on, and run scripts.
    load: u32,
}

/// Moves that end at a mark.
#[derive(Clone)]
pub(super) struct Leg {
    pub mark: usize,
    pub moves: Vec<Move>,
    /// Where each move ends on the copy.
    pub ends: Vec<Spot>,
    pub tightest: Option<Timing>,
}

impl<'a, S: Stage> Session<'a, S> {
    pub fn new(stage: &'a mut S, request: &'a Request) -> Result<Self, Problem> {
        Ok(Self {
            stage,
            request,
            steps: 0,
            limit: None,
            doubts: BTreeMap::new(),
            unsteady: BTreeSet::new(),
            noise: BTreeSet::new(),
            scope: Scope::Scripts,
            losses: BTreeMap::new(),
            lessons: Lessons::first(request),
            // A claim needs all of the level searched anyway.
            stall: if request.seeks_skips {
                u64::MAX
            } else {
                FIRST_STALL
            },
            has_stalled: false,
            loads: 0,
            pool: Workers::new(request.threads)?,
            first_places: None,
        })
    }

    pub fn tell(&mut self, phase: Phase) {
        let steps = self.steps;
        self.stage.tell(Progress { phase, steps });
    }

    pub fn doubt(&mut self, subject: Subject, place: Vec3, reason: Reason) {
        if !self.stage.is_ignored(subject) {
            (self.doubts.entry(subject)).or_insert(Doubt {
                subject,
                place,
                reason,
            });
        }
    }

    pub fn doubt_at(&mut self, level: &Level, subject: Subject, reason: Reason) {
        self.doubt(subject, place_of(level, subject), reason);
    }

    /// Whether each guard is calm who has to be.
    pub fn is_calm(&mut self) -> bool {
        !self.lessons.stays_unseen || self.request.allows_lures || self.stage.exposure().is_some()
    }

    pub fn is_present(&self, world: &World) -> bool {
        world.load == self.loads
    }

    pub fn is_out_of_steps(&self) -> bool {
        self.limit == Some(Limit::Steps)
    }

    /// Plays `history` in a new load.
    pub async fn load(&mut self, history: &History) -> Result<Timeline, Problem> {
        self.loads += 1;
        self.stage.load(self.lessons.stays_unseen).await?;
        let mut timeline = Timeline::default();
        for (index, tick) in history.track.iter().enumerate() {
            (history.placings.get(&index).into_iter()).for_each(|it| self.stage.place(it));
            let again = self.advance(Some(tick.command), &mut timeline).await?;
            again.map_err(|why| format!("a part of a route held once, and then not: {why}"))?;
        }
        Ok(timeline)
    }

    /// The inner error says how the game has ended.
    pub async fn advance(
        &mut self,
        command: Option<Command>,
        timeline: &mut Timeline,
    ) -> Result<Result<(), String>, Problem> {
        timeline.begin_tick();
        if command.is_none() {
            self.tell(Phase::Searching);
        }
        let advanced = self.stage.advance(command, timeline).await;
        if advanced.is_ok() && timeline.end() == SETTLING_TICKS {
            self.compare_goals(timeline)?;
        }
        Ok(advanced)
    }

    /// No route is sure to reach a goal that is elsewhere each time.
    fn compare_goals(&mut self, timeline: &Timeline) -> Result<(), Problem> {
        let place = |mark| {
            timeline
                .bounds_of_mark(mark, timeline.end())
                .map(|it| it.centre())
        };
        let places: Vec<_> = (0..self.request.goal_marks().end).map(place).collect();
        let first = self.first_places.get_or_insert_with(|| places.clone());
        let has_moved = |(old, new): (&Option<Vec3>, &Option<Vec3>)| {
            old.zip(*new)
                .is_some_and(|(old, new)| old.distance(new) > GOAL_TOLERANCE)
        };
        match first.iter().zip(&places).position(has_moved) {
            Some(mark) => Err(self.complaint(Subject::Mark(mark))),
            None => Ok(()),
        }
    }

    pub fn complaint(&self, unsteady: Subject) -> String {
        let fix =
            "Move it in _physics_process by the level's own time, and seed any random numbers";
        format!(
            "{} is not the same in each load of the level. {fix}",
            self.stage.name(unsteady)
        )
    }

    pub async fn prove(
        &mut self,
        track: &[Tick],
        goal: usize,
    ) -> Result<Result<S::Replay, Rejection>, Problem> {
        self.loads += 1;
        self.stage.prove(track, goal).await
    }

    pub async fn open(&mut self, history: History) -> Result<World, Problem> {
        let timeline = self.load(&history).await?;
        self.take_over(timeline, history).await?
    }

    /// Loads it again if another load has come since.
    pub async fn revive(&mut self, world: &mut World) -> Result<(), Problem> {
        if !self.is_present(world) {
            // What changes may do so only after the first seconds, which are all that a new load has.
            let (end, changes) = (
                world.level.timeline.end(),
                !world.level.geometry().changing().is_empty(),
            );
            *world = self.open(world.history.clone()).await?;
            if changes {
                self.record_until(world, end).await?;
            }
        }
        Ok(())
    }

    /// Takes the player out of the present load, and lets the level run on without it. The inner
    /// error says how the game has ended meanwhile.
    pub async fn take_over(
        &mut self,
        mut timeline: Timeline,
        history: History,
    ) -> Result<Result<World, String>, Problem> {
        let (player, mover, start) = (self.stage.player(), self.stage.mover(), timeline.end());
        let (exposure, delta) = (
            self.stage.exposure().unwrap_or_default(),
            player.setup.delta.as_f32(),
        );
        while timeline.end() < start + (LEAST_LOOKAHEAD / delta) as u32 {
            if let Err(why) = self.advance(None, &mut timeline).await? {
                return Ok(Err(why));
            }
        }
        let level = Level::new(timeline, player, &mover, self.rules(delta), start);
        Ok(Ok(World {
            start: Runner::new(&level, mover, exposure, start),
            level,
            history,
            floors: Floors::default(),
            load: self.loads,
        }))
    }

    fn rules(&self, delta: f32) -> Rules {
        let (lessons, least_window) = (
            self.lessons.clone(),
            (self.request.min_slack / delta - 1e-3).ceil() as u32,
        );
        let (share, late_ticks) = match (lessons.is_bold, lessons.is_wary) {
            (true, _) => (1.0, 0),
            (false, false) => (CAUTIOUS_SHARE, CAUTIOUS_TICKS),
            (false, true) => (WARY_SHARE, WARY_TICKS),
        };
        Rules {
            calm_share: lessons.stays_unseen.then_some(share),
            allows_lures: self.request.allows_lures,
            late_ticks: late_ticks.max(least_window.saturating_sub(1)),
            least_window,
            grace: 0,
            avoided: lessons.avoided,
            banned: lessons.banned,
            tight_landings: lessons.tight_landings,
        }
    }

    /// Has the timeline look far enough past `tick`. It tells whether something has begun to change
    /// that was taken to be still.
    pub async fn record(&mut self, world: &mut World, tick: u32) -> Result<bool, Problem> {
        match world.level.rules.calm_share.is_some() || world.level.changing_terrain() > 0 {
            true => self.record_patiently(world, tick).await,
            false => {
                self.record_until(world, tick + world.level.ticks(LEAST_LOOKAHEAD))
                    .await
            }
        }
    }

    /// The same, for all the time in which the level may yet do something new.
    pub async fn record_patiently(
        &mut self,
        world: &mut World,
        tick: u32,
    ) -> Result<bool, Problem> {
        let level = &world.level;
        let may_change = self.request.has_scripts || !level.geometry().changing().is_empty();
        let lookahead = level.ticks(match may_change || level.rules.calm_share.is_some() {
            true => self.request.patience.max(LEAST_LOOKAHEAD),
            false => LEAST_LOOKAHEAD,
        });
        self.record_until(world, tick + lookahead).await
    }

    pub async fn record_until(&mut self, world: &mut World, tick: u32) -> Result<bool, Problem> {
        let level = &mut world.level;
        if level.timeline.end() >= tick {
            return Ok(false);
        }
        let known = level.changing_terrain();
        // A little more, so that the next batch need not ask again.
        while level.timeline.end() < tick + level.ticks(0.5) {
            self.advance(None, &mut level.timeline).await??;
        }
        level.index();
        let is_news = level.changing_terrain() > known;
        if is_news {
            world.floors = Floors::default();
        }
        Ok(is_news)
    }

    /// It takes at most `most_steps`, and ends with their limit and no complaint if they run out first.
    pub async fn search_within(
        &mut self,
        world: &mut World,
        search: &mut Search,
        most_steps: u64,
    ) -> Result<(), Problem> {
        let last_step = self
            .request
            .step_limit
            .min(self.steps.saturating_add(most_steps));
        for count in 0.. {
            let budget = Budget {
                steps: last_step - self.steps,
                time: world.level.ticks(self.request.time_limit),
                patience: world.level.ticks(self.request.patience),
                stall: self.stall,
                is_hasty: self.stall == FIRST_STALL,
            };
            let batch = search.next_batch(&world.level, budget);
            self.has_stalled |= search.has_stalled(budget);
            let is_news = match batch.departure() {
                Some(departure) => self.record(world, departure).await?,
                None if search.is_satisfied()
                    || search.has_stalled(budget)
                    || search.limit.is_some()
                    || most_steps != u64::MAX =>
                {
                    false
                }
                None => self.record_patiently(world, search.last_news).await?,
            };
            if is_news {
                search.restart(&world.level);
                continue;
            } else if batch.departure().is_none() {
                break;
            } else if count % BATCHES_IN_A_TICK == BATCHES_IN_A_TICK - 1 {
                self.advance(None, &mut world.level.timeline).await??;
            }
            self.tell(Phase::Searching);
            let (level, floors) = (&world.level, &world.floors);
            self.steps += match self.stage.scripts() {
                Some(scripts) => search.run(batch, level, floors, Some(&*scripts), budget),
                None => self
                    .pool
                    .install(|| search.run(batch, level, floors, None, budget)),
            };
        }
        Ok(())
    }

    pub async fn search(
        &mut self,
        world: &mut World,
        start: &Runner,
        query: &Query,
    ) -> Result<Search, Problem> {
        let mut search = Search::new(&world.level, start.clone(), query.clone());
        self.search_on(world, &mut search).await?;
        Ok(search)
    }

    pub async fn search_on(
        &mut self,
        world: &mut World,
        search: &mut Search,
    ) -> Result<(), Problem> {
        self.search_within(world, search, u64::MAX).await?;
        if let Some(limit) = search.limit.filter(|_| !search.is_satisfied()) {
            self.note_limit(limit);
        }
        Ok(())
    }

    pub fn note_limit(&mut self, limit: Limit) {
        if !self.is_out_of_steps() {
            self.limit = Some(limit);
        }
    }

    /// Lends a rollout in the present load, and counts its steps. `None` if they ran out.
    pub fn roll<T>(&mut self, level: &Level, work: impl FnOnce(&mut Rollout) -> T) -> Option<T> {
        let scripts = self.stage.scripts();
        let mut rollout = Rollout::new(
            level,
            scripts.as_deref(),
            self.request.step_limit - self.steps,
        );
        let result = work(&mut rollout);
        self.steps += rollout.steps;
        if rollout.is_out_of_steps() {
            self.note_limit(Limit::Steps);
        }
        (!rollout.is_out_of_steps()).then_some(result)
    }

    /// `None` if the steps ran out. The error is where the moves did not hold on the copy.
    pub fn polish(
        &mut self,
        world: &World,
        moves: Vec<Move>,
        mark: usize,
    ) -> Option<Result<Leg, Vec3>> {
        let goes_on = !self.request.goal_marks().contains(&mark);
        self.tell(Phase::Polishing);
        self.roll(&world.level, |rollout| {
            let Polished { moves, tightest } = polish(rollout, &world.start, moves, mark, goes_on)?;
            Ok(Leg {
                tightest,
                ..Leg::of(rollout, &mut world.start.clone(), moves, mark)
            })
        })
    }
}

impl Lessons {
    pub fn first(request: &Request) -> Self {
        Self {
            stays_unseen: request.unseen,
            is_bold: request.seeks_skips,
            ..Self::default()
        }
    }
}

impl Leg {
    /// It takes `runner` through the moves.
    pub fn of(rollout: &mut Rollout, runner: &mut Runner, moves: Vec<Move>, mark: usize) -> Self {
        let mut end_of = |step: &Move| {
            // One that reaches its mark may end badly afterwards.
            _ = step.make(rollout, runner);
            runner.reading.spot
        };
        Self {
            mark,
            ends: moves.iter().map(&mut end_of).collect(),
            moves,
            tightest: None,
        }
    }
}
