//! What the finder has to say. Places are global.

use glam::Vec3;

use super::polish::Timing;
use super::search::{Limit, Subject};
use super::stage::{Rejection, Tick};

pub struct Findings<R> {
    /// For the goals that are no vias.
    pub goals: Vec<GoalResult<R>>,
    pub traps: Vec<Vec3>,
    pub floor: Vec<Vec3>,
    pub doubts: Vec<Doubt>,
    pub steps: u64,
    /// What cut any of the work short.
    pub limit: Option<Limit>,
}

#[derive(Clone)]
pub struct GoalResult<R> {
    pub verdict: Verdict<R>,
    /// The mark that the rest is about: its own, or a via that was not reached.
    pub about: usize,
    /// The place nearest to that mark that the player got to, and how many metres are left.
    pub closest: (Vec3, f32),
    pub hindrance: Option<Hindrance>,
}

#[derive(Clone)]
pub enum Verdict<R> {
    Found(Proof<R>),
    NotFound,
    /// Every route that was found had a moment with too narrow a window. This is the last of them.
    TooTight(Timing),
    CutShort(Limit),
    /// Routes were found, and did not hold.
    Unproven(Rejection),
    /// The player lost the game on the last route that was found, and no other is left to try.
    Defeated(Rejection),
}

#[derive(Clone)]
pub struct Proof<R> {
    pub replay: R,
    pub track: Vec<Tick>,
    /// The events that it needs, in order.
    pub events: Vec<Step>,
    pub tightest: Option<Timing>,
}

/// An event, as a route sets it off.
#[derive(Debug, Clone, Copy)]
pub struct Step {
    pub mark: usize,
    pub tick: u32,
    pub place: Vec3,
}

/// What was in the way of a goal that was missed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Hindrance {
    /// By a solid or a hazard.
    Shut(Subject),
    Watched(Subject),
    /// The goal is an area that has no shape switched on.
    SwitchedOff,
    /// Each with its place, and the metres by which it is too much.
    Gap(Vec3, f32),
    Height(Vec3, f32),
}

/// Something within the player's reach whose effect has not been followed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Doubt {
    pub subject: Subject,
    pub place: Vec3,
    pub reason: Reason,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reason {
    CanBePushed,
    CanBeLured,
    NeverRepeats,
    DiffersBetweenLoads,
    /// The real mover could not try it.
    Untried,
    /// Its script pushes the player on every tick.
    Pushes,
    /// It moves only while the player is in it, and the copy is made without the player.
    NeedsThePlayer,
    /// The scripts' variables changed each time that it was set off.
    KeepsCounting,
    /// It no longer works once the player has set others off, as when a coin is spent.
    CanBeSpoilt,
    /// The level changes when the player crashes into it.
    WantsSpeed,
    /// A death there changes the level, or takes the player somewhere new.
    WorksByDeath,
    /// It changes when the player is at a place that has no trigger.
    WatchesAPlace,
    /// It opens a way for a while, and was set off at only one moment of the level's round.
    DependsOnTiming,
    /// A player who is a little better gets there.
    NearlyReached,
    CanBeStoodOn,
    /// The player can fly past the farthest floor that is aimed at.
    FliesTooFar,
    /// It leads to more states of the level than are followed.
    TooManyOrders,
}
