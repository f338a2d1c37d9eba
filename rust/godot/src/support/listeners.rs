//! Who is connected to a signal.

use godot::classes::object::ConnectFlags;
use godot::prelude::*;

pub(crate) struct Listener {
    pub callable: Callable,
    flags: u64,
}

pub(crate) fn listeners(emitter: &Object, signal: &str) -> Vec<Listener> {
    let read = |connection: VarDictionary| {
        Some(Listener {
            callable: connection.get("callable")?.try_to().ok()?,
            flags: connection.get("flags")?.try_to::<u32>().ok()?.into(),
        })
    };
    let connections = emitter.get_signal_connection_list(signal);
    connections.iter_shared().filter_map(read).collect()
}

impl Listener {
    /// Emits `signal` to this listener alone, unless an earlier handler has ended the connection.
    pub fn notify(&self, emitter: &Gd<Object>, signal: &str, arguments: &[Variant]) {
        let is_live = emitter.is_instance_valid()
            && !emitter.is_blocking_signals()
            && self.callable.is_valid()
            && emitter.is_connected(signal, &self.callable);
        if !is_live {
            return;
        }
        let has = |flag: ConnectFlags| self.flags & flag.ord() != 0;
        if has(ConnectFlags::ONE_SHOT) {
            emitter.clone().disconnect(signal, &self.callable);
        }
        let source = has(ConnectFlags::APPEND_SOURCE_OBJECT).then(|| emitter.to_variant());
        let arguments: Vec<_> = arguments.iter().cloned().chain(source).collect();
        if has(ConnectFlags::DEFERRED) {
            self.callable.call_deferred(&arguments);
        } else {
            self.callable.call(&arguments);
        }
    }
}

/// Drops what an object that outlives GDScript holds of any script: its connections and metadata.
/// Godot corrupts the heap if a lambda is destroyed after its language has shut down.
pub(crate) fn release_scripts(object: &mut Object) {
    for info in object.get_signal_list().iter_shared() {
        let signal = info.get_or_nil("name").to_string();
        for Listener { callable, .. } in listeners(object, &signal) {
            // A reference-counted connection takes several.
            while object.is_connected(&signal, &callable) {
                object.disconnect(&signal, &callable);
            }
        }
    }
    for name in object.get_meta_list().iter_shared() {
        object.remove_meta(&name);
    }
}
