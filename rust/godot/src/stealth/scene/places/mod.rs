//! What a level has for guards besides walls: lights, cover, evidence and acoustics.

pub(crate) mod acoustics;
pub(crate) mod covers;
pub(crate) mod evidence;
mod lights;

pub(crate) use lights::{LIGHT_GROUP, Lights};
