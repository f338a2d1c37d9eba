//! A mover, as its navigator uses it.

use std::rc::Rc;

use lightfoot_core::movement::bridge::{Mover, World};
use lightfoot_core::navigation::Host;

use super::any_mover::{AnyMover, of_any_class};
use super::collision::with_ready_collider;
use super::pilot::Pilot;

impl AnyMover {
    pub fn set_pilot(&mut self, pilot: &Rc<dyn Pilot>) {
        self.with_motor(|motor| motor.pilot = Some(Rc::downgrade(pilot)));
    }
}

impl Host for AnyMover {
    fn copy(&mut self) -> Mover {
        AnyMover::copy(self)
    }

    fn with_world(&mut self, action: &mut dyn FnMut(&mut dyn World)) {
        of_any_class!(self, node => with_ready_collider(&mut *node.bind_mut(), |it, _| action(it)));
    }
}
