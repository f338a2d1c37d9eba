//! The `Lightfoot` singleton.

mod class;
mod levels;
