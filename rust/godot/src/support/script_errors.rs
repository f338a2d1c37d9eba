//! Noticing that a script has failed. Godot only logs that, and the call returns as if all was well.

// `log_error` has the signature that Godot gives it.
#![allow(clippy::too_many_arguments)]

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use godot::classes::logger::ErrorType;
use godot::classes::{ILogger, Os, ScriptBacktrace};
use godot::prelude::*;

thread_local! {
    /// Godot logs an error on the thread that made it.
    static COUNT: Cell<u64> = const { Cell::new(0) };
    static LISTENER: RefCell<Weak<Listener>> = const { RefCell::new(Weak::new()) };
}

/// Listens for script errors on this thread until it is dropped. A release export reports none.
/// A watch costs next to nothing while another one lasts.
pub(crate) struct ScriptErrors {
    _listener: Rc<Listener>,
    count_at_start: u64,
}

impl ScriptErrors {
    pub fn watch() -> Self {
        let listener = LISTENER.with_borrow(Weak::upgrade).unwrap_or_else(|| {
            // gdext panics if it first meets a class as the type of an array's elements.
            ScriptBacktrace::class_id();
            let logger = LightfootScriptErrors::new_gd();
            Os::singleton().add_logger(&logger);
            Rc::new(Listener(logger))
        });
        LISTENER.set(Rc::downgrade(&listener));
        Self {
            _listener: listener,
            count_at_start: COUNT.get(),
        }
    }

    /// Whether there has been one since the watch began.
    pub fn any(&self) -> bool {
        COUNT.get() != self.count_at_start
    }
}

struct Listener(Gd<LightfootScriptErrors>);

impl Drop for Listener {
    fn drop(&mut self) {
        Os::singleton().remove_logger(&self.0);
    }
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = Logger)]
struct LightfootScriptErrors;

#[godot_api]
impl ILogger for LightfootScriptErrors {
    // Any thread may log, so it must not bind the object.
    #[func(gd_self)]
    fn log_error(
        _this: Gd<Self>,
        _function: GString,
        _file: GString,
        _line: i32,
        _code: GString,
        _rationale: GString,
        _editor_notify: bool,
        error_type: i32,
        _backtraces: Array<Gd<ScriptBacktrace>>,
    ) {
        if error_type == ErrorType::SCRIPT.ord() {
            COUNT.set(COUNT.get() + 1);
        }
    }
}
