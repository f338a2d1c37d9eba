//! Ladders.

use glam::Vec3;

use super::athlete::*;
use crate::movement::abilities::Zone;
use crate::movement::tests::player::*;
use crate::movement::tests::scene::Block;

/// Up a wall 4 m high.
fn at_a_ladder(top: f32, rate: u32) -> Athlete {
    let mut athlete = Athlete::among([Block::new([1.0, 0.0, -2.0], [9.0, 4.0, 2.0])], rate);
    let ladder = Zone {
        climbable: true,
        forward: Vec3::X,
        ..Zone::default()
    };
    athlete.add_zone([0.85, 0.0, -0.4], [1.0, top, 0.4], ladder);
    athlete
}

#[test]
fn a_ladder_leads_up_and_down_whether_it_ends_below_at_or_above_the_floor() {
    for (top, rate) in [3.99, 4.0, 5.0]
        .into_iter()
        .flat_map(|top| RATES.map(|it| (top, it)))
    {
        let mut athlete = at_a_ladder(top, rate);
        athlete.play_until(RIGHT, |it| it.is(CLIMB));
        let start = athlete.at().y;
        athlete.play(RIGHT, 1.0);
        assert_near(athlete.at().y - start, 2.0, 1e-3);
        athlete.play_until(RIGHT, |it| it.at().x > 2.0);
        assert!(athlete.is_grounded());
        assert_near(athlete.at().y, 4.0, 0.01);

        let back = towards(Vec3::NEG_X, IDLE);
        athlete.play_until(back, |it| it.at().y < 1.0);
        assert!(athlete.is(CLIMB), "{top} m at {rate} Hz");
        athlete.play_until(back, |it| !it.is(CLIMB));
        assert!(athlete.is_grounded());
    }
}

#[test]
fn a_climber_stays_put_with_no_stick_and_jumps_away() {
    let mut athlete = at_a_ladder(4.0, 60);
    athlete.play(RIGHT, 1.0);
    let held = athlete.at();
    athlete.play(IDLE, 1.0);
    assert_near(athlete.at().distance(held), 0.0, 1e-3);
    athlete.step(PRESS);
    athlete.play_until(IDLE, Athlete::is_grounded);
    assert!(athlete.at().x < held.x - 1.0);
}
