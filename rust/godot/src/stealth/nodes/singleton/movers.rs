//! What the `Lightfoot` singleton does for movers, which can gain no method of their own.

use godot::prelude::*;
use lightfoot_core::bounded::{self, Bounded, Delta};
use lightfoot_core::movement::{Gravity, Speed};

use super::class::{Lightfoot, accept};
use crate::movers::AnyMover;
use crate::support::may_call;

const MOST_TICKS_PER_SECOND: f64 = 100_000.0;

#[godot_api(secondary)]
impl Lightfoot {
    /// Gives `mover` the jump of Godot's CharacterBody3D template with this upward `speed` and
    /// `gravity`, run at `ticks_per_second`. The template moves for a whole tick before gravity
    /// acts, and so jumps higher than a mover with the same numbers. It sets a body's `jump_speed`,
    /// `jump_gravity` and `fall_gravity_scale`, or a box's `jump_height` and `jump_duration`, and
    /// raises `max_fall_speed` if the arc needs that.
    #[func(gd_self)]
    fn match_jump(
        _this: Gd<Self>,
        mover: Option<Gd<Node>>,
        speed: f64,
        gravity: f64,
        ticks_per_second: f64,
    ) {
        match_jump(mover, speed, gravity, ticks_per_second);
    }
}

fn match_jump(mover: Option<Gd<Node>>, speed: f64, gravity: f64, rate: f64) -> Option<()> {
    let problem = "it must be a DoubleJumpCharacter, a VariableJumpBody or an ArcJumpMover";
    let mover = mover.and_then(AnyMover::of).ok_or(problem);
    let mut mover = accept("match_jump(mover)", mover)?;
    may_call(&mover.as_node_3d(), "Lightfoot.match_jump()").then_some(())?;
    let speed = accept("match_jump(speed)", Speed::new(speed))?;
    let gravity = accept("match_jump(gravity)", Gravity::new(gravity))?;
    let rate = bounded::check(rate, 1.0, MOST_TICKS_PER_SECOND);
    let tick = rate.and_then(|rate| Delta::new(1.0 / rate));
    let tick = accept("match_jump(ticks_per_second)", tick)?;
    let mut jump = mover.read_motor(|motor| motor.tuning.jump);
    let matched = jump.match_stepped_jump(speed, gravity, tick);
    let taken = matched.and_then(|()| mover.set_jump(jump));
    accept("match_jump(): a measure of that jump", taken)
}
