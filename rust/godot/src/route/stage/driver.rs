//! Giving the real mover one command at a time.

use std::cell::Cell;

use lightfoot_core::movement::AbilityInput;
use lightfoot_core::movement::Input;
use lightfoot_core::movement::bridge::Command;
use lightfoot_core::replay::Frame;

use crate::movers::StepObserver;

pub(super) struct Driver {
    /// In tree order.
    pub ability_names: Vec<String>,
    /// For the next step, which takes it.
    pub command: Cell<Option<Command>>,
}

impl StepObserver for Driver {
    fn feed(&self) -> Option<Input> {
        Some(self.command.get().unwrap_or_default().input)
    }

    fn feed_ability(&self, name: &str) -> Option<AbilityInput> {
        let index = self.ability_names.iter().position(|it| it == name)?;
        Some(self.command.get().unwrap_or_default().ability_input(index))
    }

    fn is_feeding(&self) -> bool {
        true
    }

    fn stepped(&self, _frame: Frame, _abilities: &[(String, AbilityInput)]) {
        self.command.set(None);
    }
}
