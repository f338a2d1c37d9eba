//! What the finder asks of the real game.

use std::rc::Rc;

use glam::Vec3;

use super::memory::{Scope, Variables};
use super::search::Subject;
use crate::movement::bridge::{Command, Mover};
use crate::rollout::{Player, Scripts};
use crate::stealth::bridge::Exposure;
use crate::timeline::Timeline;

/// Why a level cannot be searched, in a designer's words.
pub type Problem = String;

/// Runs a level, from its start as often as it is asked to. Places and commands are global.
pub trait Stage {
    /// What it keeps of a route that has arrived.
    type Replay;

    /// Begins a new load. Unless the player `is_watched`, the guards take no notice of it.
    fn load(&mut self, is_watched: bool) -> impl Future<Output = Result<(), Problem>>;

    /// Runs one tick, and adds it to `timeline`. With no command, the player leaves the level for
    /// the rest of this load. An error says how the game has ended.
    fn advance(
        &mut self,
        command: Option<Command>,
        timeline: &mut Timeline,
    ) -> impl Future<Output = Result<(), Problem>>;

    /// Puts the real mover there, between two ticks. The guards take no more notice of it in this load.
    fn place(&mut self, mover: &Mover);

    /// For the rest of this load, a hazard does not end the game.
    fn spare_player(&mut self);

    fn variables(&mut self, scope: Scope) -> Variables;

    fn player(&mut self) -> Player;

    fn mover(&mut self) -> Mover;

    /// What the guards have noticed of the player. `None` if one of them is not calm.
    fn exposure(&mut self) -> Option<Exposure>;

    /// By the judge's rule.
    fn is_at_goal(&mut self, mark: usize) -> bool;

    /// `None` if no ability has a script.
    fn scripts(&self) -> Option<Rc<dyn Scripts>>;

    /// Has the judge play `track` in a new load.
    fn prove(
        &mut self,
        track: &[Tick],
        goal: usize,
    ) -> impl Future<Output = Result<Result<Self::Replay, Rejection>, Problem>>;

    /// As a report calls it.
    fn name(&self, subject: Subject) -> String;

    /// Whether the designer vouches that it does not change where the player can go.
    fn is_ignored(&self, subject: Subject) -> bool;

    fn tell(&mut self, progress: Progress);

    /// For a route that is dropped, before the next is looked for.
    fn tell_why(&mut self, rejection: &Rejection);
}

/// The first marks of a timeline are those to go by, in their order, and then the goals. The rest
/// are events.
#[derive(Debug, Clone)]
pub struct Request {
    pub vias: usize,
    pub goals: usize,
    /// No guard may notice the player.
    pub unseen: bool,
    /// He may still be lured, or find something.
    pub allows_lures: bool,
    pub traps: bool,
    /// The designer expects no route, so every margin is to lean towards finding one.
    pub seeks_skips: bool,
    /// The level has scripts, timers or animations of which nothing is known.
    pub has_scripts: bool,
    /// One of those runs on every tick or listens to the player, and so may notice it anywhere.
    pub has_watchers: bool,
    /// The abilities whose buttons such a script may heed.
    pub heeded: Vec<usize>,
    /// In seconds, as the times below.
    pub min_slack: f32,
    pub time_limit: f32,
    pub patience: f32,
    pub step_limit: u64,
    /// 0 is one for each core.
    pub threads: usize,
}

/// One step of the real mover.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tick {
    pub command: Command,
    pub checkpoint: Vec3,
}

/// Why a route that was found did not hold in the real game.
#[derive(Debug, Clone)]
pub struct Rejection {
    /// Where the mover was.
    pub place: Vec3,
    pub reason: String,
    /// `None` if the level does not repeat itself, so that no other route would do better.
    pub remedy: Option<Remedy>,
    /// The player lost the game on the way, as by being caught.
    pub is_defeat: bool,
}

/// What the next search is to do differently.
#[derive(Debug, Clone, PartialEq)]
pub enum Remedy {
    AvoidPlace,
    /// These bodies.
    AvoidAreas(Vec<usize>),
    StayUnseen,
    /// A guard has noticed a route that was planned to be unseen.
    WidenMargins,
}

#[derive(Debug, Clone, Copy)]
pub struct Progress {
    pub phase: Phase,
    pub steps: u64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Phase {
    Searching,
    Polishing,
    Playing,
    /// With the mark.
    Trying(usize),
}

impl Rejection {
    /// One after which the next search keeps away from `place`.
    pub fn at(place: Vec3, reason: String) -> Self {
        Self {
            place,
            reason,
            remedy: Some(Remedy::AvoidPlace),
            is_defeat: false,
        }
    }
}

impl Request {
    /// Whether a pass would say that something cannot happen.
    pub(super) fn is_claim(&self) -> bool {
        self.traps || self.seeks_skips
    }

    pub(super) fn goal_marks(&self) -> std::ops::Range<usize> {
        self.vias..self.vias + self.goals
    }
}
