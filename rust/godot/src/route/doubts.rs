//! Each kind of doubt in a designer's words, with the way to settle it.

use lightfoot_core::route::{Doubt, Reason, Subject};

use super::facts::{Habit, HabitDoubt};
use super::report::{DoubtReport, rounded};
use crate::judge::words;

/// A doubt that has not been settled.
pub(super) struct Open {
    pub report: DoubtReport,
    /// What to give to `--ignore`, if that settles it.
    vouched: Option<String>,
}

impl Open {
    pub fn of(doubt: &Doubt, name: &dyn Fn(Subject) -> String) -> Self {
        let reason = match doubt.reason {
            Reason::CanBePushed => "can be pushed, which the finder does not try",
            Reason::CanBeLured => "is in the way, and could be lured off",
            Reason::CanBeStoodOn => "can be stood on, and a way leads on from there",
            Reason::NeverRepeats => {
                "had not yet repeated itself. A longer --time-limit may settle that"
            }
            Reason::DiffersBetweenLoads => {
                "is not the same in each load. Move it by the level's own time, and seed any random numbers"
            }
            Reason::Untried => "could not be tried, since the real mover did not get there",
            Reason::TooManyOrders => "leads to more states of the level than the finder follows",
            Reason::Pushes => {
                "pushes the player on every tick. The finder can follow that if it is a LightfootZone"
            }
            Reason::NeedsThePlayer => {
                "moves only while the player is in it, which the finder does not follow"
            }
            Reason::KeepsCounting => {
                "changes a variable or a property each time that it is set off, and may yet do more"
            }
            Reason::WantsSpeed => "changes the level when the player lands on it very hard",
            Reason::WorksByDeath => {
                "changes the level when the player dies there, or puts the player somewhere new"
            }
            Reason::CanBeSpoilt => {
                "no longer works once the player has set other things off, as when a coin is spent"
            }
            Reason::WatchesAPlace if doubt.subject == Subject::Player => {
                "makes a script count, at a place that has no trigger. Give the place an Area3D, or --ignore that script"
            }
            Reason::WatchesAPlace => {
                "changes when the player is at this place, which has no trigger. Put a Marker3D there, and pass --via"
            }
            Reason::DependsOnTiming => {
                "opens a way for a while, and was tried at only one moment of what else moves"
            }
            Reason::NearlyReached if doubt.subject == Subject::Player => {
                "may get into a trap by a jump from here that fails by less than 2%. Widen that gap"
            }
            Reason::NearlyReached => {
                "is out of reach by less than 2%, for a jump from here. Widen that gap"
            }
            Reason::FliesTooFar => {
                "can fly farther from here than the finder aims. Search with --without, or in parts"
            }
        };
        let node = name(doubt.subject);
        let is_a_thing = doubt.subject != Subject::Player && doubt.reason != Reason::NearlyReached;
        Self {
            vouched: (node.split(':').next())
                .filter(|_| is_a_thing)
                .map(str::to_owned),
            report: DoubtReport {
                node,
                place: rounded(doubt.place),
                reason: reason.into(),
            },
        }
    }

    pub fn of_habit(doubt: &HabitDoubt) -> Self {
        let reason = match doubt.habit {
            Habit::ReadsButtons => {
                "reads a button itself. The finder presses only those of the mover and its abilities"
            }
            Habit::MovesThePlayer => {
                "moves the player. The finder follows that only in an ability's _step"
            }
            Habit::AsksHowItMoves => {
                "asks how the player moves. The finder does not try each speed, stance and ability there"
            }
            Habit::HearsGuards => "reacts to a guard's alarm. The finder raises none on purpose",
            Habit::WatchesTheCamera => "looks at the camera. The finder does not turn that",
            Habit::Aims => {
                "can be aimed. The finder aims it only along the way that the player goes"
            }
            Habit::WaitsLong => "waits for longer than the finder does. Raise --patience",
            Habit::Prompts => "asks for an answer on the screen, which the finder does not give",
            Habit::Unreadable => "cannot be read, as in an export. Search with the editor's binary",
        };
        Self {
            vouched: Some(doubt.script.as_ref().unwrap_or(&doubt.node).clone()),
            report: DoubtReport {
                node: doubt.node.clone(),
                place: rounded(doubt.place),
                reason: match &doubt.script {
                    Some(script) => format!("has the script {script}, which {reason}"),
                    None => reason.into(),
                },
            },
        }
    }

    pub fn line(&self) -> String {
        let DoubtReport {
            node,
            place,
            reason,
        } = &self.report;
        format!("Doubt: {node} at {} {reason}.", words::place(*place))
    }

    /// For the last line of a report.
    pub fn advice(&self) -> String {
        let node = &self.report.node;
        match &self.vouched {
            Some(path) => format!(
                "{node} is in doubt. If it does not change where the player can go, add --ignore={path}"
            ),
            None => format!("{node} is in doubt. The line above says how to settle that"),
        }
    }
}
