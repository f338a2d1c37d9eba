//! Zones: the node, and how a mover finds and announces those that it is in.

mod finder;
pub(super) mod springs;
mod visits;
mod zone;

pub(crate) use visits::Visits;
pub(crate) use zone::LightfootZone;
