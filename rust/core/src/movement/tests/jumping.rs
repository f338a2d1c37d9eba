//! What a press does, with the default tunings at 60 Hz.

use glam::Vec3;

use super::player::{HOLD, IDLE, PRESS, Player, RIGHT, TICK, assert_near};
use super::scene::{Block, HALF_WIDTH, Scene};
use crate::bounded::Seconds;
use crate::movement::{Event, JumpCount, Miss, Tuning};

/// A player that pressed `ticks` ago, and holds the button.
fn airborne(tuning: Tuning, ticks: usize) -> Player {
    let mut player = Player::on_floor(tuning);
    player.step(PRESS);
    player.repeat(HOLD, ticks - 1);
    player
}

/// A player whose last tick took it off a ledge.
fn off_a_ledge(tuning: Tuning) -> Player {
    let ledge = Block::new([-2.0, -1.0, -2.0], [0.01 - HALF_WIDTH, 0.0, 2.0]);
    let mut player = Player::new(tuning, Scene::of([ledge]), TICK);
    assert!(player.state.is_grounded());
    player.step(RIGHT);
    assert!(!player.state.is_grounded());
    player
}

fn untimed() -> Tuning {
    let mut tuning = Tuning::double_jump_character();
    tuning.air_jump.timed = false;
    tuning
}

/// The jump lasts 2 × 5 / 9.81 s, or 61.2 ticks, of which 0.35 and 0.5 are 21.4 and 30.6.
#[test]
fn window_is_ticks_22_to_30() {
    for ticks in 1..60 {
        let events = airborne(Tuning::double_jump_character(), ticks).step(PRESS);
        let expected = match ticks {
            ..22 => Event::AirJumpMissed(Miss::TooEarly),
            22..=30 => Event::AirJumped,
            _ => Event::AirJumpMissed(Miss::TooLate),
        };
        assert_eq!(events[0], expected, "after {ticks} ticks");
    }
}

#[test]
fn window_includes_ends_that_fall_exactly_on_a_tick() {
    let mut tuning = Tuning::double_jump_character();
    tuning.air_jump.clip_length = Some(Seconds(1.0));
    let open = (1..60).filter(|&ticks| airborne(tuning, ticks).state.can_air_jump(&tuning));
    assert!(open.eq(21..=30));
}

#[test]
fn timed_air_jump_adds_to_the_rise() {
    let mut player = airborne(Tuning::double_jump_character(), 24);
    player.step(PRESS);
    player.fly_to_landing(HOLD);
    let (height, rise) = (5.0 * 0.4 - 9.81 * 0.08, 5.0 - 9.81 * 0.4 + 5.6);
    assert_near(player.apex, height + rise * rise / (2.0 * 9.81), 0.002);
}

#[test]
fn miss_forfeits_the_window_only_if_it_locks_out() {
    for locks_out in [true, false] {
        let mut player = airborne(Tuning::double_jump_character(), 5);
        player.tuning.air_jump.miss_locks_out = locks_out;
        player.step(PRESS);
        player.repeat(HOLD, 19);
        assert_eq!(player.step(PRESS).contains(&Event::AirJumped), !locks_out);
    }
}

#[test]
fn air_jumps_run_out_and_a_launch_restores_them() {
    let mut player = airborne(untimed(), 10);
    player.tuning.air_jump.count = JumpCount(2.0);
    assert_eq!(player.repeat(PRESS, 5), [Event::AirJumped; 2]);
    player.state.launch(Vec3::Y * 3.0, 0.0);
    assert_eq!(player.state.jump_phase(&player.tuning), 0.0);
    assert_eq!(player.repeat(PRESS, 5), [Event::AirJumped; 2]);
}

/// 0.12 s is 7.2 ticks.
#[test]
fn coyote_time_lasts_7_ticks() {
    for ticks in 0..15 {
        let mut player = off_a_ledge(Tuning::variable_jump_body());
        player.repeat(IDLE, ticks);
        let jumped = player.step(PRESS).contains(&Event::Jumped);
        assert_eq!(jumped, ticks <= 7, "after {ticks} ticks");
    }
}

#[test]
fn coyote_time_never_follows_a_jump() {
    assert_eq!(airborne(Tuning::arc_jump_mover(), 2).step(PRESS), []);
}

#[test]
fn press_in_a_plain_fall_is_no_miss() {
    let mut player = off_a_ledge(Tuning::double_jump_character());
    player.repeat(IDLE, 25);
    assert_eq!(player.step(PRESS), []);
}

#[test]
fn buffer_keeps_a_press_for_7_ticks_before_the_landing() {
    let mut tuning = Tuning::double_jump_character();
    tuning.air_jump.count = JumpCount(0.0);
    for early in 1..15 {
        // It lands on its 62nd tick.
        let mut player = airborne(tuning, 62 - early);
        player.step(PRESS);
        player.fly_to_landing(HOLD);
        let jumped = player.step(HOLD).contains(&Event::Jumped);
        assert_eq!(jumped, early <= 7, "{early} ticks early");
    }
}

#[test]
fn predicted_landing_turns_an_air_jump_into_a_ground_jump() {
    let mut player = airborne(untimed(), 58);
    let events = [player.step(PRESS), player.repeat(HOLD, 10)].concat();
    assert!(matches!(events[..], [Event::Landed(_), Event::Jumped]));
}

#[test]
fn air_jump_is_made_after_all_if_the_landing_does_not_come() {
    let mut player = airborne(untimed(), 58);
    assert_eq!(player.step(PRESS), []);
    player.world.blocks.clear();
    assert_eq!(player.repeat(HOLD, 10), [Event::AirJumped]);
}

#[test]
fn holding_jumps_again_only_when_asked_to() {
    for (rejumps, expected) in [(false, 0), (true, 3)] {
        let mut player = airborne(Tuning::arc_jump_mover(), 1);
        player.tuning.jump.hold_to_rejump = rejumps;
        let events = player.repeat(HOLD, 100);
        let jumps = events.iter().filter(|&&event| event == Event::Jumped);
        assert_eq!(jumps.count(), expected);
    }
}

#[test]
fn second_press_proves_a_release_that_no_tick_saw() {
    let events = airborne(Tuning::variable_jump_body(), 2).step(PRESS);
    assert_eq!(events, [Event::JumpCut]);
}

#[test]
fn release_while_falling_changes_nothing() {
    let mut held = airborne(Tuning::variable_jump_body(), 35);
    let mut released = held.clone();
    assert_eq!(released.repeat(IDLE, 10), held.repeat(HOLD, 10));
    assert_eq!(released.position, held.position);
}

#[test]
fn steering_adds_to_a_launch_once_the_lock_is_over() {
    let mut player = Player::on_floor(Tuning::variable_jump_body());
    player.state.launch(Vec3::new(3.0, 10.0, 0.0), 0.25);
    player.repeat(RIGHT, 30);
    assert_near(player.position.x, 3.0 * 0.5 + 5.0 * 0.25, 0.002);
}
