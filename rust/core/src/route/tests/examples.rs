//! Expected verdicts come from the mover's figures. VariableJumpBody walks at 5 m/s, and jumps
//! 49/30 m high in 14/15 s.

use std::rc::Rc;

use glam::Vec3;

use super::yard::{RADIUS, TICK, Yard, flat_soled, slab};
use crate::bounded::{Bounded, Seconds};
use crate::movement::{AirJumpMode, Tuning};
use crate::route::{Limit, Moment, Proof, Reason, Tick, Verdict};

const SPEED: f32 = 5.0;
const JUMP_HEIGHT: f32 = 49.0 / 30.0;
const RANGE: f32 = SPEED * 14.0 / 15.0;
const EDGE: f32 = 5.0;

fn plain() -> Tuning {
    let mut tuning = Tuning::variable_jump_body();
    tuning.jump.coyote_time = Seconds::new(0.0).unwrap();
    tuning
}

/// The far side begins `width` past [`EDGE`], with its top at `height`.
fn gap(width: f32, height: f32) -> Yard {
    let far = EDGE + width;
    let boxes = [
        slab([-1.0, -9.0, -1.5], [EDGE, 0.0, 1.5]),
        slab([far, -9.0, -1.5], [far + 8.0, height, 1.5]),
    ];
    Yard {
        collider: flat_soled(),
        ..Yard::new(plain(), boxes, Vec3::new(far + 7.0, height, 0.0))
    }
}

fn proof(yard: &Yard) -> Proof<()> {
    match yard.result().verdict {
        Verdict::Found(proof) => proof,
        _ => panic!("no route was found"),
    }
}

fn jumps(proof: &Proof<()>) -> usize {
    proof
        .track
        .iter()
        .filter(|it| it.command.input.jump_pressed)
        .count()
}

#[test]
fn open_floor_is_crossed_in_a_straight_line() {
    let goal = Vec3::new(17.0, 0.0, 7.0);
    let route = proof(&Yard::new(
        plain(),
        [slab([-5.0, -1.0, -5.0], [20.0, 0.0, 20.0])],
        goal,
    ));
    assert_eq!((jumps(&route), route.tightest), (0, None));
    assert!(route.track.len() as f32 * TICK < goal.length() / SPEED + 0.05);
}

#[test]
fn gap_is_crossed_only_within_the_longest_jump() {
    // The collider can overhang both rims.
    let longest = RANGE + 2.0 * RADIUS;
    assert_eq!(jumps(&proof(&gap(0.9 * longest, 0.0))), 1);
    let result = gap(1.1 * longest, 0.0).result();
    assert!(matches!(result.verdict, Verdict::NotFound));
    assert!(
        (result.closest.0.x - EDGE).abs() <= RADIUS,
        "{}",
        result.closest.0
    );
}

#[test]
fn gap_that_is_only_just_too_wide_is_a_doubt() {
    let verdicts = (0..24).map(|it| {
        let mut yard = gap((RANGE + 2.0 * RADIUS) * (0.97 + 0.005 * it as f32), 0.0);
        yard.request.seeks_skips = true;
        let findings = yard.search().unwrap();
        let is_found = matches!(findings.goals[0].verdict, Verdict::Found(_));
        (is_found, findings.doubts.first().map(|it| it.reason))
    });
    let mut verdicts: Vec<_> = verdicts.collect();
    verdicts.dedup();
    assert_eq!(
        verdicts,
        [
            (true, None),
            (false, Some(Reason::NearlyReached)),
            (false, None)
        ]
    );
}

#[test]
fn flight_bends_round_two_walls() {
    let mut yard = gap(5.0, -6.0);
    yard.collider = Yard::new(plain(), [], Vec3::ZERO).collider;
    yard.boxes[0] = slab([-1.0, -9.0, -0.3], [EDGE, 0.0, 0.3]);
    yard.boxes.extend([
        slab([EDGE + 1.2, -20.0, -30.0], [EDGE + 1.3, 20.0, 0.4]),
        slab([EDGE + 3.0, -20.0, 0.1], [EDGE + 3.1, 20.0, 30.0]),
    ]);
    yard.tuning.jump.gravity = Bounded::new(10.0).unwrap();
    yard.tuning.jump.set_height(2.0).unwrap();
    proof(&yard);
}

