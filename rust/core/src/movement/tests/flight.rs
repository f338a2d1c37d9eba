//! Motion against textbook formulas, which start from take-off and know nothing of ticks.

use glam::Vec3;
use proptest::prelude::*;

use super::player::{HOLD, IDLE, PRESS, Player, RIGHT, assert_near};
use super::random::{Values, config, delta, tuning};
use super::scene::Scene;
use crate::bounded::Seconds;
use crate::movement::{AirJumpMode, Event, Input, JumpCount, JumpTuning, Tuning};

const TOLERANCE: f32 = 0.002;

/// The height and the upward speed, `time` after setting off upwards at `speed`.
fn thrown(jump: &JumpTuning, speed: f64, time: f64) -> (f64, f64) {
    let (up, terminal) = (jump.gravity.0, jump.max_fall_speed.0);
    let down = up * jump.fall_gravity_scale.0;
    let apex = speed * speed / (2.0 * up);
    let falling = time - speed / up;
    if falling < 0.0 {
        (speed * time - up * time * time / 2.0, speed - up * time)
    } else if down * falling < terminal {
        (apex - down * falling * falling / 2.0, -down * falling)
    } else {
        let lag = terminal * terminal / (2.0 * down);
        (apex - terminal * falling + lag, -terminal)
    }
}

/// On a floor, with the collider's size fixed.
fn jumper(mut tuning: Tuning, delta: f64) -> Player {
    tuning.terrain = Tuning::variable_jump_body().terrain;
    Player::new(tuning, Scene::on_floor([]), delta)
}

/// Checks every tick up to the landing, for a flight that began `ticks` ago at `base` and `speed`.
fn assert_flies(player: &mut Player, input: Input, base: f64, speed: f64, ticks: u32) {
    for tick in ticks.. {
        let (height, rise) = thrown(&player.tuning.jump, speed, f64::from(tick) * player.delta);
        let height = (base + height) as f32;
        assert_near(player.height(), height.max(0.0), TOLERANCE);
        if player.state.is_grounded() {
            return;
        }
        assert!(height > -TOLERANCE, "it should have landed");
        assert_near(player.state.velocity().y, rise as f32, 1e-4);
        player.step(input);
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn held_jump_is_on_the_closed_form(tuning in tuning(Values::Everyday), delta in delta()) {
        let mut player = jumper(tuning, delta);
        prop_assert!(player.step(PRESS).contains(&Event::Jumped));
        assert_flies(&mut player, HOLD, 0.0, tuning.jump.speed.0, 1);
    }

    #[test]
    fn flight_time_ends_at_the_take_off_height(tuning in tuning(Values::Everyday)) {
        let jump = tuning.jump;
        prop_assert!(thrown(&jump, jump.speed.0, jump.flight_time()).0.abs() < 1e-9);
        prop_assert!(jump.flight_time() > jump.speed.0 / jump.gravity.0);
    }

    #[test]
    fn landing_speed_is_that_at_contact(tuning in tuning(Values::Everyday), delta in delta()) {
        let mut player = jumper(tuning, delta);
        let events = [player.step(PRESS), player.fly_to_landing(HOLD)].concat();
        let jump = tuning.jump;
        let free = jump.speed.0 * jump.fall_gravity_scale.0.sqrt();
        let expected = free.min(jump.max_fall_speed.0);
        let is_right = |event: &Event| match event {
            Event::Landed(speed) => (speed - expected).abs() < 0.02,
            _ => false,
        };
        prop_assert!(events.iter().any(is_right), "{events:?}, expected {expected}");
    }

    #[test]
    fn release_scales_the_rise_but_keeps_the_least_height(
        tuning in tuning(Values::Everyday), delta in delta(), share in 0.0..1.0_f64,
    ) {
        let jump = tuning.jump;
        let held = (share * jump.speed.0 / jump.gravity.0 / delta) as usize;
        let mut player = jumper(tuning, delta);
        player.tuning.jump.hold_to_rejump = false;
        player.step(Input { jump_held: held > 0, ..PRESS });
        player.repeat(HOLD, held.saturating_sub(1));
        if held > 0 {
            player.step(IDLE);
        }
        let (height, rise) = thrown(&jump, jump.speed.0, held as f64 * delta);
        let least = (2.0 * jump.gravity.0 * (jump.min_height.0 - height).max(0.0)).sqrt();
        let left = (rise * jump.release_factor.0).max(least).min(rise);
        assert_flies(&mut player, IDLE, height, left, 1);
    }

    #[test]
    fn air_jump_starts_a_new_closed_form(
        mut tuning in tuning(Values::Everyday), delta in delta(), share in 0.0..0.9_f64,
    ) {
        tuning.air_jump.count = JumpCount(1.0);
        tuning.air_jump.timed = false;
        tuning.jump.buffer_time = Seconds::ZERO;
        let ticks = (share * tuning.jump.flight_time() / delta) as usize;
        prop_assume!(ticks > 0);
        let mut player = jumper(tuning, delta);
        player.step(PRESS);
        player.repeat(HOLD, ticks - 1);
        prop_assert!(player.step(PRESS).contains(&Event::AirJumped));
        let (height, rise) = thrown(&tuning.jump, tuning.jump.speed.0, ticks as f64 * delta);
        let kept = if tuning.air_jump.mode == AirJumpMode::Add { rise.max(0.0) } else { 0.0 };
        assert_flies(&mut player, HOLD, height, kept + tuning.air_jump.speed.0, 1);
    }

    #[test]
    fn launch_is_not_cut_and_keeps_its_drift(
        tuning in tuning(Values::Everyday), delta in delta(),
        rise in 4.0..15.0_f32, drift in -5.0..5.0_f32,
    ) {
        let mut player = jumper(tuning, delta);
        player.state.launch(Vec3::new(drift, rise, 0.0), 0.0);
        let ticks = (f64::from(rise) / tuning.jump.gravity.0 / delta) as u32;
        player.repeat(IDLE, ticks as usize);
        assert_near(player.position.x, drift * (f64::from(ticks) * delta) as f32, TOLERANCE);
        assert_flies(&mut player, IDLE, 0.0, rise.into(), ticks);
    }

    #[test]
    fn walk_from_rest_accelerates_evenly(tuning in tuning(Values::Everyday), delta in delta()) {
        let mut player = jumper(tuning, delta);
        let speed = tuning.walk.speed.0 * tuning.walk.speed_scale.0;
        let ramp = tuning.walk.acceleration_time.0;
        for tick in 1..=(0.7 / delta) as u32 {
            player.step(RIGHT);
            let time = f64::from(tick) * delta;
            let spent = if time < ramp { time * time / (2.0 * ramp) } else { time - ramp / 2.0 };
            assert_near(player.position.x, (speed * spent) as f32, TOLERANCE);
        }
    }
}
