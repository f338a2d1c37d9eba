//! Lightfoot's graphs under Debugger > Monitors.

use godot::classes::Performance;
use godot::prelude::*;

use crate::diagnostics::{Work, mean};
use crate::stealth::{guard_count, ray_count};

type Reading = fn() -> f64;

const MONITORS: [(&str, Reading); 4] = [
    ("Lightfoot/Guards", || guard_count() as f64),
    ("Lightfoot/Rays per tick", || ray_count() as f64),
    ("Lightfoot/Guard microseconds", || mean(Work::Guards)),
    ("Lightfoot/Mover microseconds", || mean(Work::Movers)),
];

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
