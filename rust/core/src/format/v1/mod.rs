//! Format version 1. Users have files of it, so nothing here may change: postcard stores no names,
//! only fields and variants in the order in which they are declared.
//!
//! Units are metres and seconds.

mod guard;
mod mover;
mod replay;

pub use guard::*;
pub use mover::*;
pub use replay::*;
