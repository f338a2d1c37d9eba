//! Seeded properties of the guards' rules.

mod minds;
mod sharing;
mod views;

use glam::Vec3;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::stealth::Tuning;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn config() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Mostly an everyday value up to `usual`, but often one of the type's limits.
fn number<B: Bounded + std::fmt::Debug>(usual: f64) -> impl Strategy<Value = B> {
    prop_oneof![1 => Just(B::MIN), 1 => Just(B::MAX), 6 => B::MIN..=usual]
        .prop_map(|value| B::new(value).unwrap())
}

fn place(extent: f32) -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-extent..extent).prop_map(Vec3::from)
}

prop_compose! {
    fn tuning()(
        view in (number(20.0), number(360.0), number(180.0), number(360.0), number(1.0)),
        reach in (number(3.0), number(3.0), number(1.0)),
        meter in (number(0.5), number(3.0), number(1.0)),
        temper in (number(3.0), number(1.0), number(1.0), number(0.5)),
    ) -> Tuning {
        let mut t = Tuning::default();
        (t.view_distance, t.view_angle, t.vertical_angle, t.peripheral_angle, t.peripheral_rate) = view;
        (t.near_sense_radius, t.lose_distance_scale, t.min_light_level) = reach;
        (t.time_to_spot_player, t.drain_rate, t.lose_threshold) = meter;
        (t.hearing_scale, t.wall_muffling, t.suspicion_threshold, t.search_time) = temper;
        t
    }
}
