//! The size of version 2, and the bytes that pin it.

use lightfoot_core::format::{append, parse, v1, v2};
use lightfoot_core::movement::bridge::SavedMover;
use lightfoot_core::snapshot::{decode, encode};

use crate::golden::{MOVERS, golden};
use crate::laws::payload;

#[test]
fn a_mover_of_version_1_loses_nothing_in_version_2() {
    for kind in MOVERS {
        for (_, bytes) in golden(kind) {
            let saved: SavedMover = decode(kind, &bytes).unwrap();
            assert_eq!(decode(kind, &encode(kind, &saved)), Ok(saved));
        }
    }
}

#[test]
fn a_plain_mover_is_hardly_larger_than_in_version_1_even_on_a_moving_platform() {
    let ride = v2::Ride {
        velocities: [[1.0; 3]; 2],
        delta: 0.1,
    };
    for (state, bytes) in MOVERS.into_iter().flat_map(golden) {
        let mut old: v1::Mover = parse(payload(&bytes)).unwrap();
        let is_sliding = old.state.control_lock > 0.0;
        let rides = matches!(old.state.footing, v1::Footing::Grounded(_)) && !is_sliding;
        let growth = |old: &v1::Mover| {
            let mut new = v2::Mover::from(old.clone());
            new.sections
                .extend(rides.then_some(v2::Section::Ride(ride)));
            append(&new, Vec::new()).len() as i64 - payload(&bytes).len() as i64
        };
        old.global_origin = old.origin;
        assert!(growth(&old) < 0, "{state:?}");
        (old.global_origin, old.state.up) = ([7.0; 3], [1.0, 0.0, 0.0]);
        assert!(growth(&old) <= 5, "{state:?}");
    }
}
