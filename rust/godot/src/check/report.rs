//! What a level check found, in a designer's words and for scripts.

use glam::Vec3;
use godot::prelude::*;
use lightfoot_core::route::Problem;

use crate::judge::{Event, Incident, Record, Verdict, words};
use crate::support::ToGodotType;

/// What a LightfootLevelCheck found. Ticks count from 1, at the replay's first.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct LightfootCheckReport {
    /// The first tick that ended off the recorded path, or 0.
    #[var(no_set)]
    diverged_tick: i64,
    /// What was in the way there. It is empty if nothing was.
    #[var(no_set)]
    blocker: NodePath,
    /// The tick that reached the goal, or 0.
    #[var(no_set)]
    goal_tick: i64,
    /// The first tick that touched a lethal zone or an area to avoid, or 0.
    #[var(no_set)]
    lethal_tick: i64,
    /// Where the player was on that tick.
    #[var(no_set)]
    lethal_at: Vector3,
    /// The tick on which the player was caught, or 0.
    #[var(no_set)]
    caught_tick: i64,
    /// The fullest that any guard's meter became, from 0 to 1.
    #[var(no_set)]
    peak_awareness: f64,
    /// The guard whose meter that was.
    #[var(no_set)]
    peak_guard: NodePath,
    /// Each has the path of its `guard`, its `tick`, and the player's `location`.
    #[var(no_set)]
    spottings: Array<VarDictionary>,
    found: Result<Record, Problem>,
}

#[godot_api]
impl LightfootCheckReport {
    /// Whether the route holds, and the guards' rules were kept.
    #[func]
    fn passed(&self) -> bool {
        self.verdict() == Verdict::Passed
    }

    /// Whether the player kept to the route until its end or its goal, alive and free.
    #[func]
    fn route_holds(&self) -> bool {
        self.found.as_ref().is_ok_and(Record::route_holds)
    }

    /// 0 if it passed, 1 if it failed, and 2 if the replay could not be played.
    #[func]
    fn exit_code(&self) -> i64 {
        self.verdict().exit_code().into()
    }

    /// The findings as text. The last line starts with PASSED, FAILED or NOT CHECKED.
    #[func]
    fn lines(&self) -> PackedStringArray {
        self.text().iter().map(GString::from).collect()
    }
}

impl LightfootCheckReport {
    pub(super) fn of(found: Result<Record, Problem>) -> Gd<Self> {
        let record = found.clone().unwrap_or_default();
        let peak = record.peak.as_ref();
        let mut report = Self {
            diverged_tick: 0,
            blocker: NodePath::default(),
            goal_tick: (record.has_reached_goal.then_some(record.ticks_played))
                .map_or(0, i64::from),
            lethal_tick: 0,
            lethal_at: Vector3::ZERO,
            caught_tick: 0,
            peak_awareness: peak.map_or(0.0, |it| it.awareness),
            peak_guard: peak.map_or_else(NodePath::default, |it| (&it.guard).into()),
            spottings: Array::new(),
            found,
        };
        record.incidents.iter().for_each(|it| report.take(it));
        Gd::from_object(report)
    }

    fn take(&mut self, incident: &Incident) {
        let (tick, place) = (i64::from(incident.tick), incident.place.godot());
        match &incident.event {
            Event::LeftPath { blocker, .. } => {
                self.diverged_tick = tick;
                self.blocker = blocker.as_deref().unwrap_or_default().into();
            }
            Event::TouchedHazard(_) => (self.lethal_tick, self.lethal_at) = (tick, place),
            Event::Caught(_) => self.caught_tick = tick,
            Event::Spotted(guard) => {
                let mut spotting = VarDictionary::new();
                spotting.set("guard", &NodePath::from(guard));
                spotting.set("tick", tick);
                spotting.set("location", place);
                self.spottings.push(&spotting);
            }
            _ => {}
        }
    }

    pub(super) fn verdict(&self) -> Verdict {
        (self.found.as_ref()).map_or(Verdict::NotChecked, Record::verdict)
    }

    pub(super) fn text(&self) -> Vec<String> {
        let record = match &self.found {
            Ok(record) => record,
            Err(problem) => return vec![Verdict::not_checked(problem)],
        };
        let last = record.verdict().word().to_owned();
        [route_lines(record), guard_lines(record), vec![last]].concat()
    }
}

fn route_lines(record: &Record) -> Vec<String> {
    let (mut lines, end) = (Vec::new(), when(record, record.ticks_played));
    match &record.goal {
        Some(goal) if record.route_holds() => {
            lines.push(format!("holds to its goal {goal}, {end}"))
        }
        None if record.route_holds() => lines.push(format!("holds to its end, {end}")),
        _ => {}
    }
    for incident in record.faults().filter(|it| !it.event.is_about_sight()) {
        let Event::LeftPath { expected, blocker } = &incident.event else {
            lines.push(sentence(record, incident));
            continue;
        };
        lines.push(format!(
            "broken at {}. The player is at {}, {:.3} m from {}",
            when(record, incident.tick),
            place(incident.place),
            incident.place.distance(*expected),
            place(*expected)
        ));
        lines.push(match blocker {
            Some(blocker) => format!("blocked by {blocker}"),
            None => "nothing is in the way, so the floor or the way that the player moves differs"
                .into(),
        });
    }
    if let Some(goal) = record.goal.as_ref().filter(|_| !record.has_reached_goal) {
        lines.push(format!("it does not reach its goal {goal}"));
    }
    if record.is_cut_short() {
        let count = record.tick_count;
        lines.push(format!(
            "cut short after {end} of {count}. The game paused, reloaded or quit"
        ));
    }
    lines.iter().map(|it| format!("Route: {it}.")).collect()
}

fn guard_lines(record: &Record) -> Vec<String> {
    let mut lines = Vec::new();
    lines.extend(record.peak.as_ref().map(|peak| {
        let (percent, when) = (peak.awareness * 100.0, when(record, peak.tick));
        format!(
            "Guards: the peak awareness was {percent:.0}%, of {} at {when}.",
            peak.guard
        )
    }));
    lines.extend((record.guard_count == 0).then(|| words::NO_GUARDS.to_owned()));
    let is_listed = |it: &&Incident| match it.event {
        Event::Spotted(_) => true,
        _ => it.is_fault && it.event.is_about_sight(),
    };
    let listed: Vec<_> = record.incidents.iter().filter(is_listed).collect();
    lines.extend((listed.iter()).map(|it| format!("Guards: {}.", sentence(record, it))));
    if listed.is_empty() {
        let count = record.guard_count;
        lines.push(format!(
            "Guards: unseen, with {count} looking for the player."
        ));
    }
    lines
}

fn sentence(record: &Record, incident: &Incident) -> String {
    let (when, place) = (when(record, incident.tick), place(incident.place));
    format!("{} at {when}, at {place}", incident.event)
}

fn when(record: &Record, tick: u32) -> String {
    let seconds = f64::from(tick) / f64::from(record.tick_rate);
    format!("tick {tick} ({seconds:.2} s)")
}

/// To the centimetre, since the tolerance is a few of those.
fn place(point: Vec3) -> String {
    words::place_to(point, 2)
}
