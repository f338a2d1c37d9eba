//! What a search found, in a designer's words and as data.

use glam::Vec3;
use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::route::{Findings, GoalResult, Limit, Press, Proof, Timing, Verdict};

use super::facts::{Arrival, Facts};
use super::options::Options;
use super::words;
use crate::replay::LightfootReplay;
use crate::support::ToGodotType;

/// The level check's exit codes. Of several goals' outcomes, the latest in this list counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Passed,
    NotChecked,
    Failed,
}

pub(super) struct Report {
    outcome: Outcome,
    lines: Vec<String>,
    goals: Vec<GoalReport>,
    traps: Vec<Vec3>,
    floor: Vec<Vec3>,
    steps: u64,
    is_exhausted: bool,
}

#[derive(Default)]
struct GoalReport {
    name: String,
    closest: Vec3,
    replay: Option<Gd<LightfootReplay>>,
    seconds: Option<f64>,
    slack_ms: Option<f64>,
    peak_awareness: Option<f64>,
}

struct Writer<'a> {
    facts: &'a Facts,
    options: &'a Options,
}

impl Report {
    pub fn of_problem(problem: &str) -> Self {
        Self {
            outcome: Outcome::NotChecked,
            lines: vec![format!("NOT CHECKED: {problem}.")],
            goals: Vec::new(),
            traps: Vec::new(),
            floor: Vec::new(),
            steps: 0,
            is_exhausted: false,
        }
    }

    pub fn of(findings: Findings<Arrival>, facts: &Facts, options: &Options) -> Self {
        let (
            writer,
            Findings {
                goals,
                steps,
                limit,
                ..
            },
        ) = (Writer { facts, options }, &findings);
        let outward = |points: &[Vec3]| {
            points
                .iter()
                .map(|&it| facts.upright.outward(it))
                .collect::<Vec<_>>()
        };
        let names = facts.goals[options.via.len()..]
            .iter()
            .map(|it| it.0.as_str());
        let (results, traps) = (names.zip(goals), outward(&findings.traps));
        let is_any_missed = goals
            .iter()
            .any(|it| matches!(it.verdict, Verdict::NotFound | Verdict::TooTight(_)));
        let is_any_found = goals
            .iter()
            .any(|it| matches!(it.verdict, Verdict::Found(_)));

        let mut lines: Vec<_> = results
            .clone()
            .map(|(name, result)| writer.goal_line(name, result))
            .collect();
        lines.extend(traps.iter().map(|&it| {
            format!(
                "Trap: the player can get to {}, and from there to no goal.",
                words::place(it)
            )
        }));
        if options.traps && traps.is_empty() && limit.is_none() && is_any_found {
            lines.push("Traps: none were found.".into());
        }
        lines.extend(writer.notes(is_any_missed));
        lines.push(format!("It took {} steps.", words::count(*steps)));

        let by_traps = match (traps.is_empty(), limit) {
            (false, _) => Outcome::Failed,
            (true, Some(_)) if options.traps => Outcome::NotChecked,
            (true, _) => Outcome::Passed,
        };
        let outcome = goals
            .iter()
            .map(|it| writer.outcome(&it.verdict))
            .fold(by_traps, Ord::max);
        lines.push(match (outcome, limit) {
            (Outcome::Passed, _) => "PASSED".into(),
            (Outcome::Failed, _) => "FAILED".into(),
            (Outcome::NotChecked, Some(limit)) => format!("NOT CHECKED: {}.", writer.limit(*limit)),
            (Outcome::NotChecked, None) => {
                "NOT CHECKED: a route was found, but did not replay.".into()
            }
        });
        Self {
            outcome,
            lines,
            goals: results
                .map(|(name, result)| writer.figures(name, result))
                .collect(),
            traps,
            floor: outward(&findings.floor),
            steps: *steps,
            is_exhausted: limit.is_none() && (options.traps || is_any_missed),
        }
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
        let exit_code = match self.outcome {
            Outcome::Passed => 0,
            Outcome::Failed => 1,
            Outcome::NotChecked => 2,
        };
        dictionary([
            ("goals", goals.to_variant()),
            ("traps", points(&self.traps).to_variant()),
            ("floor", points(&self.floor).to_variant()),
            ("steps", (self.steps as i64).to_variant()),
            ("exhausted", self.is_exhausted.to_variant()),
            ("lines", lines.to_variant()),
            ("exit_code", exit_code.to_variant()),
        ])
    }
}

impl GoalReport {
    fn to_dictionary(&self) -> VarDictionary {
        let number = |value: Option<f64>| value.map_or_else(Variant::nil, |it| it.to_variant());
        dictionary([
            ("name", self.name.to_variant()),
            ("found", self.replay.is_some().to_variant()),
            ("seconds", number(self.seconds)),
            ("slack_ms", number(self.slack_ms)),
            ("peak_awareness", number(self.peak_awareness)),
            ("closest", self.closest.godot().to_variant()),
            ("replay", self.replay.to_variant()),
        ])
    }
}

fn dictionary<const N: usize>(entries: [(&str, Variant); N]) -> VarDictionary {
    let mut dictionary = VarDictionary::new();
    entries
        .iter()
        .for_each(|(key, value)| dictionary.set(*key, value));
    dictionary
}

