//! Catching and climbing ledges.

use glam::Vec3;

use super::athlete::*;
use crate::movement::abilities::AbilityEvent;
use crate::movement::tests::player::*;
use crate::movement::tests::scene::Block;

fn cliff() -> Block {
    Block::new([0.5, 0.0, -2.0], [5.0, 6.0, 2.0])
}

fn hanging(blocks: impl IntoIterator<Item = Block>, rate: u32) -> Athlete {
    let mut athlete = Athlete::among(blocks, rate);
    athlete.drop_from([0.0, 5.0, 0.0], Vec3::ZERO);
    athlete.play(RIGHT, 1.0);
    athlete
}

#[test]
fn a_ledge_is_hung_from_and_climbed_alike_at_every_rate_and_in_either_order() {
    for (rate, is_reversed) in RATES.into_iter().zip([false, true, false, true]) {
        let mut athlete = hanging([cliff()], rate);
        athlete.is_reversed = is_reversed;
        assert_near(athlete.at().y, 6.0 - 1.8, 1e-3);
        athlete.step(towards(Vec3::X, PRESS));
        let time = athlete.play_until(IDLE, |it| !it.is(LEDGE_GRAB));
        assert_near(time, 0.4, 1.5 / rate as f32);
        athlete.play(IDLE, 0.3);
        assert_near(athlete.at().distance(Vec3::new(0.9, 6.0, 0.0)), 0.0, 3e-3);
        assert_eq!(athlete.count(|it| *it == AbilityEvent::Climbed), 1);
        assert_eq!(
            athlete.count(|it| matches!(it, AbilityEvent::WallJumped(_))),
            0
        );
    }
}

#[test]
fn the_fastest_fall_does_not_skip_a_ledge() {
    for start in 0..20 {
        let mut athlete = Athlete::among([cliff()], 30);
        athlete.player.tuning.jump.max_fall_speed.0 = 55.0;
        athlete.drop_from([0.0, 7.0 + start as f32 / 10.0, 0.0], Vec3::NEG_Y * 50.0);
        athlete.statuses[1].enabled = false;
        athlete.play(towards(Vec3::X * 0.4, IDLE), 1.0);
        assert!(athlete.is(LEDGE_GRAB), "from {start}");
    }
}

#[test]
fn a_thin_slab_is_a_ledge_and_a_seam_in_a_wall_is_not() {
    let slab = Block::new([0.5, 5.9, -2.0], [5.0, 6.0, 2.0]);
    assert_near(hanging([slab], 60).at().y, 4.2, 1e-3);
    assert!(!hanging([cliff(), cliff().moved(Vec3::Y * 6.0)], 60).is(LEDGE_GRAB));
}

#[test]
fn a_tap_of_crouch_lets_go_though_the_stick_still_pushes() {
    let mut athlete = hanging([cliff()], 60);
    let mut tap = RIGHT;
    tap.crouch = true;
    athlete.step(tap);
    athlete.play_until(RIGHT, Athlete::is_grounded);
    assert_near(athlete.at().y, 0.0, 0.01);
}
