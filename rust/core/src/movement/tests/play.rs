//! What holds on every tick of any play.

use glam::{Mat3, Vec3};
use proptest::prelude::*;

use super::player::{IDLE, Player};
use super::random::{Values, YARD, config, delta, inputs, tuning, yard};
use super::scene::{HALF_WIDTH, SKIN, Scene};
use crate::format::{Kind, decode, encode};
use crate::movement::Event;
use crate::movement::bridge::{Controls, SavedMover};

const PLATFORM: &str = "../Level/Lift";

/// Through the stored bytes, as a node does it.
fn restored(player: &Player) -> Player {
    let saved = SavedMover {
        basis: Mat3::IDENTITY,
        origin: player.position,
        global_origin: player.position,
        facing: Some(Mat3::IDENTITY),
        controls: Controls::default(),
        state: player.state,
        platform: PLATFORM.into(),
        has_global_anchor: false,
        navigator: None,
        abilities: Vec::new(),
    };
    let bytes = encode(Kind::DoubleJumpCharacter, &saved);
    assert!(bytes.len() <= 256 + PLATFORM.len(), "{} bytes", bytes.len());
    let mut loaded: SavedMover = decode(Kind::DoubleJumpCharacter, &bytes).unwrap();
    loaded.state.rebind_platform(player.state.anchor_body());
    assert_eq!(loaded, saved);
    Player {
        state: loaded.state,
        position: loaded.origin,
        ..player.clone()
    }
}

/// Sets a flag that has to be the other way round.
#[track_caller]
fn flip(flag: &mut bool, to: bool) {
    assert_ne!(std::mem::replace(flag, to), to, "the same news came twice");
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_tuning_stays_finite_and_can_be_saved(
        tuning in tuning(Values::WithLimits),
        delta in prop_oneof![4 => delta(), 1 => Just(1e-9), 1 => Just(10.0)],
        inputs in inputs(),
        world in yard(),
    ) {
        let mut player = Player::new(tuning, world, delta);
        let fall_speeds = 0.0..=tuning.jump.max_fall_speed.0;
        for input in inputs {
            for event in player.step(input) {
                match event {
                    Event::Landed(speed) => prop_assert!(fall_speeds.contains(&speed)),
                    Event::Stepped(height) => prop_assert!(height.is_finite()),
                    _ => {}
                }
            }
            prop_assert!(player.position.is_finite() && player.state.velocity().is_finite());
            prop_assert!(player.state.jump_phase(&tuning).is_finite());
            // A position that is farther out is refused on purpose.
            if player.position.length() < 1e8 {
                restored(&player);
            }
        }
    }

    #[test]
    fn restored_mover_goes_on_the_same(
        tuning in tuning(Values::Everyday), delta in delta(), inputs in inputs(), world in yard(),
    ) {
        let mut player = Player::new(tuning, world, delta);
        for input in inputs {
            let mut copy = restored(&player);
            prop_assert_eq!(copy.step(input), player.step(input));
            prop_assert_eq!((copy.position, copy.state), (player.position, player.state));
        }
    }

    #[test]
    fn random_walk_never_ends_in_a_box_or_through_a_wall(
        tuning in tuning(Values::Everyday), delta in delta(), inputs in inputs(), world in yard(),
    ) {
        let mut player = Player::new(tuning, world, delta);
        for input in inputs {
            player.step(input);
            let near = player.world.near(player.position, 2.0 * SKIN);
            prop_assert!(near.iter().all(|it| it.gap > -SKIN), "{} is in {near:?}", player.position);
            prop_assert!(player.position.with_y(0.0).abs().max_element() < YARD);
            // A capsule that stands flush with an edge is up to its radius above it.
            let sunk = if player.world.is_round { HALF_WIDTH } else { 0.0 };
            let is_held = !player.world.near(player.position - Vec3::Y * sunk, 2.0 * SKIN).is_empty();
            prop_assert!(is_held || !player.state.is_grounded(), "{} stands on nothing", player.position);
        }
        player.fly_to_landing(IDLE);
    }

    #[test]
    fn window_and_crouch_events_pair_up(
        tuning in tuning(Values::Everyday), delta in delta(), inputs in inputs(), world in yard(),
        teleport_at in 0..400_usize,
    ) {
        let mut player = Player::new(tuning, world, delta);
        let (mut open, mut crouched) = (false, false);
        for (tick, input) in inputs.into_iter().enumerate() {
            if tick == teleport_at {
                player.state.teleport();
            }
            for event in player.step(input) {
                match event {
                    Event::WindowOpened => flip(&mut open, true),
                    Event::WindowClosed => flip(&mut open, false),
                    Event::CrouchChanged(now) => flip(&mut crouched, now),
                    Event::AirJumped => prop_assert_eq!(open, tuning.air_jump.timed),
                    Event::AirJumpMissed(_) => prop_assert!(!open),
                    _ => {}
                }
            }
            prop_assert_eq!(open, tuning.air_jump.timed && player.state.can_air_jump(&tuning));
            prop_assert_eq!(crouched, player.state.stance().is_crouched());
        }
    }

    #[test]
    fn jumps_and_landings_match_the_footing(
        tuning in tuning(Values::Everyday), delta in delta(), inputs in inputs(),
        world in prop_oneof![yard(), Just(Scene::on_floor([]))],
    ) {
        let mut player = Player::new(tuning, world, delta);
        let (mut jumped, mut air_jumps, mut time_in_air) = (false, 0.0, 0.0);
        let mut presses = 0;
        for input in inputs {
            let mut grounded = player.state.is_grounded();
            presses += i32::from(input.jump_pressed);
            let events = player.step(input);
            for event in &events {
                match event {
                    Event::Jumped => {
                        flip(&mut jumped, true);
                        prop_assert!(time_in_air <= tuning.jump.coyote_time.0 + 1e-5);
                        (grounded, presses) = (false, presses - 1);
                    }
                    Event::AirJumped => {
                        prop_assert!(!grounded);
                        (jumped, air_jumps, presses) = (true, air_jumps + 1.0, presses - 1);
                    }
                    Event::Landed(_) => {
                        flip(&mut grounded, true);
                        (jumped, air_jumps) = (false, 0.0);
                        prop_assert!(player.state.is_grounded());
                    }
                    _ => {}
                }
            }
            prop_assert!(grounded || !player.state.is_grounded(), "it landed unannounced");
            prop_assert!(air_jumps <= tuning.air_jump.count.0);
            prop_assert!(presses >= 0 || tuning.jump.hold_to_rejump, "a press made two jumps");
            time_in_air = if grounded { 0.0 } else { time_in_air + delta };
        }
    }
}
