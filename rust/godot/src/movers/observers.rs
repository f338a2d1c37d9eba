//! The hook by which recorders follow a mover's steps, and take over its input.

use std::rc::{Rc, Weak};

use glam::Vec3;
use lightfoot_core::movement::Input;

pub(crate) trait StepObserver {
    /// The input for the next step, in place of the player's.
    fn feed(&self) -> Option<Input>;

    /// Whether it gives the input. It still does in the signals of the last step that it fed.
    fn is_feeding(&self) -> bool;

    /// A step with `input` ended at the global `position`. It must run no script.
    fn stepped(&self, input: Input, position: Vec3);

    /// Follows the step's signals. Their handlers may have done anything.
    fn announce(&self);
}

/// An observer leaves by being dropped.
#[derive(Clone, Default)]
pub(crate) struct Observers(Vec<Weak<dyn StepObserver>>);

impl Observers {
    pub fn add(&mut self, observer: &Rc<dyn StepObserver>) {
        self.0.retain(|old| old.strong_count() > 0);
        self.0.push(Rc::downgrade(observer));
    }

    pub fn feed(&self) -> Option<Input> {
        self.iter().find_map(|observer| observer.feed())
    }

    pub fn has_feeder(&self) -> bool {
        self.iter().any(|observer| observer.is_feeding())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Rc<dyn StepObserver>> {
        self.0.iter().filter_map(Weak::upgrade)
    }
}
