//! The abilities that Lightfoot brings. They use nothing of a `Motion` that a script cannot.

mod air_control;
mod any;
mod climb;
mod dash;
mod layers;
mod ledge_grab;
mod mantle;
mod stick;
mod stored;
mod swim;
mod wall_jump;

pub use self::air_control::{Acceleration, AirControl};
pub use self::any::BuiltIn;
pub use self::climb::Climb;
pub use self::dash::Dash;
pub use self::layers::Layers;
pub use self::ledge_grab::LedgeGrab;
pub use self::swim::Swim;
pub use self::wall_jump::WallJump;
