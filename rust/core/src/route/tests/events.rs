//! Keys and doors in a corridor along +X.

use std::f32::consts::FRAC_PI_2;
use std::rc::Rc;

use glam::{Affine3A, Quat, Vec3};

use super::yard::{Yard, slab};
use crate::geometry::Bounds;
use crate::movement::Tuning;
use crate::route::{Hindrance, Subject, Verdict};

const FIRST_DOOR: usize = 3;

fn pad(x: f32, z: f32) -> Bounds {
    slab([x - 0.3, 0.0, z - 0.3], [x + 0.3, 1.0, z + 0.3])
}

/// With a door at 10 m and another at 14 m.
fn corridor(keys: impl Into<Vec<(Bounds, Option<usize>)>>) -> Yard {
    let wall = |z: f32| slab([-7.0, -1.0, z], [21.0, 6.0, z + 1.0]);
    let door = |x: f32| slab([x, 0.0, -3.0], [x + 0.3, 6.0, 3.0]);
    let boxes = [
        slab([-6.0, -1.0, -3.0], [20.0, 0.0, 3.0]),
        wall(-4.0),
        wall(3.0),
        door(10.0),
        door(14.0),
    ];
    Yard {
        keys: keys.into(),
        ..Yard::new(Tuning::variable_jump_body(), boxes, Vec3::X * 18.0)
    }
}

/// The keys that its route needs, in order.
fn keys_used(yard: &Yard) -> Vec<usize> {
    match yard.result().verdict {
        Verdict::Found(proof) => proof.events.iter().map(|it| it.mark - 1).collect(),
        _ => panic!("no route was found"),
    }
}

#[test]
fn key_behind_a_door_is_fetched_after_the_key_to_that_door() {
    let yard = corridor([
        (pad(12.0, 2.0), Some(FIRST_DOOR + 1)),
        (pad(-4.0, 2.0), Some(FIRST_DOOR)),
    ]);
    assert_eq!(keys_used(&yard), [1, 0]);
}

#[test]
fn route_names_only_the_events_that_it_needs() {
    let mut yard = corridor([
        (pad(-4.0, 2.0), Some(FIRST_DOOR)),
        (pad(-4.0, -2.0), Some(FIRST_DOOR + 1)),
    ]);
    yard.keys
        .extend((0..6).map(|it| (pad(it as f32 + 2.0, 2.0), None)));
    let mut keys = keys_used(&yard);
    keys.sort();
    assert_eq!(keys, [0, 1]);
}

#[test]
fn door_whose_key_is_behind_it_is_named_and_leaves_no_doubt() {
    let yard = corridor([
        (pad(3.0, 2.0), Some(FIRST_DOOR)),
        (pad(16.0, 2.0), Some(FIRST_DOOR + 1)),
        (pad(5.0, -2.0), None),
    ]);
    let findings = yard.search().unwrap();
    assert!(matches!(findings.goals[0].verdict, Verdict::NotFound));
    assert_eq!(
        findings.goals[0].hindrance,
        Some(Hindrance::Shut(Subject::Body(FIRST_DOOR + 1)))
    );
    assert_eq!((findings.doubts, findings.limit), (Vec::new(), None));
}

#[test]
fn key_is_fetched_at_a_time_that_leaves_a_way_out_of_the_guards_view() {
    let mut yard = corridor([(pad(-18.0, 0.0), Some(FIRST_DOOR))]);
    yard.boxes.pop();
    yard.boxes[0].min.x = -19.0;
    // The walk to the key takes 3.5 s, and he looks away for only a little longer at first.
    yard.guard = Some(Rc::new(|seconds| {
        let way = if (3.8..12.0).contains(&seconds) {
            -1.0
        } else {
            1.0
        };
        Affine3A::from_rotation_translation(
            Quat::from_rotation_y(way * FRAC_PI_2),
            Vec3::new(-21.0, 1.0, 0.0),
        )
    }));
    yard.request.unseen = true;
    let Verdict::Found(proof) = yard.result().verdict else {
        panic!("no route was found");
    };
    assert!(proof.events[0].tick > 12 * 60);
}

#[test]
fn any_number_of_threads_gives_the_same_route() {
    let mut yard = corridor([
        (pad(-4.0, 2.0), Some(FIRST_DOOR)),
        (pad(12.0, -2.0), Some(FIRST_DOOR + 1)),
    ]);
    let [one, three] = [1, 3].map(|threads| {
        yard.request.threads = threads;
        let findings = yard.search().unwrap();
        let Verdict::Found(proof) = &findings.goals[0].verdict else {
            panic!("no route was found");
        };
        (proof.track.clone(), findings.steps)
    });
    assert_eq!(one, three);
}
