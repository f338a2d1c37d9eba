//! What the code that the three classes share needs of each.

use godot::obj::WithBaseField;
use godot::prelude::*;
use lightfoot_core::bounded::OutOfRange;
use lightfoot_core::format::Kind;
use lightfoot_core::movement::{Event, JumpTuning, Tuning};

use super::animation::TreeDriver;
use super::motor::Motor;
use crate::physics::{Collider, ColliderKind};

/// The parts that `mover_class!` gives a class.
pub(super) trait HasMotor: WithBaseField + Inherits<Node3D> + Inherits<Node> {
    const KIND: Kind;
    type ColliderKind: ColliderKind;

    fn motor(&self) -> &Motor;

    fn motor_mut(&mut self) -> &mut Motor;

    /// As `to_gd`, which checks the node's class by name on each call.
    fn this(&self) -> Gd<Self>;

    fn collider_slot(&mut self) -> &mut Option<Box<Collider<Self::ColliderKind>>>;
}

pub(super) trait Mover: HasMotor {
    /// Hands the class's own settings to the collider and the motor.
    fn prepare(&mut self, collider: &mut Self::ColliderKind);

    /// Shows a step or a restored state, before any signal.
    fn show(&mut self, _events: &[Event]) {}

    fn tree_driver(&self) -> Option<&TreeDriver> {
        None
    }

    /// Takes over the tuning of the jump. A refusal changes nothing.
    fn set_jump(&mut self, jump: JumpTuning) -> Result<(), OutOfRange> {
        self.motor_mut().tuning.jump = jump;
        Ok(())
    }

    /// False if the class has a mask of its own for ground, and that is empty.
    fn has_ground_layers(&self) -> bool {
        true
    }

    fn as_node(&self) -> Gd<Node3D> {
        self.to_gd().upcast()
    }

    /// The tuning that its next step would have, with the timing of its animations.
    fn tuning(&self) -> Tuning {
        let mut tuning = self.motor().tuning;
        if let Some(driver) = self.tree_driver() {
            driver.read_timing(driver.machine().as_ref(), &mut tuning);
        }
        tuning
    }
}
