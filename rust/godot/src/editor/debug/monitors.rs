//! Lightfoot's graphs under Debugger > Monitors.

use std::cell::Cell;
use std::time::{Duration, Instant};

use godot::classes::{Engine, Performance};
use godot::prelude::*;

use crate::stealth::{guard_count, ray_count};

type Reading = fn() -> f64;

const MONITORS: [(&str, Reading); 4] = [
    ("Lightfoot/Guards", || guard_count() as f64),
    ("Lightfoot/Rays per tick", || ray_count() as f64),
    ("Lightfoot/Guard microseconds", || mean(Work::Guards)),
    ("Lightfoot/Mover microseconds", || mean(Work::Movers)),
];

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

pub(super) fn add() {
    for (name, read) in MONITORS {
        Performance::singleton()
            .add_custom_monitor(name, &Callable::from_fn(name, move |_| read()));
    }
}

pub(super) fn remove() {
    let mut performance = Performance::singleton();
    for (name, _) in MONITORS {
        if performance.has_custom_monitor(name) {
            performance.remove_custom_monitor(name);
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
fn mean(work: Work) -> f64 {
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
