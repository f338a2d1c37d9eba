//! Moves, as plain data.

use glam::Vec3;

use crate::route::profile::Gait;
use crate::route::space::Spot;

/// A player has to let go of jump before pressing it again, which may cut the first jump short.
pub const RELEASE_TICKS: u32 = 2;

#[derive(Debug, Clone)]
pub enum Move {
    /// Holds the stick.
    Push {
        stick: Vec3,
        gait: Gait,
        ticks: u32,
    },
    /// Stands until the end of this tick, where it is or else `at` a spot.
    Wait {
        until: u32,
        gait: Gait,
        at: Option<Spot>,
    },
    WalkTo {
        spot: Spot,
        gait: Gait,
    },
    Leap(Leap),
    /// Steps up to a goal, presses this ability's button, and gives the level time to react.
    Visit {
        goal: usize,
        press: Option<usize>,
    },
}

/// A run-up and a flight. With no press at its cue, it is a fall.
#[derive(Debug, Clone)]
pub struct Leap {
    pub aim: Aim,
    pub gait: Gait,
    /// The share of the stick in the run-up.
    pub pace: f32,
    pub cue: Cue,
    /// In order of time.
    pub acts: Vec<Act>,
    /// For a hop, the ticks for which the first jump is held.
    pub hold: Option<u32>,
}

#[derive(Debug, Clone, Copy)]
pub enum Aim {
    /// With this stick.
    Heading(Vec3),
    /// To come down here.
    Spot(Spot),
}

/// When the run-up ends.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cue {
    /// The search is yet to say.
    Open,
    /// After this many ticks.
    Tick(u32),
    /// At a spot, but no later than after this many ticks.
    Mark(Spot, u32),
}

/// Something that the player does, `delay` ticks after the cue.
#[derive(Debug, Clone, Copy)]
pub struct Act {
    pub delay: u32,
    pub button: Option<Button>,
    pub aim: Option<Aim>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Button {
    Jump,
    Ability(usize),
}

impl Move {
    pub fn gait(&self) -> Gait {
        match *self {
            Self::Push { gait, .. }
            | Self::Wait { gait, .. }
            | Self::WalkTo { gait, .. }
            | Self::Leap(Leap { gait, .. }) => gait,
            Self::Visit { .. } => Gait::Walk,
        }
    }

    pub fn leap(&self) -> Option<&Leap> {
        match self {
            Self::Leap(leap) => Some(leap),
            _ => None,
        }
    }

    /// Its acts that press a button, each with its index.
    pub fn presses(&self) -> impl Iterator<Item = (usize, &Act)> {
        let acts = self.leap().into_iter().flat_map(|leap| &leap.acts);
        acts.enumerate().filter(|(_, act)| act.button.is_some())
    }
}

impl Leap {
    /// `button` is pressed at the cue.
    pub fn new(aim: Aim, gait: Gait, cue: Cue, button: Option<Button>) -> Self {
        let press = button.map(|_| Act {
            delay: 0,
            button,
            aim: None,
        });
        Self {
            aim,
            gait,
            pace: 1.0,
            cue,
            acts: press.into_iter().collect(),
            hold: None,
        }
    }

    /// The acts that have come by `elapsed` ticks after the cue, the latest first.
    pub fn acts_by(&self, elapsed: u32) -> impl Iterator<Item = &Act> {
        let acts = self.acts.iter().rev();
        acts.filter(move |act| act.delay <= elapsed)
    }

    pub fn aim_at(&self, elapsed: u32) -> Aim {
        let latest = self.acts_by(elapsed).find_map(|act| act.aim);
        latest.unwrap_or(self.aim)
    }
}
