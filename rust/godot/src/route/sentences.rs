//! Putting a search's findings in a designer's words.

use lightfoot_core::bounded::Bounded;
use lightfoot_core::route::{
    Findings, GoalResult, Hindrance, Limit, Moment, Problem, Proof, Step, Subject, Timing,
    Verdict as Finding,
};

use super::doubts::Open;
use super::facts::{Arrival, Facts, HabitDoubt};
use super::report::{EventReport, GoalReport, Report, rounded};
use crate::judge::{Options, Peak, Verdict, words};

struct Writer<'a> {
    facts: &'a Facts,
    options: &'a Options,
    name: &'a dyn Fn(Subject) -> String,
}

pub(super) fn report(
    findings: &Findings<Arrival>,
    facts: &Facts,
    habits: &[&HabitDoubt],
    options: &Options,
    name: &dyn Fn(Subject) -> String,
) -> Result<Report, Problem> {
    let (
        writer,
        Findings {
            goals,
            steps,
            limit,
            ..
        },
    ) = (
        Writer {
            facts,
            options,
            name,
        },
        findings,
    );
    let is_found = |it: &GoalResult<Arrival>| matches!(it.verdict, Finding::Found(_));
    for goal in goals
        .iter()
        .filter(|it| !is_found(it))
        .map(|it| &facts.goals[it.about])
    {
        if let Some(wall) = &goal.wall {
            return Err(format!(
                "{} is inside {wall}. Move it out, or give a larger --radius",
                goal.name
            ));
        }
    }
    let results = facts.goals[options.via.len()..]
        .iter()
        .map(|it| it.name.as_str())
        .zip(goals);
    let is_any_missed = goals.iter().any(|it| {
        matches!(
            it.verdict,
            Finding::NotFound | Finding::TooTight(_) | Finding::Defeated(_)
        )
    });
    // A route that has been played leaves nothing in doubt.
    let is_claim = options.traps || options.expect_unreachable;
    let of_habits = (habits.iter().filter(|_| is_claim)).map(|it| Open::of_habit(it));
    let doubts = findings
        .doubts
        .iter()
        .map(|it| Open::of(it, name))
        .chain(of_habits);
    let doubts: Vec<_> = doubts
        .filter(|_| options.traps || !goals.iter().all(is_found))
        .collect();
    let is_complete = limit.is_none() && doubts.is_empty();

    let mut lines: Vec<_> = results
        .clone()
        .map(|(name, result)| writer.goal_line(name, result))
        .collect();
    lines.extend(findings.traps.iter().map(|&it| {
        format!(
            "Trap: the player can get to {}, and from there to no goal.",
            words::place(it)
        )
    }));
    if options.traps && findings.traps.is_empty() && is_complete && goals.iter().any(is_found) {
        lines.push("Traps: none were found.".into());
    }
    lines.extend(doubts.iter().map(Open::line));
    lines.extend(writer.notes(is_any_missed));
    lines.push(format!("It took {} steps.", words::count(*steps)));

    let by_claim = match (
        findings.traps.is_empty(),
        options.traps || options.expect_unreachable && is_any_missed,
    ) {
        (false, _) => Verdict::Failed,
        (true, true) if !is_complete => Verdict::NotChecked,
        (true, _) => Verdict::Passed,
    };
    let outcome = goals
        .iter()
        .map(|it| writer.outcome(&it.verdict))
        .fold(by_claim, Ord::max);
    lines.push(match (outcome, limit, doubts.first()) {
        (Verdict::NotChecked, Some(limit), _) => Verdict::not_checked(&writer.limit(*limit)),
        (Verdict::NotChecked, None, Some(doubt)) if by_claim == outcome => {
            Verdict::not_checked(&doubt.advice())
        }
        (Verdict::NotChecked, ..) => Verdict::not_checked("a route was found, but did not replay"),
        _ => outcome.word().into(),
    });
    Ok(Report {
        verdict: outcome,
        lines,
        goals: results
            .map(|(name, result)| writer.figures(name, result))
            .collect(),
        traps: findings.traps.iter().copied().map(rounded).collect(),
        floor: Some(findings.floor.iter().copied().map(rounded).collect()),
        doubts: doubts.into_iter().map(|it| it.report).collect(),
        steps: *steps,
        exhausted: limit.is_none() && (options.traps || is_any_missed),
    })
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
            closest: rounded(result.closest.0),
            ..GoalReport::default()
        };
        if let Finding::Found(Proof {
            replay: arrival,
            track,
            events,
            tightest,
        }) = &result.verdict
        {
            report.found = true;
            report.events = events.iter().map(|it| self.event(it)).collect();
            report.replay = Some(arrival.replay.clone());
            report.seconds = Some(self.milliseconds(track.len() as u32) / 1000.0);
            report.slack_ms = tightest.map(|it| self.milliseconds(it.window));
            report.peak_awareness = Some(arrival.peak.as_ref().map_or(0.0, |it| it.awareness));
        }
        report
    }

    fn event(&self, step: &Step) -> EventReport {
        EventReport {
            node: (self.name)(Subject::Mark(step.mark)),
            place: rounded(step.place),
            seconds: self.milliseconds(step.tick) / 1000.0,
        }
    }

    fn hindrance(&self, hindrance: Hindrance) -> String {
        match hindrance {
            Hindrance::Shut(subject) => format!("The way is shut by {}. ", (self.name)(subject)),
            Hindrance::Watched(guard) => {
                format!("Every way is seen or heard by {}. ", (self.name)(guard))
            }
            Hindrance::SwitchedOff => "Its shape is never switched on. ".into(),
            Hindrance::Gap(at, excess) => format!(
                "The gap at {} is about {:.1} m too wide. ",
                words::place(at),
                excess.max(0.1)
            ),
            Hindrance::Height(at, excess) => format!(
                "The floor at {} is about {:.1} m too high. ",
                words::place(at),
                excess.max(0.1)
            ),
        }
    }

    fn milliseconds(&self, ticks: u32) -> f64 {
        (f64::from(ticks) * f64::from(self.facts.delta) * 1000.0).round()
    }

    fn goal_line(&self, name: &str, result: &GoalResult<Arrival>) -> String {
        let (about, how, (place, metres)) = (
            &self.facts.goals[result.about].name,
            self.manner(),
            result.closest,
        );
        let hindrance = result
            .hindrance
            .map(|it| self.hindrance(it))
            .unwrap_or_default();
        let closest = format!(
            "{hindrance}The closest place is {}, {metres:.1} m from {about}.",
            words::place(place)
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
        let stealth = [
            (options.unseen, " unseen"),
            (options.unspotted, " unspotted"),
        ];
        parts.extend(stealth.iter().find(|it| it.0).map(|it| it.1.to_owned()));
        parts.extend((!without.is_empty()).then(|| format!(" without {}", without.join(" or "))));
        parts.extend(
            (options.min_slack.0 > 0.0)
                .then(|| format!(" with {} ms for each press", options.min_slack.0)),
        );
        parts.concat()
    }

    fn route(&self, proof: &Proof<Arrival>) -> String {
        let seconds = self.milliseconds(proof.track.len() as u32) / 1000.0;
        let events: Vec<_> = proof.events.iter().map(|it| self.event(it).node).collect();
        let by = if events.is_empty() { "" } else { ", by " };
        let mut text = format!(
            "reached{} in {seconds:.1} s{by}{}. ",
            self.manner(),
            events.join(", then ")
        );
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
        let press = match timing.moment {
            Moment::Jump => "the jump",
            Moment::AirJump => "the air jump",
            Moment::WallJump => "the wall jump",
            Moment::SettingOff => "setting off",
            Moment::Ability(index) => &self.facts.abilities[index],
        };
        let place = words::place(timing.feet);
        format!(
            "{press} at {place}, {} ms",
            self.milliseconds(timing.window)
        )
    }

    fn notes(&self, is_any_missed: bool) -> Vec<String> {
        let (facts, mut notes) = (self.facts, Vec::new());
        if (self.options.unseen || self.options.unspotted) && facts.guards == 0 {
            notes.push(words::NO_GUARDS.into());
        }
        let ignored = Vec::from_iter(
            self.options
                .ignore
                .as_slice()
                .iter()
                .map(ToString::to_string),
        );
        notes.extend(
            (!ignored.is_empty()).then(|| format!("Ignored, as asked: {}.", ignored.join(", "))),
        );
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
