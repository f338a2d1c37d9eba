//! What guards look for.

mod hierarchy;
mod list;
mod motion;
mod overlooked;
mod parts;
pub(crate) mod stances;

pub(crate) use list::{Target, Targets};
pub(crate) use motion::Motion;
pub(crate) use overlooked::Overlooked;
pub(crate) use parts::TargetParts;
