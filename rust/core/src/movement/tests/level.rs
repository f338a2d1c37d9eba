//! Steps, walls, ceilings and moving ground. The mover walks at 5 m/s.

use glam::Vec3;

use super::player::{HOLD, IDLE, PRESS, Player, RIGHT, TICK, assert_near};
use super::scene::{Block, HALF_WIDTH, HEIGHT, Scene};
use crate::movement::{Allowance, Event, HeightScale, Input, Speed, Tuning};

const TOLERANCE: f32 = 0.003;

fn among(blocks: impl IntoIterator<Item = Block>) -> Player {
    Player::new(Tuning::variable_jump_body(), Scene::on_floor(blocks), TICK)
}

/// A wide block that begins at `x` and goes on to the right.
fn from(x: f32, bottom: f32, top: f32) -> Block {
    Block::new([x, bottom, -50.0], [100.0, top, 50.0])
}

#[test]
fn stairs_are_walked_up_and_down_at_full_speed_with_one_event_a_riser() {
    for (riser, speed) in [(0.2, 0.5), (0.2, 10.0), (0.35, 0.5), (0.35, 10.0)] {
        let step = |number: f32| from(0.7 + 0.3 * number, 0.0, riser * number);
        let mut player = among([1.0, 2.0, 3.0, 4.0].map(step));
        player.tuning.walk.speed = Speed(speed);
        for (way, end) in [(1.0, Vec3::new(3.0, 4.0 * riser, 0.0)), (-1.0, Vec3::ZERO)] {
            let direction = Vec3::X * way;
            let ticks = (3.0 / speed / TICK).round() as usize;
            let events = player.repeat(Input { direction, ..IDLE }, ticks);
            let is_riser = |event: &Event| match event {
                Event::Stepped(height) => (height - riser * way).abs() < TOLERANCE,
                _ => false,
            };
            assert!(
                events.len() == 4 && events.iter().all(is_riser),
                "{events:?}"
            );
            assert_near(player.position.distance(end), 0.0, TOLERANCE);
        }
    }
}

#[test]
fn high_step_and_step_under_a_low_ceiling_are_walls() {
    let low_ceiling = from(-5.0, HEIGHT + 0.1, 3.0);
    for blocks in [
        vec![from(1.0, 0.0, 0.4)],
        vec![from(1.0, 0.0, 0.2), low_ceiling],
    ] {
        let mut player = among(blocks);
        assert_eq!(player.repeat(RIGHT, 60), []);
        assert_near(player.position.x, 1.0 - HALF_WIDTH, TOLERANCE);
        assert_near(player.apex, 0.0, TOLERANCE);
    }
}

#[test]
fn with_steps_off_only_a_lip_is_passed() {
    for (height, expected) in [(0.035, 5.0), (0.05, 1.0 - HALF_WIDTH)] {
        let mut player = among([from(1.0, 0.0, height)]);
        player.tuning.terrain.step_height = Allowance(0.0);
        assert_eq!(player.repeat(RIGHT, 60), []);
        assert_near(player.position.x, expected, TOLERANCE);
    }
}

#[test]
fn thin_wall_stops_any_speed_and_leaves_the_part_along_it() {
    for speed in [5.0, 100.0, 2000.0] {
        let mut player = among([Block::new([0.8, 0.0, -500.0], [0.85, 3.0, 500.0])]);
        player.tuning.walk.speed = Speed(speed.into());
        let direction = Vec3::new(0.6, 0.0, 0.8);
        player.repeat(Input { direction, ..IDLE }, 15);
        assert_near(player.position.x, 0.8 - HALF_WIDTH, TOLERANCE);
        assert_near(player.position.z, 0.8 * speed / 4.0, 0.01);
        assert_eq!(player.state.velocity().x, 0.0);
    }
}

#[test]
fn ceiling_ends_the_rise_once() {
    let mut player = among([from(-5.0, HEIGHT + 0.5, 4.0)]);
    player.step(PRESS);
    // 7t - 7.5t² reaches 0.5 m after 0.078 s, in the fifth tick.
    assert_eq!(player.repeat(HOLD, 3), []);
    assert_eq!(player.step(HOLD), [Event::HitCeiling]);
    assert_eq!(player.state.velocity(), Vec3::ZERO);
    assert!(matches!(
        player.fly_to_landing(HOLD)[..],
        [Event::Landed(_)]
    ));
    assert_near(player.apex, 0.5, TOLERANCE);
}

#[test]
fn head_slips_past_an_edge_only_within_the_correction() {
    for (clipped, shift, apex) in [(0.1, 0.1, 49.0 / 30.0), (0.2, 0.0, 0.5)] {
        let mut player = among([from(HALF_WIDTH - clipped, HEIGHT + 0.5, 9.0)]);
        player.step(PRESS);
        player.fly_to_landing(HOLD);
        assert_near(player.apex, apex, TOLERANCE);
        assert_near(player.position.x, -shift, 0.01);
    }
}

#[test]
fn stays_crouched_until_there_is_room() {
    let mut player = among([Block::new([1.0, 1.2, -5.0], [3.0, 2.0, 5.0])]);
    let crouch = true;
    let events = player.repeat(Input { crouch, ..RIGHT }, 48);
    assert_eq!(events, [Event::CrouchChanged(true)]);
    assert_near(player.position.x, 2.0, TOLERANCE);
    // At half speed, its back clears the ceiling after 1.4 m, or 33.6 ticks.
    assert_eq!(player.repeat(RIGHT, 34), []);
    assert_eq!(player.step(RIGHT), [Event::CrouchChanged(false)]);
}

#[test]
fn tucked_legs_clear_a_block_higher_than_the_jump() {
    for (scale, expected) in [(1.0, 0.0), (0.5, 2.0)] {
        let mut player = among([from(1.0, 0.0, 2.0)]);
        player.tuning.terrain.air_height_scale = HeightScale(scale);
        let direction = Vec3::X;
        player.step(PRESS);
        player.repeat(Input { direction, ..HOLD }, 90);
        assert_near(player.height(), expected, TOLERANCE);
        assert_eq!(player.state.stance().scale(), 1.0);
    }
}

fn move_floor(player: &mut Player, velocity: Vec3) {
    player.world.blocks[0] = player.world.blocks[0].clone().moved(velocity * TICK as f32);
}

#[test]
fn reversing_platform_carries_with_no_lag() {
    let mut player = among([]);
    for (speed, expected) in [(5.0, 2.5), (-5.0, 0.0)] {
        for _ in 0..30 {
            move_floor(&mut player, Vec3::X * speed);
            assert_eq!(player.step(IDLE), []);
        }
        assert_near(player.position.x, expected, TOLERANCE);
    }
}

#[test]
fn jump_from_a_lift_keeps_only_upward_speed() {
    for (lift, takeoff) in [(-3.0, 7.0_f32), (3.0, 10.0)] {
        let mut player = among([]);
        for _ in 0..3 {
            move_floor(&mut player, Vec3::Y * lift);
            player.step(IDLE);
        }
        let start = player.height();
        move_floor(&mut player, Vec3::Y * lift);
        player.step(PRESS);
        player.fly_to_landing(HOLD);
        assert_near(player.apex - start, takeoff.powi(2) / 30.0, TOLERANCE);
    }
}
