//! The `LightfootInteractor` node.

use godot::prelude::*;
use lightfoot_core::movement::abilities::interaction::Interactor;

use super::interactable::{LightfootInteractable, Pockets};
use crate::movers::abilities::class::ability_class;
use crate::physics::AreaProbe;
use crate::support::Warnings;

ability_class! {
    /// Lets a mover use each LightfootInteractable that it comes to. Add it as a child of the mover,
    /// and set its `action`.
    ///
    /// A press uses the one in `reach` that is most nearly ahead, or most nearly along `aim` if that
    /// is set, and never one behind a wall. It is `active` while its button is held on one that has
    /// a `hold_time`. Replays hold its button, and snapshots its items.
    pub struct LightfootInteractor {
        pub(crate) rules: Interactor,
        pub(super) focused: Option<InstanceId>,
        /// What `focus_changed` last told of.
        pub(super) announced: Option<InstanceId>,
        pub(super) probe: Option<AreaProbe>,
    }

    properties {
        /// How far from the mover's middle, at any height from its feet to its head, the shape of an
        /// interactable may be.
        #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "m"))]
        reach: f64 => rules.reach;
        /// What it has been given, such as keys. Those that you enter here are the ones that it
        /// starts with. A script gets a copy, so assign the changed list back.
        #[export]
        items: PackedStringArray => rules.items;
    }

    impl {
        /// `focus` is another interactable, or none.
        #[signal]
        fn focus_changed();

        #[func]
        fn get_focus(&self) -> Option<Gd<LightfootInteractable>> {
            Gd::try_from_instance_id(self.focused?).ok()
        }

        #[func]
        fn get_progress(&self) -> f64 {
            if self.get_active() { self.rules.progress() } else { 0.0 }
        }
    }

    read_only {
        /// The interactable that a press would use, as of the mover's last step, or null.
        /// Read-only.
        focus: Option<Gd<LightfootInteractable>>;
        /// How much of the focus's `hold_time` has passed, from 0 to 1. Read-only.
        progress: f64;
    }
}

#[godot_dyn]
impl Pockets for LightfootInteractor {
    fn items(&mut self) -> &mut Vec<String> {
        &mut self.rules.items
    }
}

impl LightfootInteractor {
    fn check(&self, mover: &Gd<Node>, found: &mut Warnings) {
        found.add_if(
            self.slot.action().is_empty() && mover.get("use_input_actions").booleanize(),
            "Action is empty, so no button uses anything",
            "Set it to an input action",
        );
    }
}