impl Writer<'_> {
    fn outcome(&self, verdict: &Verdict<Arrival>) -> Outcome {
        let is_found = match verdict {
            Verdict::Found(_) => true,
            Verdict::NotFound | Verdict::TooTight(_) => false,
            Verdict::CutShort(_) | Verdict::Unproven(_) => return Outcome::NotChecked,
        };
        match is_found == self.options.expect_unreachable {
            true => Outcome::Failed,
            false => Outcome::Passed,
        }
    }

    fn figures(&self, name: &str, result: &GoalResult<Arrival>) -> GoalReport {
        let mut report = GoalReport {
            name: name.into(),
            closest: self.facts.upright.outward(result.closest),
            ..GoalReport::default()
        };
        if let Verdict::Found(Proof {
            replay: arrival,
            track,
            tightest,
        }) = &result.verdict
        {
            report.replay = Some(arrival.replay.clone());
            report.seconds = Some(self.milliseconds(track.len() as u32) / 1000.0);
            report.slack_ms = tightest.map(|it| self.milliseconds(it.window));
            report.peak_awareness = Some(arrival.peak.as_ref().map_or(0.0, |it| it.0));
        }
        report
    }

    fn milliseconds(&self, ticks: u32) -> f64 {
        (f64::from(ticks) * f64::from(self.facts.delta) * 1000.0).round()
    }

    fn goal_line(&self, name: &str, result: &GoalResult<Arrival>) -> String {
        let ((about, position), how) = (&self.facts.goals[result.about], self.manner());
        let closest = self.facts.upright.outward(result.closest);
        let closest = format!(
            "The closest place is {}, {:.1} m from {about}.",
            words::place(closest),
            closest.distance(*position)
        );
        let way = match result.about < self.options.via.len() {
            true => format!(", nor was {about} on the way"),
            false => String::new(),
        };
        let text = match &result.verdict {
            Verdict::Found(proof) => self.route(proof),
            Verdict::NotFound => format!("not reached{how}{way}. {closest}"),
            Verdict::CutShort(_) => {
                format!("not reached{how} before the search was cut short{way}. {closest}")
            }
            Verdict::TooTight(timing) => format!(
                "not reached{how}{way}. The last route that was tried has {}.",
                self.moment(timing)
            ),
            Verdict::Unproven(rejection) => format!(
                "a route to {about} was found, but did not replay: {}.",
                rejection.reason
            ),
        };
        format!("{name}: {text}")
    }

    /// What the options ask of a route, to follow the word.
    fn manner(&self) -> String {
        let (options, mut parts) = (self.options, Vec::new());
        let without: Vec<_> = options
            .without
            .as_slice()
            .iter()
            .map(GString::to_string)
            .collect();
        parts.extend(options.unseen.then(|| " unseen".to_owned()));
        parts.extend((!without.is_empty()).then(|| format!(" without {}", without.join(" or "))));
        parts.extend(
            (options.min_slack.0 > 0.0)
                .then(|| format!(" with {} ms for each press", options.min_slack.0)),
        );
        parts.concat()
    }

    fn route(&self, proof: &Proof<Arrival>) -> String {
        let seconds = self.milliseconds(proof.track.len() as u32) / 1000.0;
        let mut text = format!("reached{} in {seconds:.1} s. ", self.manner());
        text += &match &proof.tightest {
            Some(timing) => format!("Tightest moment: {}.", self.moment(timing)),
            None => "No press has to be timed.".into(),
        };
        if let Some((level, guard)) = &proof.replay.peak {
            text += &format!(" Peak awareness: {:.0}%, of {guard}.", level * 100.0);
        }
        text
    }

    fn moment(&self, timing: &Timing) -> String {
        let press = match timing.press {
            Press::Jump => "the jump",
            Press::AirJump => "the air jump",
            Press::WallJump => "the wall jump",
            Press::Ability(index) => &self.facts.abilities[index],
        };
        let place = words::place(self.facts.upright.outward(timing.feet));
        format!(
            "{press} at {place}, {} ms",
            self.milliseconds(timing.window)
        )
    }

    fn notes(&self, is_any_missed: bool) -> Vec<String> {
        let (facts, mut notes) = (self.facts, Vec::new());
        if self.options.unseen && facts.guards == 0 {
            notes.push("Warning: no guard is looking for the player, so any route is unseen. Put the player in the guards' target_group.".into());
        }
        if is_any_missed {
            notes.push("Not finding a route is evidence that there is none, and not proof.".into());
            notes.extend((!facts.unbound.is_empty()).then(|| {
                let (buttons, options) = (facts.unbound.join(" or "), facts.unbound.join(" --with="));
                format!("The player did not {buttons}, for lack of an input action. If a script sees to that, add --with={options}.")
            }));
        }
        notes
    }

    fn limit(&self, limit: Limit) -> String {
        match limit {
            Limit::Steps => format!("the search used its {} steps. Raise --step-limit", words::count(self.options.step_limit.0)),
            Limit::Time => format!("the level ran for its {} s. Raise --time-limit", self.options.time_limit.get()),
            Limit::Area => "the search covered 60,000 m², which is all that it holds. Search a part of the level".into(),
        }
    }
}
