//! What a level has for guards besides walls: lights, cover, evidence and acoustics.

pub(crate) mod acoustics;
mod area_light;
pub(crate) mod covers;
pub(crate) mod evidence;
mod light_group;
mod lights;

pub(crate) use light_group::LIGHT_GROUP;
pub(crate) use lights::Lights;
pub(crate) use lights::lamps_around;
