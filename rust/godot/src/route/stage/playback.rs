//! Playing a route as the player, with all of the game running.

use std::collections::BTreeMap;

use glam::Vec3;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::replay::{Frame, Replay, TrackWriter, Turn};
use lightfoot_core::route::{Bounds, Errand, Problem, Rejection, Remedy, Tick};

use super::hazards::{Hazards, areas_near};
use super::load::Load;
use crate::replay::{self, LightfootRecorder, LightfootReplay};
use crate::route::facts::Arrival;
use crate::route::scene::Role;
use crate::route::{task, words};
use crate::support::ToGlam;

/// The level check's own, in metres.
const TOLERANCE: f32 = 0.05;
/// An area is blamed for a break that comes within this many seconds of entering it.
const BLAME_TIME: f32 = 0.5;

struct Playback<'a> {
    load: &'a mut Load,
    hazards: Hazards,
    peak: Option<(f64, String)>,
    /// The path of a guard that was not calm on the last tick.
    disturbed: Option<String>,
    /// The paths of the game's own areas that the player is in, each with the tick at which it entered.
    triggers: BTreeMap<String, u32>,
}

pub(super) async fn prove(
    load: &mut Load,
    track: &[Tick],
    goal: usize,
) -> Result<Result<Arrival, Rejection>, Problem> {
    let (arrival, place) = match (play(load, track).await?, track.last()) {
        (Ok(arrival), Some(last)) => (arrival, last.feet),
        (failure, _) => return Ok(failure),
    };
    let ((goal, errand), mut mover) = (&load.cast.goals[goal], load.cast.mover.clone());
    let rejection = |reason| rejection_at(place, reason);
    if *errand == Errand::Arrive && !goal.holds(mover.feet(), || mover.outline()) {
        return Ok(Err(rejection(
            "its goal was no longer where it ends".into(),
        )));
    }
    // Guards look at the end of a tick.
    task::until_between_frames().await;
    let mut playback = Playback::new(load, arrival.peak);
    if playback.load.is_there() {
        playback.load.lookouts.refresh();
        if let Err(reason) = playback.watch_guards(place) {
            return Ok(Err(rejection(reason)));
        }
    }
    Ok(Ok(Arrival {
        peak: playback.peak,
        ..arrival
    }))
}

/// From the level's first tick. It returns in the mover's turn of the track's last.
pub(super) async fn play(
    load: &mut Load,
    track: &[Tick],
) -> Result<Result<Arrival, Rejection>, Problem> {
    let replay = LightfootReplay::holding(record(load, track)?);
    let recorder = LightfootRecorder::playing(&mut load.anchor, &load.node, &replay);
    recorder.ok_or("a route could not be played. The error above says why")?;
    let mut playback = Playback::new(load, None);
    let mut last = track.first().map_or(Vec3::ZERO, |tick| tick.feet);
    for tick in track {
        let verdict = match playback.load.next_turn().await {
            Ok(()) => playback.check_path(tick),
            Err(why) => Err(format!("{why} at {}", playback.place(last))),
        };
        if let Err(reason) = verdict {
            return Ok(Err(playback.blame(last, reason)));
        } else if let Err(reason) = playback.watch_guards(tick.feet) {
            return Ok(Err(rejection_at(last, reason)));
        }
        last = tick.feet;
    }
    Ok(Ok(Arrival {
        replay,
        peak: playback.peak,
    }))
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
    fn new(load: &'a mut Load, peak: Option<(f64, String)>) -> Self {
        Self {
            load,
            hazards: Hazards::default(),
            peak,
            disturbed: None,
            triggers: BTreeMap::new(),
        }
    }

    fn place(&self, feet: Vec3) -> String {
        words::place(self.load.upright.outward(feet))
    }

    fn check_path(&mut self, tick: &Tick) -> Result<(), String> {
        let (load, at) = (&*self.load, self.place(tick.feet));
        let mut mover = load.cast.mover.clone();
        if load
            .node
            .get_global_position()
            .glam()
            .distance(tick.checkpoint)
            > TOLERANCE
        {
            return Err(match mover.obstacle_at(tick.checkpoint) {
                Some(obstacle) => format!("{} was in the way at {at}", load.path_of(&obstacle)),
                None => format!(
                    "the player left it at {at}, moved by something other than its mover and abilities"
                ),
            });
        }
        self.hazards.update(load);
        let (things, outline) = (&load.things.list, mover.outline());
        let around = Bounds::at(tick.feet).grown(2.0 * mover.measure().0.height);
        if let Some(area) =
            areas_near(things, self.hazards.all(), around).find(|it| outline.is_in(it))
        {
            return Err(format!("it touched {} at {at}", load.path_of(&area)));
        }
        let triggers =
            (0..things.len()).filter(|&id| matches!(things[id].role, Role::Trigger | Role::Zone));
        let inside = areas_near(things, triggers, around).filter(|it| outline.is_in(it));
        let entry = |path: String| {
            let since = self.triggers.get(&path).copied().unwrap_or(load.tick);
            (path, since)
        };
        let recent = self
            .triggers
            .iter()
            .filter(|it| self.is_recent(*it.1))
            .map(|it| it.0.clone());
        self.triggers = inside
            .map(|area| load.path_of(&area))
            .chain(recent)
            .map(entry)
            .collect();
        Ok(())
    }

    fn is_recent(&self, tick: u32) -> bool {
        (self.load.tick - tick) as f32 * self.load.delta.as_f32() <= BLAME_TIME
    }

    /// Adds to `reason` the areas that the player had just entered, or else a guard that had noticed
    /// it. The next search avoids those.
    fn blame(&self, place: Vec3, reason: String) -> Rejection {
        let shared = &self.load.shared;
        let recent = self.triggers.iter().filter(|it| self.is_recent(*it.1));
        let paths: Vec<_> = recent.map(|it| it.0.clone()).collect();
        if !paths.is_empty() {
            let reason = format!("{reason}, just after it entered {}", paths.join(" and "));
            shared.suspects.borrow_mut().extend(paths);
            return rejection_at(place, reason);
        }
        match &self.disturbed {
            Some(guard) if !shared.minds_guards.replace(true) => Rejection {
                place,
                reason: format!("{reason}, after {guard} had noticed the player"),
                remedy: Some(Remedy::StayUnseen),
            },
            _ => rejection_at(place, reason),
        }
    }

    fn watch_guards(&mut self, feet: Vec3) -> Result<(), String> {
        let load = &*self.load;
        if let Some((guard, level)) = load.lookouts.most_aware()
            && level > self.peak.as_ref().map_or(0.0, |it| it.0)
        {
            self.peak = Some((level, load.path_of(&guard)));
        }
        self.disturbed = (load.lookouts.first_disturbed()).map(|guard| load.path_of(&guard));
        match &self.disturbed {
            Some(guard) if load.shared.options.unseen => Err(format!(
                "{guard} was no longer calm with the player at {}",
                self.place(feet)
            )),
            _ => Ok(()),
        }
    }
}

fn rejection_at(place: Vec3, reason: String) -> Rejection {
    Rejection {
        place,
        reason,
        remedy: Some(Remedy::AvoidPlace),
    }
}
