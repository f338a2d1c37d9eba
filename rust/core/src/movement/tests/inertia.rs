//! Steering that keeps momentum, against the plain rule in very small steps.

use glam::{DVec3, Vec3};
use proptest::prelude::*;

use super::random::config;
use crate::movement::inertia::steer;
use crate::movement::plan::Rates;

const RATES: Rates = Rates {
    acceleration: 7.0,
    braking: 3.0,
};
const WALK: f32 = 5.0;

fn by_small_steps(velocity: Vec3, stick: Vec3, time: f32) -> (Vec3, Vec3) {
    const STEPS: u32 = 20_000;
    let (stick, step) = (stick.as_dvec3(), f64::from(time) / f64::from(STEPS));
    let (mut velocity, mut way) = (velocity.as_dvec3(), DVec3::ZERO);
    for _ in 0..STEPS {
        let limit = velocity.length().max(f64::from(WALK) * stick.length());
        velocity = match stick {
            DVec3::ZERO => velocity.move_towards(DVec3::ZERO, f64::from(RATES.braking) * step),
            _ => (velocity + stick * f64::from(RATES.acceleration) * step).clamp_length_max(limit),
        };
        way += velocity * step;
    }
    (velocity.as_vec3(), way.as_vec3())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..config() })]

    #[test]
    fn any_number_of_ticks_gives_the_path_of_the_plain_rule(
        speed in prop_oneof![Just(0.0), Just(WALK), 0.0f32..20.0],
        angle in prop_oneof![Just(0.0), Just(std::f32::consts::PI), 0.0..std::f32::consts::TAU],
        tilt in prop_oneof![Just(0.0), Just(1.0), 0.1f32..1.0],
        ticks in 1..240,
    ) {
        let (start, stick) = (Vec3::X * speed, Vec3::X.rotate_y(angle) * tilt);
        let (mut velocity, mut way) = (start, Vec3::ZERO);
        for _ in 0..ticks {
            let (after, covered) = steer(velocity, stick, WALK, RATES, 2.0 / ticks as f32);
            prop_assert!(after.length() <= velocity.length().max(WALK) + 1e-4);
            (velocity, way) = (after, way + covered);
        }
        let expected = by_small_steps(start, stick, 2.0);
        prop_assert!(velocity.distance(expected.0) < 0.005, "{velocity} {expected:?}");
        prop_assert!(way.distance(expected.1) < 0.005, "{way} {expected:?}");
    }
}
