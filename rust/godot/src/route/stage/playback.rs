//! Having the judge play a route, and learning from one that does not hold.

use glam::Vec3;
use lightfoot_core::movement::AbilityInput;
use lightfoot_core::replay::{Frame, Replay, TrackWriter, Turn};
use lightfoot_core::route::{Problem, Rejection, Remedy, Tick, place};

use super::load::Load;
use crate::judge::{Event, Incident, Judge, Options, Run, Verdict};
use crate::replay::{self, LightfootReplay};
use crate::route::facts::Arrival;
use crate::route::task::{self, Moment};

pub(super) async fn prove(
    load: &mut Load,
    track: &[Tick],
    goal: usize,
    options: &Options,
) -> Result<Result<Arrival, Rejection>, Problem> {
    let replay = record(load, track)?;
    let mut judge = Judge::start(Run {
        mover: load.cast.mover.clone(),
        earliest_arrival: replay.track.ticks(),
        replay: replay.clone(),
        goal: Some(load.cast.goals[goal].0.clone()),
        root: Some(load.root().clone()),
        options: Options {
            allow_spotted: !options.unspotted,
            ..options.clone()
        },
    })?;
    for played in 1..=track.len() as u32 {
        let turn = load.next_turn_with(|| judge.end_tick()).await;
        if let Some(fault) = judge.lasting_fault() {
            return Ok(Err(reject(&judge, track, &fault)));
        } else if let Err(why) = turn {
            return Ok(Err(blame(&judge, place_before(track, played), &why)));
        }
    }
    while task::next_moment().await != Moment::TickBegins {}
    judge.end_tick();
    let record = judge.record();
    Ok(match (record.verdict(), judge.lasting_fault()) {
        (Verdict::Passed, _) => Ok(Arrival {
            replay: LightfootReplay::holding(replay),
            peak: record.peak.clone(),
        }),
        (_, Some(fault)) => Err(reject(&judge, track, &fault)),
        (_, None) => Err(Rejection::at(
            place_before(track, u32::MAX),
            "its goal was no longer where it ends".into(),
        )),
    })
}

fn record(load: &Load, track: &[Tick]) -> Result<Replay, Problem> {
    let mut writer = TrackWriter::default();
    for &Tick {
        command,
        checkpoint,
    } in track
    {
        let abilities = load.cast.abilities.iter().enumerate();
        let inputs = abilities.map(|(index, it)| (it.name.clone(), command.ability_input(index)));
        let inputs: Vec<_> = inputs
            .filter(|it| it.1 != AbilityInput::default())
            .collect();
        let frame = Frame {
            input: command.input,
            position: checkpoint,
        };
        let pushed = writer.push_with(frame, &inputs, Turn::default());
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

/// Where the route is as this tick, counted from 1, begins.
fn place_before(track: &[Tick], tick: u32) -> Vec3 {
    let mut before = track.iter().take((tick as usize).max(2) - 1);
    before.next_back().map_or(Vec3::ZERO, |it| it.checkpoint)
}

fn reject(judge: &Judge, track: &[Tick], fault: &Incident) -> Rejection {
    let (at, what) = (place_before(track, fault.tick), fault.event.to_string());
    match fault.event {
        Event::Spotted(_) | Event::Disturbed(_) => Rejection {
            remedy: Some(Remedy::WidenMargins),
            ..Rejection::at(at, format!("{what} at {}", place(at)))
        },
        _ => Rejection {
            is_defeat: matches!(fault.event, Event::Caught(_)),
            ..blame(judge, at, &what)
        },
    }
}

/// If a guard had noticed the player, the next search keeps unseen.
fn blame(judge: &Judge, at: Vec3, what: &str) -> Rejection {
    let reason = format!("{what} at {}", place(at));
    match judge.disturbed_guard() {
        Some(guard) => Rejection {
            remedy: Some(Remedy::StayUnseen),
            ..Rejection::at(
                at,
                format!("{reason}, after {guard} had noticed the player"),
            )
        },
        None => Rejection::at(at, reason),
    }
}
