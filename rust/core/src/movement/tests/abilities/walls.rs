//! Wall slides and wall jumps.

use glam::Vec3;

use super::athlete::*;
use crate::movement::abilities::AbilityEvent;
use crate::movement::tests::player::*;
use crate::movement::tests::scene::Block;

fn at_a_wall(rate: u32) -> Athlete {
    let mut athlete = Athlete::among([Block::new([0.5, 0.0, -9.0], [2.0, 40.0, 9.0])], rate);
    athlete.drop_from([0.0, 20.0, 0.0], Vec3::ZERO);
    athlete.play(RIGHT, 0.5);
    athlete
}

fn wall_jumps(athlete: &Athlete) -> usize {
    athlete.count(|event| matches!(event, AbilityEvent::WallJumped(_)))
}

#[test]
fn pushing_into_a_wall_limits_the_fall() {
    let mut athlete = at_a_wall(60);
    assert_near(athlete.player.state.velocity().y, -2.0, 1e-4);
    athlete.play(IDLE, 0.2);
    assert_near(athlete.player.state.velocity().y, -5.0, 1e-3);
}

#[test]
fn a_wall_jump_is_as_high_and_as_far_at_every_rate() {
    for rate in RATES {
        let mut athlete = at_a_wall(rate);
        let start = athlete.at();
        athlete.step(PRESS);
        athlete.play(HOLD, 0.4 - athlete.player.delta);
        let expected = Vec3::new(-4.0 * 0.4, 7.0 * 0.4 - 7.5 * 0.16, 0.0);
        assert_near(athlete.at().distance(start + expected), 0.0, 2e-3);
    }
}

#[test]
fn a_wall_can_be_jumped_from_for_the_coyote_time_after_leaving_it() {
    for (away, jumps) in [(0.1, 1), (0.25, 0)] {
        let mut athlete = at_a_wall(60);
        athlete.play(towards(Vec3::NEG_X, IDLE), away);
        athlete.step(PRESS);
        assert_eq!(wall_jumps(&athlete), jumps);
    }
}
