//! What a search found, as a script and a JSON file get it.

use glam::Vec3;
use godot::prelude::*;
use serde::{Deserialize, Serialize};

use crate::judge::Verdict;
use crate::replay::LightfootReplay;
use crate::support::ToGodotType;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Report {
    pub goals: Vec<GoalReport>,
    pub traps: Vec<Vec3>,
    /// A file has it only if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floor: Option<Vec<Vec3>>,
    pub doubts: Vec<DoubtReport>,
    pub steps: u64,
    pub exhausted: bool,
    pub lines: Vec<String>,
    #[serde(skip)]
    pub verdict: Verdict,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct GoalReport {
    pub name: String,
    pub found: bool,
    pub seconds: Option<f64>,
    pub slack_ms: Option<f64>,
    pub peak_awareness: Option<f64>,
    pub closest: Vec3,
    /// Those that its route needs, in order.
    pub events: Vec<EventReport>,
    /// Where the replay has been saved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip)]
    pub replay: Option<Gd<LightfootReplay>>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct EventReport {
    /// With the ability that is pressed there, if any, after a colon.
    pub node: String,
    pub place: Vec3,
    pub seconds: f64,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct DoubtReport {
    pub node: String,
    pub place: Vec3,
    pub reason: String,
}

/// To the millimetre.
pub(super) fn rounded(point: Vec3) -> Vec3 {
    (point * 1000.0).round() / 1000.0
}

impl Report {
    pub fn of_problem(problem: &str) -> Self {
        Self {
            lines: vec![Verdict::not_checked(problem)],
            ..Self::default()
        }
    }

    /// Puts `problem` in place of the verdict, and keeps the findings.
    pub fn withdraw(&mut self, problem: &str) {
        if self.verdict != Verdict::NotChecked {
            self.lines.pop();
        }
        self.lines.push(Verdict::not_checked(problem));
        self.verdict = Verdict::NotChecked;
    }

    pub fn routes(&self) -> impl Iterator<Item = &Gd<LightfootReplay>> {
        self.goals.iter().filter_map(|goal| goal.replay.as_ref())
    }

    pub fn to_dictionary(&self) -> VarDictionary {
        let points = |points: &[Vec3]| {
            points
                .iter()
                .map(|it| it.godot())
                .collect::<PackedVector3Array>()
        };
        let goals: VarArray = self
            .goals
            .iter()
            .map(|it| it.to_dictionary().to_variant())
            .collect();
        let lines: PackedStringArray = self.lines.iter().map(GString::from).collect();
        dictionary([
            ("goals", goals.to_variant()),
            ("traps", points(&self.traps).to_variant()),
            (
                "floor",
                points(self.floor.as_deref().unwrap_or_default()).to_variant(),
            ),
            (
                "doubts",
                list(&self.doubts, |it| {
                    [
                        ("node", it.node.to_variant()),
                        ("place", it.place.godot().to_variant()),
                        ("reason", it.reason.to_variant()),
                    ]
                }),
            ),
            ("steps", (self.steps as i64).to_variant()),
            ("exhausted", self.exhausted.to_variant()),
            ("lines", lines.to_variant()),
            ("exit_code", self.verdict.exit_code().to_variant()),
        ])
    }
}

impl GoalReport {
    fn to_dictionary(&self) -> VarDictionary {
        let number = |value: Option<f64>| value.map_or_else(Variant::nil, |it| it.to_variant());
        dictionary([
            ("name", self.name.to_variant()),
            ("found", self.found.to_variant()),
            ("seconds", number(self.seconds)),
            ("slack_ms", number(self.slack_ms)),
            ("peak_awareness", number(self.peak_awareness)),
            ("closest", self.closest.godot().to_variant()),
            (
                "events",
                list(&self.events, |it| {
                    [
                        ("node", it.node.to_variant()),
                        ("place", it.place.godot().to_variant()),
                        ("seconds", it.seconds.to_variant()),
                    ]
                }),
            ),
            ("replay", self.replay.to_variant()),
        ])
    }
}

fn list<T, const N: usize>(
    items: &[T],
    entries: impl Fn(&T) -> [(&'static str, Variant); N],
) -> Variant {
    let items = items.iter().map(|it| dictionary(entries(it)).to_variant());
    items.collect::<VarArray>().to_variant()
}

fn dictionary<const N: usize>(entries: [(&str, Variant); N]) -> VarDictionary {
    let mut dictionary = VarDictionary::new();
    entries
        .iter()
        .for_each(|(key, value)| dictionary.set(*key, value));
    dictionary
}
