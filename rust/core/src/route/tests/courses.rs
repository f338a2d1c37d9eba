//! Random courses that can be finished by construction.

use glam::{Quat, Vec3};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::yard::Yard;
use crate::bounded::Bounded;
use crate::geometry::Bounds;
use crate::movement::tests::random;
use crate::movement::{AirJumpMode, Tuning};
use crate::route::Verdict;

/// No jump takes more than this share of the mover's height or range.
const MOST: f32 = 0.9;
/// Of the courses that the usual run makes. `--long` makes 1,000.
const COURSES: u32 = 100;

/// The way to the next platform.
#[derive(Debug, Clone)]
struct Hop {
    /// In radians from +X.
    turn: f32,
    /// As shares of the mover's greatest height, and of its range at that height.
    rise: f32,
    gap: f32,
    size: (f32, f32),
}

fn number<B: Bounded>(value: f64) -> B {
    B::new(value).unwrap()
}

prop_compose! {
    fn tuning()(
        speed in 3.0..9.0, height in 0.8..2.5, gravity in 10.0..45.0, fall_scale in 1.0..2.0,
        ramp in prop_oneof![Just(0.0), 0.05..0.35],
        air_control in prop_oneof![3 => Just(1.0), 1 => 0.0..1.0],
        coyote in prop_oneof![Just(0.0), Just(0.12)],
        air_jump in prop::option::of(0.7..1.1),
    ) -> Tuning {
        let mut tuning = Tuning::variable_jump_body();
        let Tuning { walk, jump, air_jump: air, .. } = &mut tuning;
        (walk.speed, walk.air_control) = (number(speed), number(air_control));
        (walk.acceleration_time, walk.braking_time) = (number(ramp), number(ramp));
        (jump.gravity, jump.fall_gravity_scale) = (number(gravity), number(fall_scale));
        (jump.coyote_time, jump.max_fall_speed) = (number(coyote), number(100.0));
        jump.set_height(height).unwrap();
        if let Some(share) = air_jump {
            (air.count, air.speed) = (number(1.0), number(jump.speed.get() * share));
            (air.timed, air.mode) = (false, AirJumpMode::Set);
        }
        tuning
    }
}

prop_compose! {
    fn hop()(
        turn in -1.2..1.2_f32,
        rise in prop_oneof![3 => -0.6..MOST, 1 => Just(MOST), 1 => Just(0.0)],
        gap in prop_oneof![0.2..MOST, Just(MOST)],
        size in (1.5..4.0_f32, 1.5..4.0_f32),
    ) -> Hop {
        Hop { turn, rise, gap, size }
    }
}

/// With an air jump at the top of the first one: the greatest height, and the seconds to rise there.
fn peak(tuning: &Tuning) -> (f32, f32) {
    let (gravity, air) = (tuning.jump.gravity.as_f32(), &tuning.air_jump);
    let speeds = [
        tuning.jump.speed.as_f32(),
        air.speed.as_f32() * air.count.as_f32(),
    ];
    let height = speeds.iter().map(|it| it * it / (2.0 * gravity)).sum();
    (height, speeds.iter().sum::<f32>() / gravity)
}

fn course(tuning: Tuning, hops: &[Hop]) -> Yard {
    let (speed, (height, rise_time)) = (tuning.walk.speed.as_f32(), peak(&tuning));
    let pull = tuning.jump.gravity.as_f32() * tuning.jump.fall_gravity_scale.as_f32();
    // Room to stop, and to get up to speed again.
    let run_up = speed * tuning.walk.acceleration_time.as_f32() / 2.0;
    let platform = |top: Vec3, (x, z): (f32, f32)| {
        let half = Vec3::new(x + run_up, 0.0, z + run_up) / 2.0;
        Bounds {
            min: top - half - Vec3::Y,
            max: top + half,
        }
    };
    let (mut top, mut boxes) = (Vec3::ZERO, vec![platform(Vec3::ZERO, (3.0, 3.0))]);
    for hop in hops {
        let rise = (hop.rise * height).max(-6.0 - top.y);
        let gap = hop.gap * speed * (rise_time + (2.0 * (height - rise) / pull).sqrt());
        let (last, way) = (
            boxes[boxes.len() - 1],
            Quat::from_rotation_y(hop.turn) * Vec3::X,
        );
        let is_within_gap = |&top: &Vec3| {
            let next = platform(top, hop.size);
            let apart = (next.min - last.max)
                .max(last.min - next.max)
                .max(Vec3::ZERO);
            apart.with_y(0.0).length() <= gap
        };
        let tops = (0..).map(|it| top + Vec3::Y * rise + way * it as f32 * 0.01);
        top = tops.take_while(is_within_gap).last().unwrap();
        boxes.push(platform(top, hop.size));
    }
    Yard::new(tuning, boxes, top)
}

#[test]
fn at_least_99_in_100_possible_courses_are_found() {
    let config = random::config();
    let count = if config.cases > 1000 { 1000 } else { COURSES };
    let mut runner = TestRunner::new(config);
    let strategy = (tuning(), prop::collection::vec(hop(), 2..6));
    let mut missed = Vec::new();
    for index in 0..count {
        let (tuning, hops) = strategy.new_tree(&mut runner).unwrap().current();
        let result = course(tuning, &hops).result();
        if !matches!(result.verdict, Verdict::Found(_)) {
            missed.push(format!(
                "{index}: stopped at {}, {tuning:?}, {hops:?}",
                result.closest.0
            ));
        }
    }
    println!("{} of {count} were found", count - missed.len() as u32);
    assert!(missed.len() as u32 * 100 <= count, "{}", missed.join("\n"));
}
