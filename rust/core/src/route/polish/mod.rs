//! Making a player's route of what the search found: straight, and with each press in the middle of
//! its window.

mod draft;
mod straighten;
mod timing;

use self::draft::Draft;
use crate::moves::Move;
use crate::rollout::{Rollout, Runner};

pub(super) use timing::is_roomy;
pub use timing::{Moment, Timing};

pub(super) struct Polished {
    pub moves: Vec<Move>,
    pub tightest: Option<Timing>,
}

/// The error is where the route did not hold.
pub(super) fn polish(
    rollout: &mut Rollout,
    start: &Runner,
    moves: Vec<Move>,
    mark: usize,
    goes_on: bool,
) -> Result<Polished, glam::Vec3> {
    rollout.wanted = vec![mark];
    let mut draft = Draft {
        rollout,
        start,
        mark,
        goes_on,
        moves,
    };
    draft.check()?;
    draft.straighten();
    let tightest = draft.time();
    Ok(Polished {
        moves: draft.finished(),
        tightest,
    })
}
