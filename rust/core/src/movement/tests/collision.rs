//! Turned boxes, slopes and meshes, and that every way to an answer gives the same one.

use glam::{Vec2, Vec3, Vec3Swizzles};
use proptest::prelude::*;

use super::player::{IDLE, PRESS, Player, TICK, assert_near};
use super::random::{Values, config, delta, hills, inputs, tuning, yard};
use super::scene::{Block, HALF_WIDTH, Offers, SKIN, Scene};
use crate::collision::{Controller, GroundRules};
use crate::movement::motor::room::{Intrusion, make_room};
use crate::movement::{Allowance, Input, Speed, Tuning};

fn room_at(position: Vec3, intrusion: Intrusion, scene: &mut Scene) -> Vec3 {
    let (tuning, rules) = (Tuning::variable_jump_body(), GroundRules::default());
    make_room(position, intrusion, &tuning, &rules, TICK, scene).shift
}

#[test]
fn the_way_out_of_a_wall_is_the_shortest_and_no_faster_than_five_metres_a_second() {
    let mut scene = Scene::of([Block::new([0.1, -5.0, -5.0], [3.0, 5.0, 5.0])]);
    for (intrusion, length) in [
        (Intrusion::Placed, 0.3 + SKIN),
        (Intrusion::Foreign, 5.0 / 60.0),
    ] {
        let shift = room_at(Vec3::ZERO, intrusion, &mut scene);
        assert_near(shift.distance(Vec3::NEG_X * length), 0.0, 1e-4);
    }
}

#[test]
fn a_narrow_wedge_is_left_through_its_mouth() {
    let (lean, depth) = (0.1_f32, 0.005);
    let wall = |side: f32| {
        let normal = Vec3::new(-side * lean.cos(), 0.0, lean.sin());
        let slab = Block::new([-0.5, -5.0, -5.0], [0.5, 5.0, 5.0]).turned(Vec3::Y * side * lean);
        slab.moved(-normal * (0.5 + HALF_WIDTH - depth))
    };
    let mut scene = Scene::of([1.0, -1.0].map(wall));
    scene.is_round = true;
    let shift = room_at(Vec3::ZERO, Intrusion::Placed, &mut scene);
    assert_near(
        shift.distance(Vec3::Z * (depth + SKIN) / lean.sin()),
        0.0,
        0.001,
    );
}

#[test]
fn one_jump_in_the_pose_of_the_ground_neither_carries_nor_becomes_a_speed() {
    for wrap in [0.6, 6.0, -6.0] {
        for jump_tick in 9..13 {
            let belt = Block::new([-50.0, -1.0, -5.0], [50.0, 0.0, 5.0]);
            let mut player = Player::new(Tuning::variable_jump_body(), Scene::of([belt]), TICK);
            for tick in 0..=jump_tick {
                let shift = 2.0 * TICK as f32 + if tick == 10 { wrap } else { 0.0 };
                player.world.blocks[0] = player.world.blocks[0].clone().moved(Vec3::X * shift);
                player.step(if tick == jump_tick { PRESS } else { IDLE });
            }
            assert_near(player.state.velocity().x, 2.0, 0.001);
            assert_near(player.position.x, (jump_tick + 1) as f32 / 30.0, 0.001);
        }
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn hills_are_crossed_at_full_speed_with_no_event(
        scene in hills(), angle in 0.0..std::f32::consts::TAU, speed in 0.5..12.0, step in prop_oneof![Just(0.0), Just(0.35)],
    ) {
        let mut player = Player::new(Tuning::variable_jump_body(), scene, TICK);
        (player.tuning.walk.speed, player.tuning.terrain.step_height) = (Speed(speed), Allowance(step));
        player.fly_to_landing(IDLE);
        let direction = Vec2::from_angle(angle).extend(0.0).xzy();
        for _ in 0..((2.0 / speed / TICK) as usize).min(40) {
            let before = player.position;
            let events = player.step(Input { direction, ..IDLE });
            prop_assert!(player.state.is_grounded() && events.is_empty(), "{events:?}");
            let moved = (player.position - before).dot(direction) / (speed * TICK) as f32;
            prop_assert!(moved > 0.99, "{moved} of a step at {before}");
        }
    }

    #[test]
    fn a_sweep_by_overlaps_ends_where_a_cast_does(
        mut scene in yard(), motion in prop::array::uniform3(-5.0..5.0_f32),
    ) {
        let rules = GroundRules::default();
        let ends = [Offers::Casts, Offers::OverlapsOnly].map(|offers| {
            scene.offers = offers;
            Controller::new(&mut scene, &rules, 0.0, 0.0).sweep(Vec3::Y * 0.1, motion.into())
        });
        // Overlaps a hop apart can miss a corner that is only clipped, but nothing that they end in.
        if ends[0].hit.map(|hit| hit.body) == ends[1].hit.map(|hit| hit.body) {
            let normal = ends[0].hit.map_or(Vec3::Y, |hit| hit.normal);
            prop_assert!((ends[0].end - ends[1].end).dot(normal).abs() < 2.0 * SKIN, "{ends:?}");
        }
        prop_assert!(scene.near(ends[1].end, 0.0).iter().all(|it| it.gap > -SKIN), "{ends:?}");
    }

    #[test]
    fn a_shortcut_ends_where_the_long_way_does(
        tuning in tuning(Values::Everyday), delta in delta(), inputs in inputs(), scene in yard(),
    ) {
        let mut quick = Player::new(tuning, scene, delta);
        quick.world.offers = Offers::Shortcuts;
        for input in inputs {
            let mut slow = quick.clone();
            slow.world.offers = Offers::Casts;
            prop_assert_eq!(quick.step(input), slow.step(input));
            prop_assert!(quick.position.distance(slow.position) < 2.0 * SKIN, "{} {}", quick.position, slow.position);
            prop_assert_eq!(quick.state.is_grounded(), slow.state.is_grounded());
        }
    }
}
