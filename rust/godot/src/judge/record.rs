//! What happened in a run, and the verdict on it. Ticks count from 1, at the replay's first.

use std::fmt;

use glam::Vec3;

use super::options::Options;
use super::verdict::Verdict;

/// Each node is there by its name in a report.
#[derive(Clone)]
pub(crate) enum Event {
    LeftPath {
        expected: Vec3,
        blocker: Option<String>,
    },
    TouchedHazard(String),
    Fell,
    /// With the guard, if one has told of it.
    Caught(Option<String>),
    /// The game took the player's controls, and did not give them back.
    LostControls,
    /// A move that the options rule out.
    Used(&'static str),
    Spotted(String),
    /// A guard left `ALERT_CALM`.
    Disturbed(String),
}

#[derive(Clone)]
pub(crate) struct Incident {
    pub event: Event,
    pub tick: u32,
    /// The mover's global position.
    pub place: Vec3,
    /// Whether it fails the run.
    pub is_fault: bool,
}

/// The fullest that any guard's meter became, from 0 to 1.
#[derive(Clone)]
pub(crate) struct Peak {
    pub awareness: f64,
    pub guard: String,
    pub tick: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Record {
    pub tick_rate: u32,
    pub tick_count: u32,
    /// Fewer than `tick_count` if it reached its goal early, or if the game cut it short.
    pub ticks_played: u32,
    /// The goal's name, if it had one.
    pub goal: Option<String>,
    pub has_reached_goal: bool,
    /// Every spotting, and the first event of each other kind.
    pub incidents: Vec<Incident>,
    pub peak: Option<Peak>,
    /// How many guards were looking for the player as it began.
    pub guard_count: usize,
    pub lacks_guards: bool,
}

impl Event {
    pub fn is_about_sight(&self) -> bool {
        matches!(self, Self::Spotted(_) | Self::Disturbed(_))
    }

    pub(super) fn is_fault_under(&self, options: &Options) -> bool {
        match self {
            Self::Spotted(_) => options.unseen || !options.allow_spotted,
            Self::Disturbed(_) => options.unseen,
            _ => true,
        }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::LeftPath {
                blocker: Some(blocker),
                ..
            } => write!(out, "{blocker} was in the way"),
            Self::LeftPath { .. } => write!(
                out,
                "the player was moved by something other than its mover and abilities"
            ),
            Self::TouchedHazard(area) => write!(out, "the player touched the lethal zone {area}"),
            Self::Fell => write!(out, "the player fell below its lowest_height"),
            Self::Caught(Some(guard)) => write!(out, "{guard} caught the player"),
            Self::Caught(None) => write!(out, "the player was caught"),
            Self::LostControls => write!(out, "the game took the player's controls away"),
            Self::Used(name) => write!(out, "the player used {name}, which --without rules out,"),
            Self::Spotted(guard) => write!(out, "{guard} spotted the player"),
            Self::Disturbed(guard) => write!(out, "{guard} was no longer calm"),
        }
    }
}

impl Record {
    pub fn faults(&self) -> impl Iterator<Item = &Incident> {
        self.incidents.iter().filter(|it| it.is_fault)
    }

    pub fn is_cut_short(&self) -> bool {
        self.ticks_played < self.tick_count && !self.has_reached_goal
    }

    /// Whether the player got to the end alive and free, seen or not.
    pub fn route_holds(&self) -> bool {
        let has_ended = match self.goal {
            Some(_) => self.has_reached_goal,
            None => !self.is_cut_short(),
        };
        has_ended && self.faults().all(|it| it.event.is_about_sight())
    }

    pub fn verdict(&self) -> Verdict {
        match self.route_holds() && self.faults().next().is_none() && !self.lacks_guards {
            true => Verdict::Passed,
            false => Verdict::Failed,
        }
    }
}
