//! Following a way, step by step, with nothing but the mover's own input.

mod crowd;
mod following;
mod navigator;
mod planning;
mod recovery;
mod route;
mod steering;
mod stored;
mod turn;
mod walker;

pub(crate) use crowd::CROWD_RANGE;
pub use crowd::{Character, Claim, Crowd};
pub use navigator::{Navigator, News, Order, Status};
pub use steering::{Host, Moment, Steering};
