//! The classes that scripts see.

mod acoustics;
mod cone;
mod cover;
mod evidence;
mod guard;
mod landing_listener;
mod lookouts;
mod readings;
mod singleton;
mod target;
mod warnings;

pub(crate) use cone::{draw_cones, stop_drawing_cones};
pub(crate) use cover::LightfootCover;
pub(crate) use evidence::LightfootEvidence;
pub(crate) use guard::{GuardVision, MovedGuard};
pub(crate) use lookouts::Lookouts;
pub(crate) use readings::{GuardReading, is_player, read_guards};
pub(crate) use singleton::{Lightfoot, accept, if_on_main_thread};
pub(crate) use warnings::warnings;
