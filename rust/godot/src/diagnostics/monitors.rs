//! Lightfoot's graphs under Debugger > Monitors.

use godot::classes::Performance;
use godot::prelude::*;

/// A graph's name, and its value now.
pub(crate) type Monitor = (&'static str, fn() -> f64);

pub(crate) fn add_monitors(monitors: &[Monitor]) {
    for &(name, read) in monitors {
        Performance::singleton()
            .add_custom_monitor(name, &Callable::from_fn(name, move |_| read()));
    }
}

/// The engine must hold none of the library's closures once that is unloaded.
pub(crate) fn remove_monitors(monitors: &[Monitor]) {
    let mut performance = Performance::singleton();
    for &(name, _) in monitors {
        if performance.has_custom_monitor(name) {
            performance.remove_custom_monitor(name);
        }
    }
}
