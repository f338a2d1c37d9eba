//! The mover's way to one session of a recorder.

use std::cell::Cell;
use std::rc::Rc;

use glam::Vec3;
use godot::prelude::*;
use lightfoot_core::movement::Input;
use lightfoot_core::replay::{Divergence, Frame};

use super::recorder::LightfootRecorder;
use super::session::Session;
use crate::movers::StepObserver;
use crate::support::{ToGodotType, emit};

pub(super) struct SessionObserver {
    recorder: Gd<LightfootRecorder>,
    /// A signal handler may end the session while the mover still holds the link.
    is_cut: Cell<bool>,
}

impl SessionObserver {
    pub fn to(recorder: Gd<LightfootRecorder>) -> Rc<Self> {
        let is_cut = Cell::new(false);
        Rc::new(Self { recorder, is_cut })
    }

    pub fn cut(&self) {
        self.is_cut.set(true);
    }

    fn with_recorder<T>(&self, act: impl FnOnce(&mut LightfootRecorder) -> T) -> Option<T> {
        (!self.is_cut.get()).then(|| act(&mut self.recorder.clone().bind_mut()))
    }
}

impl StepObserver for SessionObserver {
    fn feed(&self) -> Option<Input> {
        self.with_recorder(|recorder| recorder.session.as_ref()?.next_input())?
    }

    fn stepped(&self, input: Input, position: Vec3) {
        self.with_recorder(|recorder| recorder.take_step(Frame { input, position }));
    }

    fn announce(&self) {
        let news = self.with_recorder(|recorder| recorder.session.as_mut().map(Session::take_news));
        let Some((mut mover, news)) = news.flatten() else {
            return;
        };
        let can_move = mover.is_instance_valid() && mover.is_inside_tree();
        if let Some(checkpoint) = news.correction.filter(|_| can_move) {
            mover.set_global_position(checkpoint.godot());
        }
        if let Some(Divergence { tick, distance }) = news.divergence {
            emit(&self.recorder, "diverged", vslice![tick, distance]);
        }
        if news.is_over && self.with_recorder(LightfootRecorder::end_session).is_some() {
            emit(&self.recorder, "finished", &[]);
        }
    }
}
