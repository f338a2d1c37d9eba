//! LightfootNavigator and LightfootLinks, and the live copy of a level that they share.

mod baker;
mod driver;
mod navigator;
mod preview;
mod settings;
mod survey;
mod traveller;

pub(crate) use navigator::LightfootNavigator;
pub(crate) use preview::{reachable_floor, way_between};
