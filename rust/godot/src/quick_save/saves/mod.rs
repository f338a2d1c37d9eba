//! Save slots: a quick save in a file, together with which nodes the level has lost and gained.

mod blueprint;
mod census;
mod class;
mod rebuild;
mod revival;
mod slots;
mod wiring;