#[test]
fn tower_is_climbed_by_six_air_jumps() {
    let mut yard = gap(0.0, 6.5 * JUMP_HEIGHT);
    let air = &mut yard.tuning.air_jump;
    (air.count, air.speed, air.timed) = (Bounded::new(6.0).unwrap(), plain().jump.speed, false);
    air.mode = AirJumpMode::Set;
    assert_eq!(jumps(&proof(&yard)), 7);
}

#[test]
fn coyote_time_lengthens_the_longest_jump() {
    let mut yard = gap(RANGE + 2.0 * RADIUS + 0.25, 0.0);
    assert!(matches!(yard.result().verdict, Verdict::NotFound));
    yard.tuning = Tuning::variable_jump_body();
    proof(&yard);
}

#[test]
fn wall_is_climbed_only_within_the_jump_and_a_step() {
    assert_eq!(jumps(&proof(&gap(0.0, 0.9 * JUMP_HEIGHT))), 1);
    let too_high = 1.1 * (JUMP_HEIGHT + RADIUS);
    assert!(matches!(
        gap(0.0, too_high).result().verdict,
        Verdict::NotFound
    ));
}

#[test]
fn window_grows_by_the_time_that_a_narrower_gap_saves() {
    let [narrow, wide] =
        [RANGE - 1.5, RANGE - 0.5].map(|width| proof(&gap(width, 0.0)).tightest.unwrap());
    assert_eq!(narrow.moment, Moment::Jump);
    assert!((narrow.window - wide.window).abs_diff((1.0 / SPEED / TICK) as u32) <= 1);
}

#[test]
fn least_slack_refuses_a_tighter_jump() {
    let mut yard = gap(RANGE, 0.0);
    let seconds = proof(&yard).tightest.unwrap().window as f32 * TICK;
    yard.request.min_slack = seconds - 2.0 * TICK;
    proof(&yard);
    yard.request.min_slack = seconds + 2.0 * TICK;
    assert!(matches!(
        yard.result().verdict,
        Verdict::NotFound | Verdict::TooTight(_)
    ));
}

#[test]
fn floor_overhead_is_jumped_to_from_the_open() {
    let mut tuning = plain();
    tuning.jump.set_height(3.0).unwrap();
    let boxes = [
        slab([-9.0, -1.0, -9.0], [15.0, 0.0, 9.0]),
        slab([5.0, 2.3, -1.0], [7.0, 2.5, 1.0]),
    ];
    let mut yard = Yard::new(tuning, boxes, Vec3::new(6.0, 5.0, 0.0));
    yard.request.patience = 5.0;
    assert_eq!(jumps(&proof(&yard)), 2);
}

#[test]
fn crawlway_is_crawled() {
    let boxes = [
        slab([-1.0, -1.0, -1.0], [9.0, 0.0, 1.0]),
        slab([3.0, 1.1, -9.0], [6.0, 9.0, 9.0]),
    ];
    let route = proof(&Yard::new(plain(), boxes, Vec3::X * 8.0));
    assert_eq!(jumps(&route), 0);
    assert!(route.track.iter().any(|it| it.command.input.crouch));
}

#[test]
fn ferry_is_waited_for_and_ridden() {
    let boxes = [
        slab([22.0, -0.5, -1.0], [24.0, 0.0, 1.0]),
        slab([-1.0, -1.0, -1.0], [4.0, 0.0, 1.0]),
        slab([24.0, -1.0, -1.0], [28.0, 0.0, 1.0]),
    ];
    let mut yard = Yard::new(plain(), boxes, Vec3::X * 27.0);
    yard.ferry = Some(Rc::new(|seconds| {
        Vec3::X * 9.0 * ((seconds * 0.6).cos() - 1.0)
    }));
    let route = proof(&yard);
    // It is near the dock after 5 s, and back after 10.
    assert!(
        (8.5..12.5).contains(&(route.track.len() as f32 * TICK)),
        "{}",
        route.track.len()
    );
    assert!(jumps(&route) <= 2);
}

