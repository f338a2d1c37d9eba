//! What zones do by themselves.

use glam::Vec3;

use super::athlete::*;
use crate::collision::BodyId;
use crate::movement::abilities::Zone;
use crate::movement::tests::player::*;
use crate::movement::tests::scene::Block;

const EVERYWHERE: ([f32; 3], [f32; 3]) = ([-99.0; 3], [99.0; 3]);

#[test]
fn overlapping_zones_multiply_their_scales_and_add_their_drifts() {
    let mut athlete = Athlete::among([], 60);
    let zone = Zone {
        gravity_scale: 0.5,
        speed_scale: 0.5,
        drift: Vec3::Z,
        ..Zone::default()
    };
    for _ in 0..2 {
        athlete.add_zone(EVERYWHERE.0, EVERYWHERE.1, zone);
    }
    athlete.drop_from([0.0, 9.0, 0.0], Vec3::ZERO);
    athlete.play(RIGHT, 1.0);
    let expected = Vec3::new(5.0 / 4.0, 9.0 - 7.5 / 4.0, 2.0);
    assert_near(athlete.at().distance(expected), 0.0, 1e-3);
    assert_eq!(athlete.player.state.velocity().z, 0.0);
}

#[test]
fn a_thin_spring_turns_back_a_mover_at_any_speed_and_ends_a_dash() {
    for speed in [50.0, 400.0, 0.0] {
        let mut athlete = Athlete::among([], 30);
        let spring = Zone {
            id: BodyId(7),
            launch_velocity: Vec3::Z * 5.0,
            ..Zone::default()
        };
        athlete.add_zone([-9.0, 0.0, -2.55], [9.0, 99.0, -2.5], spring);
        athlete.drop_from([0.0, 50.0, 0.0], Vec3::NEG_Z * speed);
        if speed == 0.0 {
            athlete.press_dash();
        }
        athlete.play(IDLE, 1.0);
        assert_near(athlete.player.state.velocity().z, 5.0, 1e-3);
        assert!(athlete.at().z > 0.0 && athlete.met.contains(&BodyId(7)));
    }
}

#[test]
fn a_wind_that_barely_rises_does_not_hold_a_mover_at_the_rim_of_a_ledge() {
    let mut athlete = Athlete::among([Block::new([-2.0, 0.0, -2.0], [2.0, 3.0, 2.0])], 60);
    athlete.player.world.is_round = false;
    let zone = Zone {
        drift: Vec3::Y * 0.05,
        ..Zone::default()
    };
    athlete.add_zone(EVERYWHERE.0, EVERYWHERE.1, zone);
    athlete.drop_from([0.0, 3.0, 0.0], Vec3::ZERO);
    athlete.play(RIGHT, 1.0);
    assert_near(athlete.at().x, 5.0, 0.1);
}
