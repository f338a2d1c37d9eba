//! A live copy of a level for navigators: its bodies, its own meshes and its characters.

mod bodies;
mod glance;
mod layout;
mod preparation;
mod shared;

pub(super) use shared::Survey;
