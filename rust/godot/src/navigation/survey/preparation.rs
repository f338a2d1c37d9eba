//! Baking and proving ahead of need, so that a chase starts with no dear tick.
//!
//! It only fills caches. So it may go by the clock, and still change no result.

use std::collections::{HashSet, VecDeque};
use std::rc::Rc;
use std::time::{Duration, Instant};

use glam::{IVec2, Vec3};
use lightfoot_core::navigation::{Agent, Atlas};

/// The metres round each navigator that are made ready.
const RANGE: f32 = 48.0;
/// The time that it takes as a level starts, and in each later tick. One tile's bake may take longer.
const HEAD_START: Duration = Duration::from_millis(100);
const SLICE: Duration = Duration::from_millis(1);

#[derive(Default)]
pub(super) struct Preparation {
    /// Each for an agent, on some navigation layers.
    pending: VecDeque<(Rc<Agent>, u32, IVec2)>,
    asked: HashSet<(u64, u32, IVec2)>,
    has_started: bool,
}

impl Preparation {
    pub fn add_round(&mut self, atlas: &Atlas, feet: Vec3, agent: &Rc<Agent>, layers: u32) {
        for tile in atlas.chart(agent, layers).tiles_round(feet, RANGE) {
            if self.asked.insert((agent.digest(), layers, tile)) {
                self.pending.push_back((agent.clone(), layers, tile));
            }
        }
    }

    /// For a level that has changed.
    pub fn forget(&mut self) {
        self.asked = self
            .pending
            .iter()
            .map(|it| (it.0.digest(), it.1, it.2))
            .collect();
    }

    pub fn work(&mut self, atlas: &Atlas) {
        if self.pending.is_empty() {
            return;
        }
        let end = Instant::now()
            + if std::mem::replace(&mut self.has_started, true) {
                SLICE
            } else {
                HEAD_START
            };
        while let Some((agent, layers, tile)) =
            self.pending.front().filter(|_| Instant::now() < end)
        {
            if !atlas.chart(agent, *layers).prepare(*tile) {
                self.pending.pop_front();
            }
        }
    }
}
