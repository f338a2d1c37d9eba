//! One tick of the guards, from listening to sending signals.

use lightfoot_core::bounded::Delta;

use super::group::Selection;
use super::{empty_group, footsteps, kept_light, registry, signals, strides};
use crate::diagnostics::{self, Work};
use crate::stealth::scene::{options, stances};

/// One tick of every guard that advances by itself.
pub(crate) fn sweep(delta: Delta) {
    registry::add_a_ray_node();
    kept_light::measure_all();
    footsteps::poll_landings();
    strides::queue_steps(delta);
    let rays = advance(Selection::Automatic, delta, options().ray_budget);
    for (guard, group) in registry::finish_sweep(rays, delta) {
        empty_group::report(&guard, &group);
    }
    signals::send();
}

/// One tick of one guard, outside the ray budget.
pub(crate) fn step(selection: Selection, delta: Delta) {
    advance(selection, delta, 0);
    signals::send();
}

fn advance(selection: Selection, delta: Delta, budget: usize) -> usize {
    let _stopwatch = diagnostics::stopwatch(Work::Guards);
    footsteps::with_current(|footsteps| {
        stances::ask(registry::targets);
        registry::advance(selection, delta, budget, footsteps)
    })
}
