//! What the finder asks of a running level.

use glam::{Affine3A, Vec3};

use super::profile::Profile;
use super::reading::Reading;
use super::space::{Bounds, Carrier, Spot};
use crate::movement::Input;
use crate::replay::AbilityInput;
use crate::stealth::bridge::Exposure;

/// One load of a level, whose mover the finder has taken over. Nothing that the finder does with
/// the mover changes the level.
pub trait Level {
    /// All that the mover carries from one step to the next.
    type Saved: Clone;

    fn profile(&self) -> &Profile;

    /// How many steps the player has made by the end of this tick.
    fn tick(&self) -> u32;

    /// Lets the level run on to the mover's turn in the next tick.
    fn next_tick(&mut self, progress: Progress) -> impl Future<Output = Result<(), Problem>>;

    /// The mover as it was taken over, and what the guards had noticed of it.
    fn start(&mut self) -> (Self::Saved, Reading, Exposure);

    fn step(&mut self, from: &Self::Saved, command: Command) -> (Self::Saved, Reading);

    /// Has the guards look and listen for one tick. False if that would disturb one.
    fn expose(&mut self, mover: &Self::Saved, exposure: &mut Exposure) -> bool;

    /// Whether this is within any guard's range.
    fn is_watched(&self, point: Vec3) -> bool;

    /// What has changed since the last tick.
    fn changes(&self) -> &[Change];

    fn pose_of(&self, carrier: Carrier) -> Affine3A;

    /// About where feet are when the mover is at this goal.
    fn goal(&self, goal: usize) -> Bounds;

    fn errand(&self, goal: usize) -> Errand;

    /// The same for zones that may take a mover somewhere, such as springs and ladders.
    fn lures(&self) -> Vec<Bounds>;

    fn surface_below(&mut self, from: Vec3, depth: f32) -> Option<Surface>;

    /// Whether nothing solid is on this line.
    fn is_clear(&mut self, from: Vec3, to: Vec3) -> bool;

    /// Whether a floor here has room above it, as far as a glance can tell.
    fn has_room(&mut self, feet: Vec3) -> bool;

    fn locate(&self, spot: Spot) -> Vec3 {
        let pose = spot.carrier.map(|carrier| self.pose_of(carrier));
        pose.map_or(spot.local, |pose| pose.transform_point3(spot.local))
    }

    fn spot(&self, carrier: Option<Carrier>, point: Vec3) -> Spot {
        let pose = carrier.map(|carrier| self.pose_of(carrier));
        let local = pose.map_or(point, |pose| pose.inverse().transform_point3(point));
        Spot { carrier, local }
    }
}

/// Why a level cannot be searched, in a designer's words.
pub type Problem = String;

/// The player's input for one step.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Command {
    pub input: Input,
    /// The ability whose button is held, and whether it has just gone down.
    pub ability: Option<(usize, bool)>,
}

impl Command {
    /// An ability is aimed the way that the player goes.
    pub fn ability_input(&self, ability: usize) -> AbilityInput {
        let held = self.ability.filter(|it| it.0 == ability);
        held.map_or_else(AbilityInput::default, |(_, pressed)| AbilityInput {
            held: true,
            pressed,
            aim: self.input.direction.normalize_or_zero(),
        })
    }
}

/// What is to be done at a goal.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Errand {
    /// The route ends as it gets there.
    Arrive,
    /// It stops there, presses this ability's button if there is one, and goes on.
    Visit(Option<usize>),
}

#[derive(Debug, Clone, Copy)]
pub struct Surface {
    pub point: Vec3,
    pub carrier: Option<Carrier>,
    /// It is flat enough to stand on, and does not kill.
    pub is_floor: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Change {
    /// The same each time that one thing changes.
    pub id: usize,
    pub kind: ChangeKind,
    /// Holds it as it was and as it is.
    pub bounds: Bounds,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ChangeKind {
    /// A body or a zone.
    Terrain,
    /// It can be in the way, but leads nowhere.
    Character,
}

#[derive(Debug, Clone, Copy)]
pub struct Progress {
    pub phase: Phase,
    pub steps: u64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Phase {
    /// With the nearest that it has come to a goal that is still open.
    Searching(Option<f32>),
    Straightening,
    Timing,
}
