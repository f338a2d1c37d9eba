//! The moments of a replay that are worth pointing out.

use std::sync::Arc;

use glam::Vec3;

use super::playback::Playback;
use super::recording::Replay;
use crate::bounded::{Bounded, Metres};

/// Letting go of the stick for fewer seconds than this is no wait.
const SHORTEST_WAIT: f32 = 0.3;

#[derive(Debug, Clone, PartialEq)]
pub enum Landmark {
    Jump,
    /// Of the ability with this name.
    Press(String),
    /// For this many seconds.
    Wait(f32),
}

/// Each with the position at which it began.
pub fn landmarks(replay: &Arc<Replay>) -> Vec<(Landmark, Vec3)> {
    let (mut playback, mut found) = (Playback::new(replay.clone()), Vec::new());
    let (mut last, mut pause) = (None, None::<(Vec3, u32)>);
    while let Some(frame) = playback.upcoming() {
        let (input, start) = (frame.input, last.unwrap_or(frame.position));
        if input.direction == Vec3::ZERO && !input.jump_held {
            pause.get_or_insert((start, 0)).1 += 1;
        } else if let Some((place, ticks)) = pause.take() {
            let seconds = ticks as f32 / replay.tick_rate as f32;
            found.extend((seconds >= SHORTEST_WAIT).then_some((Landmark::Wait(seconds), place)));
        }
        found.extend(input.jump_pressed.then_some((Landmark::Jump, start)));
        let pressed = playback.upcoming_abilities().filter(|it| it.1.pressed);
        found.extend(pressed.map(|(name, _)| (Landmark::Press(name.into()), start)));
        playback.advance(frame.position, Metres(Metres::MAX));
        last = Some(frame.position);
    }
    found
}
