//! The abilities that Lightfoot brings. They edit a `Motion`, as a script does.

mod air_control;
mod any;
mod climb;
mod corner;
mod dash;
mod hands;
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
