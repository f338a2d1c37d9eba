//! Having the judge play a route, and learning from one that does not hold.

use std::collections::BTreeMap;

use glam::Vec3;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::replay::{Frame, Replay, TrackWriter, Turn};
use lightfoot_core::route::{Bounds, Errand, Problem, Rejection, Remedy, Tick};

use super::hazards::areas_near;
use super::load::Load;
use crate::judge::{Event, Goal, Incident, Judge, Options, Run, Verdict, words};
use crate::replay::{self, LightfootReplay};
use crate::route::facts::Arrival;
use crate::route::scene::Role;
use crate::route::task::{self, Moment};

/// An area is blamed for a break that comes within this many seconds of entering it.
const BLAME_TIME: f32 = 0.5;

struct Playback<'a> {
    load: &'a mut Load,
    track: &'a [Tick],
    judge: Judge,
    /// The paths of the game's own areas that the player is in, each with the tick at which it entered.
    triggers: BTreeMap<String, u32>,
}

pub(super) async fn prove(
    load: &mut Load,
    track: &[Tick],
    goal: usize,
) -> Result<Result<Arrival, Rejection>, Problem> {
    let (goal, errand) = load.cast.goals[goal].clone();
    let replay = record(load, track)?;
    let goal = (errand == Errand::Arrive).then_some(goal);
    let mut playback = Playback::start(load, track, replay.clone(), goal)?;
    if let Err(rejection) = playback.play().await {
        return Ok(Err(rejection));
    }
    while task::next_moment().await != Moment::TickBegins {}
    playback.judge.end_tick();
    let record = playback.judge.record();
    Ok(match (record.verdict(), playback.judge.lasting_fault()) {
        (Verdict::Passed, _) => Ok(Arrival {
            replay: LightfootReplay::holding(replay),
            peak: record.peak.clone(),
        }),
        (_, Some(fault)) => Err(playback.reject(&fault)),
        (_, None) => Err(avoiding(
            playback.feet_before(u32::MAX),
            "its goal was no longer where it ends".into(),
        )),
    })
}

/// From the level's first tick. It returns in the mover's turn of the track's last.
pub(super) async fn lead_in(
    load: &mut Load,
    track: &[Tick],
) -> Result<Result<(), Rejection>, Problem> {
    let replay = record(load, track)?;
    Ok(Playback::start(load, track, replay, None)?.play().await)
}

fn record(load: &Load, track: &[Tick]) -> Result<Replay, Problem> {
    let mut writer = TrackWriter::default();
    for &Tick {
        mut command,
        checkpoint,
        ..
    } in track
    {
        command.input.direction = load.upright.outward(command.input.direction);
        let named = |(index, _)| {
            Some((
                load.cast.abilities.get::<usize>(index)?.name.clone(),
                command.ability_input(index),
            ))
        };
        let frame = Frame {
            input: command.input,
            position: checkpoint,
        };
        let pushed = writer.push_with(
            frame,
            command.ability.and_then(named).as_slice(),
            Turn::default(),
        );
        pushed.map_err(|why| format!("a route could not be stored: {why}"))?;
    }
    Ok(Replay {
        tick_rate: replay::tick_rate(),
        start_tick: 0,
        snapshot: (load.cast.mover.capture())
            .ok_or("the mover could not be saved. The error above says why")?,
        track: writer.finish(),
    })
}

impl<'a> Playback<'a> {
    fn start(
        load: &'a mut Load,
        track: &'a [Tick],
        replay: Replay,
        goal: Option<Goal>,
    ) -> Result<Self, Problem> {
        let judge = Judge::start(Run {
            mover: load.cast.mover.clone(),
            earliest_arrival: replay.track.ticks(),
            replay,
            goal,
            root: Some(load.root().clone()),
            options: Options {
                allow_spotted: true,
                ..load.shared.options.clone()
            },
        })?;
        Ok(Self {
            load,
            track,
            judge,
            triggers: BTreeMap::new(),
        })
    }

    async fn play(&mut self) -> Result<(), Rejection> {
        for (played, tick) in (0..).zip(self.track) {
            let turn = self.load.next_turn_with(|| self.judge.end_tick()).await;
            if let Some(fault) = self.judge.lasting_fault() {
                return Err(self.reject(&fault));
            } else if let Err(why) = turn {
                let feet = self.feet_before(played + 1);
                return Err(self.blame(feet, format!("{why} at {}", self.place(feet))));
            }
            self.note_triggers(tick.feet);
        }
        Ok(())
    }

    /// Where the route is as this tick, counted from 1, begins.
    fn feet_before(&self, tick: u32) -> Vec3 {
        let mut before = self.track.iter().take((tick as usize).max(2) - 1);
        before.next_back().map_or(Vec3::ZERO, |it| it.feet)
    }

    fn place(&self, feet: Vec3) -> String {
        words::place(self.load.upright.outward(feet))
    }

    fn note_triggers(&mut self, feet: Vec3) {
        let (load, mut mover) = (&*self.load, self.load.cast.mover.clone());
        let (things, outline) = (&load.things.list, mover.outline());
        let around = Bounds::at(feet).grown(2.0 * mover.measure().0.height);
        let triggers =
            (0..things.len()).filter(|&id| matches!(things[id].role, Role::Trigger | Role::Zone));
        let inside = areas_near(things, triggers, around).filter(|it| outline.is_in(it));
        let entry = |path: String| {
            let since = self.triggers.get(&path).copied().unwrap_or(load.tick);
            (path, since)
        };
        let paths = inside.map(|area| load.path_of(&area));
        self.triggers = paths.chain(self.recent_triggers()).map(entry).collect();
    }

    fn recent_triggers(&self) -> Vec<String> {
        let is_recent =
            |tick| (self.load.tick - tick) as f32 * self.load.delta.as_f32() <= BLAME_TIME;
        let recent = self.triggers.iter().filter(|it| is_recent(*it.1));
        recent.map(|it| it.0.clone()).collect()
    }

    fn reject(&self, fault: &Incident) -> Rejection {
        let feet = self.feet_before(fault.tick);
        let reason = format!("{} at {}", fault.event, self.place(feet));
        match fault.event {
            Event::Spotted(_) | Event::Disturbed(_) => avoiding(feet, reason),
            Event::Caught(_) => Rejection {
                is_defeat: true,
                ..self.blame_guard(feet, reason)
            },
            _ => self.blame(feet, reason),
        }
    }

    /// Adds to `reason` the areas that the player had just entered, which the next search avoids.
    fn blame(&self, place: Vec3, reason: String) -> Rejection {
        let paths = self.recent_triggers();
        if paths.is_empty() {
            return self.blame_guard(place, reason);
        }
        let reason = format!("{reason}, just after it entered {}", paths.join(" and "));
        self.load.shared.suspects.borrow_mut().extend(paths);
        avoiding(place, reason)
    }

    /// If a guard had noticed the player, the next search keeps unseen.
    fn blame_guard(&self, place: Vec3, reason: String) -> Rejection {
        match self.judge.disturbed_guard() {
            Some(guard) if !self.load.shared.minds_guards.replace(true) => Rejection {
                remedy: Some(Remedy::StayUnseen),
                ..avoiding(
                    place,
                    format!("{reason}, after {guard} had noticed the player"),
                )
            },
            _ => avoiding(place, reason),
        }
    }
}

fn avoiding(place: Vec3, reason: String) -> Rejection {
    Rejection {
        place,
        reason,
        remedy: Some(Remedy::AvoidPlace),
        is_defeat: false,
    }
}
