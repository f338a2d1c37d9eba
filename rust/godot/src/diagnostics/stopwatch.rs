//! The time that guards and movers take.

use std::cell::Cell;
use std::time::{Duration, Instant};

use godot::classes::Engine;
use godot::prelude::*;

#[derive(Clone, Copy)]
pub(crate) enum Work {
    Guards,
    Movers,
}

/// The time that some work has taken since its monitor was last read.
#[derive(Clone, Copy)]
struct Tally {
    spent: Duration,
    first_tick: u64,
    last_mean: f64,
}

thread_local! {
    /// Nothing is timed until its monitor has been read once.
    static TALLIES: [Cell<Option<Tally>>; 2] = const { [Cell::new(None), Cell::new(None)] };
}

/// Counts the time until it is dropped.
pub(crate) struct Stopwatch(Work, Instant);

pub(crate) fn stopwatch(work: Work) -> Option<Stopwatch> {
    tally(work).map(|_| Stopwatch(work, Instant::now()))
}

impl Drop for Stopwatch {
    fn drop(&mut self) {
        if let Some(mut tally) = tally(self.0) {
            tally.spent += self.1.elapsed();
            keep(self.0, tally);
        }
    }
}

fn tally(work: Work) -> Option<Tally> {
    TALLIES.with(|tallies| tallies[work as usize].get())
}

fn keep(work: Work, tally: Tally) {
    TALLIES.with(|tallies| tallies[work as usize].set(Some(tally)));
}

/// Microseconds a tick, since the reading before. The debugger shows whole numbers.
pub(crate) fn mean(work: Work) -> f64 {
    let now = Engine::singleton().get_physics_frames();
    let last_mean = match tally(work) {
        Some(old) if old.first_tick == now => return old.last_mean,
        Some(old) => old.spent.as_secs_f64() * 1e6 / (now - old.first_tick) as f64,
        None => 0.0,
    };
    let fresh = Tally {
        spent: Duration::ZERO,
        first_tick: now,
        last_mean,
    };
    keep(work, fresh);
    last_mean
}
