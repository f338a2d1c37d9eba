//! What has to hold before a recording or a playback starts, and making the mover ready for it.

use std::sync::Arc;

use godot::global::Error;
use lightfoot_core::bounded;
use lightfoot_core::replay::{Playback, Replay};

use super::session::{Mode, tick_rate};
use crate::movers::AnyMover;
use crate::support::{Field, in_editor};

pub(super) const NO_MOVER: &str = "has no mover. Set `mover` to a DoubleJumpCharacter, a \
     VariableJumpBody or an ArcJumpMover, or make the recorder a child of one";

/// What a recorder does from the scene's first tick.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Autostart {
    #[default]
    Off = 0,
    Record = 1,
    Play = 2,
}

impl Field<i64> for Autostart {
    fn read(&self) -> i64 {
        *self as i64
    }

    fn write(&mut self, value: i64) -> Result<(), String> {
        let choices = [Self::Off, Self::Record, Self::Play];
        bounded::check(value as f64, 0.0, (choices.len() - 1) as f64)
            .map_err(|why| why.to_string())?;
        *self = choices[value as usize];
        Ok(())
    }
}

/// An error's code, and its text after the method's name. None if the mover has said why.
pub(super) struct Failure(pub Error, pub Option<String>);

fn unconfigured(why: &str) -> Failure {
    Failure(Error::ERR_UNCONFIGURED, Some(why.to_owned()))
}

pub(super) fn usable(mover: Option<AnyMover>) -> Result<AnyMover, Failure> {
    let mover = mover.ok_or_else(|| unconfigured(NO_MOVER))?;
    if in_editor() || !mover.as_node_3d().is_inside_tree() {
        return Err(unconfigured(
            "needs the mover to be in a running game's scene tree. Add it there first",
        ));
    }
    Ok(mover)
}

pub(super) fn recording(mover: &AnyMover) -> Result<Mode, Failure> {
    let head = Replay {
        tick_rate: tick_rate(),
        start_tick: mover.read_motor(|motor| motor.steps),
        snapshot: mover
            .capture()
            .ok_or(Failure(Error::ERR_INVALID_DATA, None))?,
        track: Default::default(),
    };
    Ok(Mode::recording(head))
}

/// Puts the mover where `replay` began, which may run its script.
pub(super) fn playback(
    mover: &mut AnyMover,
    replay: Option<Arc<Replay>>,
) -> Result<Playback, Failure> {
    let replay =
        replay.ok_or_else(|| unconfigured("has nothing to play. Set `replay`, or record first"))?;
    if replay.tick_rate != tick_rate() {
        let why = format!(
            "has a replay of {0} ticks a second, and the game runs at {1}. Set \
             Engine.physics_ticks_per_second to {0}, or record it again",
            replay.tick_rate,
            tick_rate()
        );
        return Err(Failure(Error::ERR_INVALID_DATA, Some(why)));
    }
    if mover.read_motor(|motor| motor.observers.feed().is_some()) {
        let why = "cannot drive a mover that another recorder is playing. Stop that one first";
        return Err(Failure(Error::ERR_BUSY, Some(why.into())));
    }
    let playback = Playback::new(replay);
    let restored = mover.restore(playback.snapshot());
    if restored != Error::OK {
        return Err(Failure(restored, None));
    }
    // Or the recorded player's stick would stay held once playback ends.
    mover.with_motor(|motor| motor.release_input());
    Ok(playback)
}
