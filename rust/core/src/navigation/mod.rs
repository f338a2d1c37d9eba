//! Taking a mover to a place: walking on the engine's navigation meshes, and leaping between them.
//!
//! All that is derived from a level is made when it is first asked for, a tile at a time, and is kept
//! under a digest of what it was made from. So no answer depends on what was asked before, and a mover
//! that is restored in another process goes on as it would have. Up is +Y here, as in a rollout.

mod agent;
mod atlas;
mod backward;
mod bake;
mod follow;
mod funnel;
mod links;
mod mesh;
mod questions;
mod search;
mod terrain;
mod tiles;

pub use agent::Agent;
pub use atlas::{Atlas, Chart};
pub use bake::{Bake, BakedLink};
pub(crate) use follow::CROWD_RANGE;
pub use follow::{Character, Claim, Crowd, Host, Moment, Navigator, News, Order, Status, Steering};
pub use links::{DeadEnd, Kind, Link, Obstacle, Spacing};
pub use mesh::{BakeJob, BakeSettings, Baker, Obstruction};
pub use questions::{Answer, Asker};
pub use search::Preferences;
pub use terrain::{Fixture, Hint, Region, Terrain};
