//! A Rust closure on a signal, for as long as a value lives.

use godot::prelude::*;

/// Dropping it disconnects the closure, which may be what drops it.
pub(crate) struct Connection {
    emitter: Gd<Object>,
    signal: StringName,
    callable: Callable,
}

impl Connection {
    pub fn new(
        mut emitter: Gd<Object>,
        signal: &str,
        handler: impl Fn(&[&Variant]) + 'static,
    ) -> Self {
        let callable = Callable::from_fn("lightfoot_handler", move |arguments| handler(arguments));
        emitter.connect(signal, &callable);
        Self {
            emitter,
            signal: signal.into(),
            callable,
        }
    }

    /// As each tick begins, before any node has moved, and while the game is paused too.
    pub fn on_each_tick(node: &Node, handler: impl Fn() + 'static) -> Self {
        Self::new(node.get_tree().upcast(), "physics_frame", move |_| {
            handler()
        })
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if self.emitter.is_instance_valid()
            && self.emitter.is_connected(&self.signal, &self.callable)
        {
            self.emitter.disconnect(&self.signal, &self.callable);
        }
    }
}
