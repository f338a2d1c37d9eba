//! Running one future alongside the game.

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use godot::classes::DisplayServer;
use godot::classes::node::InternalMode;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use crate::support::KeepAlive;

thread_local! {
    static TASK: RefCell<Option<Pin<Box<dyn Future<Output = ()>>>>> = const { RefCell::new(None) };
    /// False from the moment that it ends or is cancelled, which it may be while it runs.
    static IS_LIVE: Cell<bool> = const { Cell::new(false) };
    static NOW: Cell<Option<Moment>> = const { Cell::new(None) };
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Moment {
    /// A scene that is added now begins just as a game's first scene does.
    BetweenFrames,
    /// No node has moved yet, and all of the last tick is over.
    TickBegins,
    /// The mover has just made its own step, if it makes any.
    MoversTurn,
}

pub(super) fn is_busy() -> bool {
    IS_LIVE.get() || NOW.get().is_some()
}

/// Whether a search is running where nobody can watch it, so that drawing is wasted.
pub(crate) fn is_out_of_sight() -> bool {
    is_busy() && DisplayServer::singleton().get_name() == "headless"
}

/// It begins between this frame and the next.
pub(super) fn start(task: impl Future<Output = ()> + 'static) {
    IS_LIVE.set(true);
    TASK.set(Some(Box::pin(task)));
}

pub(super) fn cancel() {
    IS_LIVE.set(false);
    drop(TASK.take());
}

pub(super) async fn next_moment() -> Moment {
    let mut has_waited = false;
    std::future::poll_fn(|_| {
        match NOW
            .get()
            .filter(|_| std::mem::replace(&mut has_waited, true))
        {
            Some(moment) => Poll::Ready(moment),
            None => Poll::Pending,
        }
    })
    .await
}

/// Returns at once if it is that moment now.
pub(super) async fn until_between_frames() {
    while NOW.get() != Some(Moment::BetweenFrames) {
        next_moment().await;
    }
}

pub(crate) fn between_frames() {
    advance(Moment::BetweenFrames);
}

pub(super) fn tick_begins() {
    advance(Moment::TickBegins);
}

fn advance(moment: Moment) {
    let Some(mut task) = TASK.take() else {
        return;
    };
    let _running = Running::at(moment);
    let is_pending = (task.as_mut().poll(&mut Context::from_waker(Waker::noop()))).is_pending();
    if is_pending && IS_LIVE.get() {
        TASK.set(Some(task));
    }
}

/// Leaves things in order even after a panic.
struct Running;

impl Running {
    fn at(moment: Moment) -> Self {
        NOW.set(Some(moment));
        Self
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        NOW.set(None);
        IS_LIVE.set(TASK.with_borrow(Option::is_some));
    }
}

/// A mover's first child, and so the next node to be processed.
#[derive(GodotClass)]
#[class(init, internal, base = Node)]
pub(super) struct LightfootMoversTurn {
    base: Base<Node>,
    keep_alive: KeepAlive,
}

impl LightfootMoversTurn {
    pub fn add_to(mover: &mut Gd<Node3D>) {
        let mut node = Self::new_alloc().upcast::<Node>();
        node.set_physics_process_priority(mover.get_physics_process_priority());
        mover
            .add_child_ex(&node)
            .internal(InternalMode::FRONT)
            .done();
        node.set_physics_process(true);
    }
}

#[godot_api]
impl INode for LightfootMoversTurn {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::PHYSICS_PROCESS if godot::init::is_main_thread() => {
                let _hold = self.keep_alive.hold();
                let _unborrowed = self.base_mut();
                advance(Moment::MoversTurn);
            }
            NodeNotification::PREDELETE => self.keep_alive.on_predelete(self),
            _ => {}
        }
    }
}