#[test]
fn ferry_is_not_ridden_on_its_rim() {
    // The straight way runs along its side, where the capsule could only just stand.
    const SIDE: f32 = 0.1;
    let boxes = [
        slab([4.1, -0.5, SIDE], [6.1, 0.0, SIDE + 2.0]),
        slab([-1.0, -1.0, -1.0], [4.0, 0.0, 1.0]),
        slab([24.2, -1.0, -1.0], [28.0, 0.0, 1.0]),
    ];
    let mut yard = Yard::new(plain(), boxes, Vec3::X * 27.0);
    yard.ferry = Some(Rc::new(|seconds| {
        Vec3::X * 9.0 * (1.0 - (seconds * 0.3).cos())
    }));
    let track = proof(&yard).track;
    let is_idle = |it: &&Tick| it.command.input.direction == Vec3::ZERO;
    let ride = track.iter().filter(is_idle).map(|it| it.checkpoint);
    let ride = Vec::from_iter(ride.filter(|it| (7.0..21.0).contains(&it.x)));
    assert!(ride.len() > 60, "{}", ride.len());
    assert!(ride.iter().all(|it| it.z >= SIDE), "{ride:?}");
}

#[test]
fn way_on_which_the_real_mover_fell_is_not_tried_again() {
    let bridge = |z: f32| slab([EDGE, -0.2, z - 0.5], [EDGE + 8.0, 0.0, z + 0.5]);
    let wall = |from: f32, to: f32| slab([EDGE - 1.0, 0.0, from], [EDGE, 9.0, to]);
    // Each bridge begins at a doorway, so no jump gets round its start.
    let boxes = [
        bridge(0.0),
        bridge(9.0),
        slab([-1.0, -9.0, -1.0], [EDGE, 0.0, 10.0]),
        slab([EDGE + 8.0, -9.0, -1.0], [EDGE + 10.0, 0.0, 10.0]),
        wall(-9.0, -0.5),
        wall(0.5, 8.5),
        wall(9.5, 19.0),
        slab([EDGE - 1.0, 1.9, -9.0], [EDGE, 9.0, 19.0]),
    ];
    let mut yard = Yard::new(plain(), boxes, Vec3::X * (EDGE + 9.0));
    let goes_round = |yard: &Yard| proof(yard).track.iter().any(|it| it.checkpoint.z > 8.0);
    assert!(!goes_round(&yard));
    yard.mirage = Some(0);
    assert!(goes_round(&yard));
}

#[test]
fn only_a_pit_with_no_way_out_is_a_trap() {
    for (depth, expected) in [(0.9 * JUMP_HEIGHT, 0), (3.0, 1)] {
        let mut yard = gap(3.0, 0.0);
        yard.boxes
            .push(slab([EDGE, -9.0, -1.5], [EDGE + 3.0, -depth, 1.5]));
        yard.request.traps = true;
        let traps = yard.search().unwrap().traps;
        assert_eq!(traps.len(), expected, "{traps:?}");
        assert!(
            traps
                .iter()
                .all(|it| it.distance(Vec3::new(EDGE + 1.5, -depth, 0.0)) < 0.75)
        );
    }
}

#[test]
fn limits_cut_a_search_short() {
    let mut yard = Yard::new(
        plain(),
        [slab([-90.0, -1.0, -90.0], [90.0, 0.0, 90.0])],
        Vec3::splat(80.0),
    );
    yard.request.step_limit = 5000;
    let findings = yard.search().unwrap();
    assert!(matches!(
        findings.goals[0].verdict,
        Verdict::CutShort(Limit::Steps)
    ));
    assert!(findings.steps <= 5001);
    (yard.request.step_limit, yard.request.time_limit) = (u64::MAX, 1.0);
    assert!(matches!(
        yard.result().verdict,
        Verdict::CutShort(Limit::Time)
    ));
}

#[test]
fn step_limit_holds_in_every_stage() {
    let mut yard = gap(3.0, 1.0);
    let needed = yard.search().unwrap().steps;
    for share in 1..20 {
        yard.request.step_limit = needed * share / 20;
        let findings = yard.search().unwrap();
        assert!(findings.steps <= yard.request.step_limit);
        // A second polish that is cut short leaves the first one's route.
        assert!(matches!(
            findings.goals[0].verdict,
            Verdict::CutShort(Limit::Steps) | Verdict::Found(_)
        ));
    }
}

#[test]
fn level_with_no_floor_is_refused() {
    let yard = Yard::new(plain(), [slab([5.0, -1.0, 5.0], [6.0, 0.0, 6.0])], Vec3::X);
    assert!(yard.search().is_err_and(|why| why.contains("Put a floor")));
}

#[test]
fn same_level_gives_the_same_route() {
    let yard = gap(3.0, 1.0);
    assert_eq!(proof(&yard).track, proof(&yard).track);
}
