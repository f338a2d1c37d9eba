//! Format version 2. Postcard stores no names, only fields and variants in the order in which they
//! are declared. So it grows only by variants at the end of an enum, such as [`Section`].

mod ability;
mod builtins;
mod guard;
mod interaction;
mod level;
mod mover;
mod navigator;
mod replay;
mod slot;
mod value;

pub use ability::*;
pub use builtins::*;
pub use guard::*;
pub use interaction::*;
pub use level::*;
pub use mover::*;
pub use navigator::*;
pub use replay::*;
pub use slot::*;
pub use value::*;
