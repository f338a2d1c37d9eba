//! Dashes.

use glam::Vec3;

use super::athlete::*;
use crate::movement::tests::player::*;
use crate::movement::{Event, Tuning};

#[test]
fn a_dash_covers_its_distance_in_its_time_at_every_rate() {
    for (rate, height) in [30, 47, 60, 240]
        .into_iter()
        .flat_map(|it| [(it, 0.001), (it, 9.0)])
    {
        let mut athlete = Athlete::among([], rate);
        athlete.drop_from([0.0, height, 0.0], Vec3::ZERO);
        athlete.press_dash();
        let time = athlete.play_until(IDLE, |it| !it.is(DASH));
        assert_near(time, 0.2, 1.0 / rate as f32);
        assert_near(athlete.at().y, height, 1e-3);
        athlete.play(IDLE, 0.5);
        assert_near(athlete.at().z, -3.0, 1e-3);
    }
}

#[test]
fn a_dash_that_is_disabled_half_way_leaves_no_more_than_a_walk() {
    let mut athlete = Athlete::among([], 60);
    athlete.drop_from([0.0, 9.0, 0.0], Vec3::ZERO);
    athlete.press_dash();
    athlete.play(RIGHT, 0.1);
    athlete.statuses[DASH].enabled = false;
    athlete.play(RIGHT, 0.1);
    assert_near(athlete.player.state.velocity().x, 5.0, 1e-3);
}

#[test]
fn a_dash_waits_for_its_cooldown() {
    let mut athlete = Athlete::among([], 60);
    for (wait, distance) in [(0.6, 3.0), (0.2, 3.0), (0.3, 6.0)] {
        athlete.press_dash();
        athlete.play(IDLE, wait);
        assert_near(-athlete.at().z, distance, 1e-3);
    }
}

#[test]
fn an_air_dash_does_not_use_up_the_window_of_a_timed_air_jump() {
    let mut athlete = Athlete::new(Tuning::double_jump_character(), [], 60);
    athlete.step(PRESS);
    athlete.play(HOLD, 0.4);
    athlete.press_dash();
    athlete.play(HOLD, 0.2);
    athlete.step(PRESS);
    assert!(athlete.events.contains(&Event::AirJumped));
}

#[test]
fn a_jump_pressed_just_before_a_dash_ends_is_made_and_an_older_one_is_not() {
    for (pressed_at, jumps) in [(0.15, true), (0.02, false)] {
        let mut athlete = Athlete::among([], 60);
        athlete.press_dash();
        athlete.play(IDLE, pressed_at);
        athlete.step(PRESS);
        athlete.play(HOLD, 0.4);
        assert_eq!(athlete.events.contains(&Event::Jumped), jumps);
    }
}
