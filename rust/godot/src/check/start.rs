//! Starting a route with today's player.
//!
//! A replay's snapshot holds the variables of the abilities' scripts, and the mover's scale. A
//! designer tunes those too, so putting them back would check the player that was recorded.

use glam::{Mat3, Vec3};
use lightfoot_core::bounded::{Bounded, Metres};
use lightfoot_core::format::{self, Kind};
use lightfoot_core::movement::bridge::SavedMover;
use lightfoot_core::replay::Replay;
use lightfoot_core::route::Problem;

use crate::movers::AnyMover;
use crate::support::ToGlam;

/// Two scales that differ by less than this differ by rounding.
const SAME_SCALE: f32 = 1e-4;

/// `replay`, from the recorded place and speed but with the mover's own variables and size.
pub(super) fn with_todays_player(replay: &Replay, mover: &AnyMover) -> Result<Replay, Problem> {
    let (kind, recorded) = start_of(replay)?;
    let now = (mover.capture()).ok_or("the player cannot be saved. The error above says why")?;
    let now: SavedMover = format::decode(kind, &now).map_err(|_| {
        format!("the replay is of a {kind:?}, and the player is not. Record it again")
    })?;
    // A mover that has played on, as in an earlier check, starts its variables afresh.
    let has_played_on = replay.start_tick == 0 && mover.read_motor(|motor| motor.steps) > 0;

    let mut start = recorded.clone();
    for ability in &mut start.abilities {
        let today = now.abilities.iter().find(|it| it.name == ability.name);
        let today = today.filter(|_| !has_played_on);
        ability.variables = today.map_or_else(Vec::new, |it| it.variables.clone());
    }
    let growth = scale(now.basis) / scale(recorded.basis);
    if !growth.abs_diff_eq(Vec3::ONE, SAME_SCALE) {
        start.basis *= Mat3::from_diagonal(growth);
    }
    let mut replay = replay.clone();
    if start != recorded {
        replay.snapshot = format::encode(kind, &start);
    }
    Ok(replay)
}

/// Playback puts the player at the route's start, which would hide a spawn that has moved.
pub(super) fn check_spawn(
    replay: &Replay,
    mover: &AnyMover,
    tolerance: Metres,
) -> Result<(), Problem> {
    let spawn = mover.as_node_3d().get_global_position().glam();
    let distance = spawn.distance(start_of(replay)?.1.global_origin);
    if replay.start_tick == 0 && distance > tolerance.as_f32() {
        return Err(format!(
            "the player spawns {distance:.2} m from the route's start. Record it again"
        ));
    }
    Ok(())
}

fn start_of(replay: &Replay) -> Result<(Kind, SavedMover), Problem> {
    let decode = |kind| Ok((kind, format::decode(kind, &replay.snapshot)?));
    (replay.mover_class().and_then(decode)).map_err(|why| format!("the replay was refused: {why}"))
}

fn scale(basis: Mat3) -> Vec3 {
    [basis.x_axis, basis.y_axis, basis.z_axis]
        .map(Vec3::length)
        .into()
}
