//! The classes that scripts see.

mod acoustics;
mod cone;
mod cover;
mod evidence;
mod guard;
mod landing_listener;
mod level;
mod lookouts;
mod readings;
mod singleton;
mod target;
mod warnings;

pub(crate) use cone::draw_cones;
pub(crate) use guard::GuardVision;
pub(crate) use lookouts::{Figure, Lookouts};
pub(crate) use readings::{GuardReading, is_player, read_guards};
pub(crate) use warnings::warnings;
