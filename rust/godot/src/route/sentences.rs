//! Putting a search's findings in a designer's words.

use glam::Vec3;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::route::{
    Findings, GoalResult, Limit, Press, Proof, Timing, Verdict as Finding,
};

use super::facts::{Arrival, Facts};
use super::report::{GoalReport, Report};
use crate::judge::{Options, Peak, Verdict, words};

struct Writer<'a> {
    facts: &'a Facts,
    options: &'a Options,
}

pub(super) fn report(findings: Findings<Arrival>, facts: &Facts, options: &Options) -> Report {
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
            .map(|&it| writer.point(it))
            .collect::<Vec<_>>()
    };
    let names = facts.goals[options.via.len()..]
        .iter()
        .map(|it| it.0.as_str());
    let (results, traps) = (names.zip(goals), outward(&findings.traps));
    let is_any_missed = goals.iter().any(|it| {
        matches!(
            it.verdict,
            Finding::NotFound | Finding::TooTight(_) | Finding::Defeated(_)
        )
    });
    let is_any_found = goals
        .iter()
        .any(|it| matches!(it.verdict, Finding::Found(_)));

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
        (false, _) => Verdict::Failed,
        (true, Some(_)) if options.traps => Verdict::NotChecked,
        (true, _) => Verdict::Passed,
    };
    let outcome = goals
        .iter()
        .map(|it| writer.outcome(&it.verdict))
        .fold(by_traps, Ord::max);
    lines.push(match (outcome, limit) {
        (Verdict::NotChecked, Some(limit)) => Verdict::not_checked(&writer.limit(*limit)),
        (Verdict::NotChecked, None) => {
            Verdict::not_checked("a route was found, but did not replay")
        }
        _ => outcome.word().into(),
    });
    Report {
        verdict: outcome,
        lines,
        goals: results
            .map(|(name, result)| writer.figures(name, result))
            .collect(),
        traps,
        floor: Some(outward(&findings.floor)),
        steps: *steps,
        exhausted: limit.is_none() && (options.traps || is_any_missed),
    }
}

impl Writer<'_> {
    fn outcome(&self, verdict: &Finding<Arrival>) -> Verdict {
        let is_found = match verdict {
            Finding::Found(_) => true,
            Finding::NotFound | Finding::TooTight(_) => false,
            // A player who dodges better than the search may still get there.
            Finding::Defeated(_) if !self.options.expect_unreachable => false,
            Finding::CutShort(_) | Finding::Unproven(_) | Finding::Defeated(_) => {
                return Verdict::NotChecked;
            }
        };
        match is_found == self.options.expect_unreachable {
            true => Verdict::Failed,
            false => Verdict::Passed,
        }
    }

    fn figures(&self, name: &str, result: &GoalResult<Arrival>) -> GoalReport {
        let mut report = GoalReport {
            name: name.into(),
            closest: self.point(result.closest),
            ..GoalReport::default()
        };
        if let Finding::Found(Proof {
            replay: arrival,
            track,
            tightest,
        }) = &result.verdict
        {
            report.found = true;
            report.replay = Some(arrival.replay.clone());
            report.seconds = Some(self.milliseconds(track.len() as u32) / 1000.0);
            report.slack_ms = tightest.map(|it| self.milliseconds(it.window));
            report.peak_awareness = Some(arrival.peak.as_ref().map_or(0.0, |it| it.awareness));
        }
        report
    }

    /// In the world's axes, to the millimetre.
    fn point(&self, upright: Vec3) -> Vec3 {
        (self.facts.upright.outward(upright) * 1000.0).round() / 1000.0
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
            Finding::Found(proof) => self.route(proof),
            Finding::NotFound => format!("not reached{how}{way}. {closest}"),
            Finding::CutShort(_) => {
                format!("not reached{how} before the search was cut short{way}. {closest}")
            }
            Finding::TooTight(timing) => format!(
                "not reached{how}{way}. The last route that was tried has {}.",
                self.moment(timing)
            ),
            Finding::Defeated(rejection) => format!(
                "not reached{how}{way}. On the last route that was tried, {}.",
                rejection.reason
            ),
            Finding::Unproven(rejection) => format!(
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
            .map(ToString::to_string)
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
        if let Some(Peak {
            awareness, guard, ..
        }) = &proof.replay.peak
        {
            text += &format!(" Peak awareness: {:.0}%, of {guard}.", awareness * 100.0);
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
            notes.push(words::NO_GUARDS.into());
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
