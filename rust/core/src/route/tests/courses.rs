//! Random courses that by construction can be finished, or cannot.

use std::f32::consts::{PI, TAU};
use std::rc::Rc;

use glam::{Affine3A, Quat, Vec3};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::yard::{HEIGHT, RADIUS, TICK, Yard};
use crate::bounded::Bounded;
use crate::geometry::Bounds;
use crate::movement::tests::random;
use crate::movement::{AirJumpMode, Tuning};
use crate::route::{Findings, Verdict};

/// No jump takes more than this share of the mover's height or range, but for one that takes this.
const MOST: f32 = 0.98;
const TOO_MUCH: f32 = 1.05;
const FERRY_PERIOD: f32 = 16.0;
/// Of the courses that the usual run makes. `--long` makes 200.
const COURSES: usize = 20;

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

/// What comes after the last hop.
#[derive(Debug, Clone, Copy)]
enum Ending {
    Gap,
    Wall,
    /// The goal is in a block that a key takes away.
    Key,
    Ferry,
    /// He has the goal in view, unless he turns away.
    Guard,
}

const ENDINGS: [Ending; 5] = [
    Ending::Gap,
    Ending::Wall,
    Ending::Key,
    Ending::Ferry,
    Ending::Guard,
];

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

/// No leap to a floor at `rise` is longer, for a mover that has `boost` metres a second more.
fn longest(tuning: &Tuning, rise: f32, boost: f32) -> f32 {
    let (height, rise_time) = peak(tuning);
    let pull = tuning.jump.gravity.as_f32() * tuning.jump.fall_gravity_scale.as_f32();
    // The fall takes longest if it is shared evenly between the jumps.
    let falls = 1.0 + tuning.air_jump.count.as_f32();
    let fall_time = (2.0 * falls * (height - rise + hand(tuning)).max(0.0) / pull).sqrt();
    let seconds = rise_time + fall_time + tuning.jump.coyote_time.as_f32() + TICK;
    (tuning.walk.speed.as_f32() + boost) * seconds + 2.0 * RADIUS
}

/// How far below a floor the feet may be, and still get onto it.
fn hand(tuning: &Tuning) -> f32 {
    let terrain = &tuning.terrain;
    terrain.step_height.as_f32().max(RADIUS) + HEIGHT * (1.0 - terrain.air_height_scale.as_f32())
}

fn block(top: Vec3, width: f32) -> Bounds {
    let half = Vec3::new(width, 0.0, width) / 2.0;
    Bounds {
        min: top - half - Vec3::Y,
        max: top + half,
    }
}

/// Adds a platform past the goal that is too far from every other, and returns its top.
fn add_beyond_reach(yard: &mut Yard) -> Vec3 {
    let reach =
        |it: &Bounds| it.max.x + TOO_MUCH * longest(&yard.tuning, yard.goal.y - it.max.y, 0.0);
    let top = yard
        .goal
        .with_x(yard.boxes.iter().map(reach).fold(f32::MIN, f32::max) + 1.5);
    yard.boxes.push(block(top, 3.0));
    top
}

