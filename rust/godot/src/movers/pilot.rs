//! The hook by which a navigator gives a mover its input, and is stored with it.

use lightfoot_core::bounded::{Delta, Factor};
use lightfoot_core::format::v2;
use lightfoot_core::navigation::Order;

/// The mover holds it weakly. Only `announce` may run a script, and only it and `steer` may bind the mover.
pub(crate) trait Pilot {
    /// Before each step. `None` leaves the input to the mover.
    fn steer(&self, delta: Delta) -> Option<Helm>;

    /// Follows the step's own signals.
    fn announce(&self);

    /// The mover has been teleported.
    fn interrupt(&self);

    fn save(&self) -> Option<v2::Navigator>;

    fn load(&self, stored: Option<&v2::Navigator>);
}

pub(crate) struct Helm {
    pub order: Order,
    /// In place of the mover's own, for this step.
    pub speed_scale: Option<Factor>,
}
