//! The finder on levels of boxes. Guards, abilities and zones are tested in the engine.

mod courses;
mod events;
mod examples;
mod yard;
