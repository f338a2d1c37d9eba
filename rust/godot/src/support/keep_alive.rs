//! Lets a script free a node in the middle of that node's own work.
//!
//! gdext borrows a node for the whole of a notification, and aborts if it is destroyed meanwhile.
//! The engine too goes on using an object after its notification or signal. So while the node is
//! held, freeing it takes it out of the tree and frees its children, and its memory goes later.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::Script;
use godot::obj::WithBaseField;
use godot::prelude::*;

/// A field of the node, which has to pass on its `PREDELETE` notification.
#[derive(Clone, Default)]
pub(crate) struct KeepAlive(Rc<Status>);

#[derive(Default)]
struct Status {
    holds: Cell<u32>,
    is_freed: Cell<bool>,
}

impl KeepAlive {
    /// Keeps the node's memory until the result is dropped. Take it before any script can run.
    pub fn hold(&self) -> Hold {
        self.0.holds.update(|holds| holds + 1);
        Hold(self.0.clone())
    }

    pub fn is_held(&self) -> bool {
        self.0.holds.get() > 0
    }

    /// Whether a script has freed the node, which must then do and emit nothing more.
    pub fn is_freed(&self) -> bool {
        self.0.is_freed.get()
    }

    pub fn on_predelete<T: WithBaseField + Inherits<Node>>(&self, owner: &T) {
        if self.is_held() {
            self.0.is_freed.set(true);
            postpone_free(owner.to_gd().upcast());
        }
    }
}

/// For a node's `PREDELETE` notification: keeps its memory until the calls that are deferred so far.
pub(crate) fn postpone_free(mut node: Gd<Node>) {
    node.cancel_free();
    let id = node.instance_id();
    let finish = Callable::from_fn("lightfoot_free", move |_| {
        if let Ok(mut node) = Gd::<Node>::try_from_instance_id(id) {
            // Its script has been told of its end once already.
            node.set_script(Gd::<Script>::null_arg());
            node.free();
        }
    });
    finish.call_deferred(&[]);
}

pub(crate) struct Hold(Rc<Status>);

impl Hold {
    /// See [`KeepAlive::is_freed`].
    pub fn is_freed(&self) -> bool {
        self.0.is_freed.get()
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.0.holds.update(|holds| holds - 1);
    }
}