fn end(mut yard: Yard, ending: Ending, is_possible: bool) -> Yard {
    let (goal, edge) = (yard.goal, yard.boxes[yard.boxes.len() - 1].max.x);
    match ending {
        Ending::Gap | Ending::Wall if is_possible => {}
        Ending::Gap => yard.goal = add_beyond_reach(&mut yard),
        Ending::Wall => {
            let highest = yard
                .boxes
                .iter()
                .map(|it| it.max.y)
                .fold(f32::MIN, f32::max);
            let top = highest + TOO_MUCH * (peak(&yard.tuning).0 + hand(&yard.tuning));
            yard.goal = Vec3::new(edge + 1.5, top, goal.z);
            yard.boxes
                .push(block(yard.goal, 3.0).joined(Bounds::at(goal.with_x(edge))));
        }
        Ending::Key => {
            let middle = yard.boxes[yard.boxes.len() / 2 - 1];
            let place = match is_possible {
                true => middle.centre().with_y(middle.max.y),
                false => add_beyond_reach(&mut yard),
            };
            yard.keys
                .push((block(place + Vec3::Y, 0.6), Some(yard.boxes.len())));
            // It has no top to stand on.
            yard.boxes
                .push(block(goal + Vec3::Y, 0.6).joined(Bounds::at(goal + Vec3::Y * 40.0)));
        }
        Ending::Ferry => {
            let travel = add_beyond_reach(&mut yard).x - edge;
            let speed = travel * PI / FERRY_PERIOD;
            let gap = if is_possible {
                0.1
            } else {
                TOO_MUCH * longest(&yard.tuning, 0.0, speed)
            };
            yard.goal.x = edge + 2.1 + travel + gap + 1.5;
            *yard.boxes.last_mut().unwrap() = block(yard.goal, 3.0);
            yard.boxes.insert(0, block(goal.with_x(edge + 1.1), 2.0));
            let share = |seconds: f32| (1.0 - (seconds * TAU / FERRY_PERIOD).cos()) / 2.0;
            yard.ferry = Some(Rc::new(move |seconds| Vec3::X * travel * share(seconds)));
            yard.request.patience = 2.0 * FERRY_PERIOD;
        }
        Ending::Guard => {
            let yaw = move |seconds: f32| {
                if is_possible && seconds % 10.0 > 4.0 {
                    PI
                } else {
                    0.0
                }
            };
            // He is past the goal, and looks back along the course.
            let turn = move |seconds| Quat::from_rotation_y(PI / 2.0 + yaw(seconds));
            let post = goal + Vec3::new(3.0, 1.0, 0.0);
            yard.guard = Some(Rc::new(move |it| {
                Affine3A::from_rotation_translation(turn(it), post)
            }));
            yard.request.unseen = true;
        }
    }
    yard
}

/// Those of the courses whose findings are not `right`, and how many courses there are.
fn wrong_courses(is_possible: bool, right: impl Fn(&Findings<()>) -> bool) -> (Vec<String>, usize) {
    let config = random::config();
    let count = if config.cases > 1000 { 200 } else { COURSES };
    let mut runner = TestRunner::new(config);
    let strategy = (tuning(), prop::collection::vec(hop(), 2..6));
    let endings = ENDINGS.into_iter().cycle().take(count).enumerate();
    let wrong = endings.filter_map(|(index, ending)| {
        let (tuning, hops) = strategy.new_tree(&mut runner).unwrap().current();
        let mut yard = end(course(tuning, &hops), ending, is_possible);
        yard.request.seeks_skips = !is_possible;
        let findings = yard.search().unwrap();
        let (closest, doubts) = (findings.goals[0].closest.0, &findings.doubts);
        (!right(&findings)).then(|| {
            format!("{index}, {ending:?}: got to {closest}, {doubts:?}, {tuning:?}, {hops:?}")
        })
    });
    let wrong: Vec<_> = wrong.collect();
    println!("{} of {count} were right", count - wrong.len());
    (wrong, count)
}

#[test]
fn at_least_99_in_100_possible_courses_are_found() {
    let (missed, count) =
        wrong_courses(true, |it| matches!(it.goals[0].verdict, Verdict::Found(_)));
    assert!(missed.len() * 100 <= count, "{}", missed.join("\n"));
}

#[test]
fn no_impossible_course_is_found_and_at_least_95_in_100_leave_no_doubt() {
    let (doubted, count) = wrong_courses(false, |it| {
        assert!(!matches!(it.goals[0].verdict, Verdict::Found(_)));
        matches!(it.goals[0].verdict, Verdict::NotFound)
            && it.doubts.is_empty()
            && it.limit.is_none()
    });
    assert!(doubted.len() * 20 <= count, "{}", doubted.join("\n"));
}
