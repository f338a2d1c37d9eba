//! Recording and playing back.

use std::sync::Arc;

use glam::Vec3;
use lightfoot_core::bounded::{Bounded, Metres};
use lightfoot_core::format::Kind;
use lightfoot_core::replay::{
    Divergence, Frame, MAX_TICKS, Playback, Replay, TrackWriter, Unrecordable,
};
use proptest::prelude::*;

use crate::{config, frames, replay_of};

proptest! {
    #![proptest_config(config(256))]

    #[test]
    fn every_tick_comes_back_bit_for_bit(frames in frames()) {
        let replay = Replay::decode(&replay_of(&frames).encode()).unwrap();
        let back: Vec<Frame> = replay.track.frames().collect();
        // As text, which tells −0 from 0.
        prop_assert_eq!(format!("{back:?}"), format!("{frames:?}"));
        prop_assert_eq!(replay.mover_class(), Ok(Kind::VariableJumpBody));
    }
}

#[test]
fn only_the_first_tick_beyond_the_tolerance_is_reported() {
    let mut playback = Playback::new(Arc::new(replay_of(&[Frame::default(); 5])));
    let tolerance = Metres::new(0.5).unwrap();
    let reports = [0.0, 0.5, 0.75, 0.0, 9.0].map(|x| playback.advance(Vec3::X * x, tolerance));
    let (tick, distance) = (3, 0.75);
    let expected = [None, None, Some(Divergence { tick, distance }), None, None];
    assert_eq!(reports, expected);
    assert_eq!(playback.upcoming(), None);
}

#[test]
fn a_tick_with_nan_is_not_recorded() {
    let mut track = TrackWriter::default();
    let lost = Frame {
        position: Vec3::NAN,
        ..Frame::default()
    };
    assert_eq!(track.push(lost), Err(Unrecordable::BadValue));
    assert_eq!(track.finish().frames().count(), 0);
}

#[test]
fn the_longest_recording_fits_the_size_limit() {
    let mut track = TrackWriter::default();
    for _ in 0..MAX_TICKS {
        track.push(Frame::default()).unwrap();
    }
    assert_eq!(track.push(Frame::default()), Err(Unrecordable::Full));

    let mut busy = Frame::default();
    (busy.input.direction, busy.position) = (Vec3::X, Vec3::Y);
    let tick = replay_of(&[busy]).encode().len() - replay_of(&[]).encode().len();
    let longest = tick * MAX_TICKS as usize + Kind::ArcJumpMover.size_limit() + 64;
    assert!(longest < Kind::LightfootReplay.size_limit());
}
