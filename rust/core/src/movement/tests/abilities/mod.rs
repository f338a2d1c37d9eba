//! The built-in abilities and zones, all on one mover.

mod athlete;
mod dash;
mod ladders;
mod ledges;
mod walls;
mod water;
mod zones;
