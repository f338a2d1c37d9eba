//! Swimming.

use glam::Vec3;

use super::athlete::*;
use crate::movement::abilities::Zone;
use crate::movement::tests::player::*;
use crate::movement::tests::scene::Block;

fn plunge(blocks: impl IntoIterator<Item = Block>, rate: u32) -> Athlete {
    let mut athlete = Athlete::among(blocks, rate);
    let water = Zone {
        water: true,
        ..Zone::default()
    };
    athlete.add_zone([-99.0, 0.0, -99.0], [99.0, 8.0, 99.0], water);
    athlete.drop_from([0.0, 6.79, 0.0], Vec3::new(6.0, -15.0, 0.0));
    athlete
}

#[test]
fn a_plunge_comes_to_rest_at_the_floating_depth_without_bobbing() {
    for rate in RATES {
        let mut athlete = plunge([], rate);
        athlete.play(IDLE, 6.0);
        assert_near(athlete.at().y, 6.8, 1e-3);
        assert!(athlete.player.apex < 6.801);
        assert_near(athlete.player.state.velocity().length(), 0.0, 1e-3);
    }
}

#[test]
fn a_swimmer_swims_dives_and_leaps_clear_of_the_water() {
    let mut athlete = plunge([], 60);
    let mut dive = RIGHT;
    dive.crouch = true;
    athlete.play(dive, 1.3);
    let velocity = athlete.player.state.velocity();
    assert_near(velocity.distance(Vec3::new(2.5, -2.5, 0.0)), 0.0, 0.01);
    athlete.play(HOLD, 5.0);
    assert!(athlete.is(SWIM));
    athlete.step(PRESS);
    athlete.play(HOLD, 1.0);
    assert!(athlete.player.apex > 8.35);
}

#[test]
fn the_rim_of_a_pool_is_caught_and_climbed_in_either_order() {
    for is_reversed in [false, true] {
        let mut athlete = plunge([Block::new([4.0, 0.0, -9.0], [9.0, 8.4, 9.0])], 60);
        athlete.is_reversed = is_reversed;
        athlete.play_until(RIGHT, |it| it.is(LEDGE_GRAB));
        athlete.step(PRESS);
        athlete.play_until(IDLE, Athlete::is_grounded);
        assert_near(athlete.at().y, 8.4, 0.01);
    }
}
