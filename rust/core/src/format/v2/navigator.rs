//! A navigator's section of its mover's snapshot, and the links that a bake stores. Points are in the
//! space in which the mover's up is +Y, and times are in seconds, unless a comment says otherwise.

use serde::{Deserialize, Serialize};

type Point = [f32; 3];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Navigator {
    pub status: NavigatorStatus,
    /// Global.
    pub goal: Point,
    pub near_enough: f32,
    pub route: Option<Route>,
    pub crossing: Option<Crossing>,
    pub walker: Walker,
    pub turn: LinkTurn,
    pub setbacks: Vec<Setback>,
    pub rest: f32,
    pub aloft: f32,
    pub feet: Option<Point>,
    pub landing: Option<Point>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum NavigatorStatus {
    Idle,
    Moving,
    Arrived,
    Unreachable,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Route {
    /// Each is the end of a walk, and the link that starts there.
    pub legs: Vec<(Point, Option<Link>)>,
    pub goal: Point,
    /// A digest of the level and the tuning. One that does not match only makes it plan again.
    pub edition: u64,
    pub is_on_mesh: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub from: Point,
    pub to: Point,
    pub kind: LinkKind,
    pub seconds: f32,
    pub fall: f32,
    pub takeoff: Option<Point>,
    pub vias: Vec<Via>,
    pub sprints: bool,
    pub presses: Vec<LeapPress>,
    /// In ticks.
    pub hop: Option<u32>,
    pub shimmy: Option<Shimmy>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Shimmy {
    /// What the leap aims at.
    pub grip: Point,
    pub is_leftward: bool,
    pub exit: Point,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum LinkKind {
    Walk,
    Drop,
    Jump,
    /// By its index among the mover's.
    Ability(u8),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Via {
    Round(Point),
    Below(Point),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct LeapPress {
    /// In ticks.
    pub delay: u32,
    /// With none, it is of the jump button.
    pub ability: Option<u8>,
    pub heading: Option<Point>,
}

/// Its counts are of ticks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Crossing {
    pub link: Link,
    pub stage: CrossingStage,
    pub ticks: u32,
    pub cue: Option<u32>,
    pub bearing: Option<Point>,
    pub vias_passed: u8,
    pub has_flown: bool,
    pub first_support: Option<Support>,
    pub nearest: Option<(f32, u32)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum CrossingStage {
    Leaping,
    Shimmying,
    Climbing,
    Landing,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Support {
    Ground,
    Grip,
    Water,
    Spring,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Walker {
    pub least: Option<f32>,
    pub stalled: f32,
    pub side: i8,
    pub feels: bool,
    pub ahead: Point,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct LinkTurn {
    pub is_mine: bool,
    pub queued: f32,
    pub waited: f32,
    pub chances_gone: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Setback {
    pub from: Point,
    pub to: Point,
    pub cause: SetbackCause,
    pub seconds_left: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum SetbackCause {
    Blocked,
    Missed,
    Occupied,
}

/// What a LightfootLinks stores. Its digests are only compared, so one that does not match means that
/// the links are found anew.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Bake {
    pub basis: u64,
    pub tiles: Vec<BakedTile>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BakedTile {
    pub tile: [i32; 2],
    pub sources: u64,
    /// One for each link that was tried.
    pub outcomes: Vec<Result<Link, Obstacle>>,
    /// Each is a place on a border, and the way out from it.
    pub dead_ends: Vec<(Point, Point, Obstacle)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Obstacle {
    TooHigh,
    TooFar,
    NoRoom,
    FallsShort,
    NoFooting,
    Lethal,
}
