//! States, clips and easing.

use glam::Vec3;

use super::player::*;
use crate::bounded::Seconds;
use crate::movement::display::{Activity, Easing, Jolts, Reading, Timeline, find_clip};
use crate::movement::{Input, Tuning};

#[test]
fn a_clip_is_found_by_its_exact_name_first_and_then_in_any_spelling() {
    let clips = [
        "Armature|Air Jump",
        "WALK",
        "moves/walk",
        "walk",
        "sidewalk",
    ]
    .map(String::from);
    let find = |wanted| find_clip(wanted, &clips).map(String::as_str);
    assert_eq!(find("walk"), Some("walk"));
    assert_eq!(find("moves/walk"), Some("moves/walk"));
    assert_eq!(find("air_jump"), Some("Armature|Air Jump"));
    assert_eq!(find("jump"), None);
}

#[test]
fn a_jump_starts_its_clip_once_however_it_is_rewound_and_the_next_does_too() {
    let (mut player, mut timeline) = (
        Player::on_floor(Tuning::variable_jump_body()),
        Timeline::default(),
    );
    let mut show = |player: &Player, input: &Input| {
        let reading = Reading::of(&player.state, &player.tuning, input);
        let (cue, has_jumped) = timeline.advance(reading, TICK, 0.0);
        (cue.activity, has_jumped)
    };
    player.step(PRESS);
    assert_eq!(show(&player, &HOLD), (Activity::Jump, true));
    player.repeat(HOLD, 24);
    let before_the_top = player.clone();
    player.repeat(HOLD, 6);
    assert_eq!(show(&player, &HOLD), (Activity::Fall, false));
    assert_eq!(show(&before_the_top, &HOLD), (Activity::Jump, false));
    assert_eq!(show(&player, &HOLD), (Activity::Fall, false));
    player.fly_to_landing(HOLD);
    player.step(PRESS);
    assert_eq!(show(&player, &HOLD), (Activity::Jump, true));
}

#[test]
fn snapshots_of_steady_motion_are_not_eased_at_any_rate_and_a_correction_is() {
    for ticks_apart in [1, 2, 5] {
        let mut player = Player::on_floor(Tuning::variable_jump_body());
        let (mut easing, mut jolts, mut shown) =
            (Easing::default(), Jolts::default(), player.clone());
        for tick in 0..=60 {
            player.step(RIGHT);
            if tick == 60 {
                assert!(easing.offset().length() < 1e-4, "{}", easing.offset());
                player.position.z += 0.5;
            }
            if tick % ticks_apart == 0 {
                shown = player.clone();
            }
            jolts.note_restore();
            easing.follow(f64::from(tick) * TICK, shown.position, &shown.state, jolts);
        }
        assert!(easing.offset().distance(Vec3::Z * -0.5) < 1e-4);
        easing.catch_up(0.08, Seconds(0.08));
        assert_near(easing.offset().z, -0.5 / std::f32::consts::E, 1e-4);
    }
}
