//! Simulates a held jump with no engine: `cargo run --package lightfoot-core --example jump`.

use lightfoot_core::bounded::{Bounded, Delta, OutOfRange};
use lightfoot_core::movement::{Input, Simulation, Tuning};

fn main() -> Result<(), OutOfRange> {
    let tick = Delta::new(1.0 / 60.0)?;
    let mut mover = Simulation::on_flat_ground(Tuning::variable_jump_body());
    let mut input = Input::default();
    input.jump_pressed = true;
    input.jump_held = true;

    let mut apex = 0.0_f32;
    for number in 1..=60 {
        for event in mover.step(input, tick) {
            println!("tick {number}: {event:?}");
        }
        input.jump_pressed = false;
        apex = apex.max(mover.position().y);
    }

    println!("apex: {apex:.3} m");
    // The default tuning leaves the ground at 7 m/s, under a gravity of 15 m/s².
    assert!((apex - 7.0 * 7.0 / (2.0 * 15.0)).abs() < 0.002);
    assert!(mover.is_grounded());
    Ok(())
}
