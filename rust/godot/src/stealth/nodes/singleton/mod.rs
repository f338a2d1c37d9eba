//! The `Lightfoot` singleton.

mod class;
mod levels;
mod movers;
