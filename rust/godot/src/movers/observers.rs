//! The hook by which recorders follow a mover's steps, and take over its input.

use std::rc::{Rc, Weak};

use lightfoot_core::movement::AbilityInput;
use lightfoot_core::movement::Input;
use lightfoot_core::replay::Frame;

pub(crate) trait StepObserver {
    /// The input for the next step, in place of the player's.
    fn feed(&self) -> Option<Input> {
        None
    }

    /// Likewise for the ability called `name`.
    fn feed_ability(&self, _name: &str) -> Option<AbilityInput> {
        None
    }

    /// Whether it gives the input. It still does in the signals of the last step that it fed.
    fn is_feeding(&self) -> bool {
        false
    }

    /// It may turn the mover, and so run its script.
    fn before_step(&self) {}

    /// A step has ended, in which the abilities had this input. It must run no script.
    fn stepped(&self, frame: Frame, abilities: &[(String, AbilityInput)]);

    /// The game has saved the mover in these bytes: its snapshot, or a quick save.
    fn captured(&self, _saved: &[u8]) {}

    /// The game has put the mover back to such bytes, in which this was its `snapshot`.
    fn restored(&self, _saved: &[u8], _snapshot: &[u8]) {}

    /// Follows the step's signals. Their handlers may have done anything.
    fn announce(&self) {}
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

    pub(super) fn feed_ability(&self, name: &str) -> Option<AbilityInput> {
        self.iter().find_map(|observer| observer.feed_ability(name))
    }

    /// One that feeds goes first, so that a recording sees how it has turned the mover.
    pub(super) fn before_step(&self) {
        for feeds in [true, false] {
            let due = self.iter().filter(|it| it.is_feeding() == feeds);
            due.for_each(|observer| observer.before_step());
        }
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
