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

/// For an agent, on some navigation layers.
type Tile = (Rc<Agent>, u32, IVec2);

#[derive(Default)]
pub(super) struct Preparation {
    /// These come first: a search needs every tile on its way, but few of their links.
    unbaked: VecDeque<Tile>,
    unproved: VecDeque<Tile>,
    asked: HashSet<(u64, u32, IVec2)>,
    has_started: bool,
}

impl Preparation {
    pub fn add_round(&mut self, atlas: &Atlas, feet: Vec3, agent: &Rc<Agent>, layers: u32) {
        for tile in atlas.chart(agent, layers).tiles_round(feet, RANGE) {
            if self.asked.insert((agent.digest(), layers, tile)) {
                self.unbaked.push_back((agent.clone(), layers, tile));
            }
        }
    }

    /// For a level that has changed.
    pub fn forget(&mut self) {
        self.unbaked.append(&mut self.unproved);
        let pending = self.unbaked.iter();
        self.asked = pending.map(|it| (it.0.digest(), it.1, it.2)).collect();
    }

    pub fn work(&mut self, atlas: &Atlas) {
        let (start, time) = (
            Instant::now(),
            if self.has_started { SLICE } else { HEAD_START },
        );
        while start.elapsed() < time && self.advance(atlas) {
            self.has_started = true;
        }
    }

    /// False if there is nothing left to do.
    fn advance(&mut self, atlas: &Atlas) -> bool {
        if let Some((agent, layers, tile)) = self.unbaked.front() {
            if !atlas.chart(agent, *layers).outline(*tile) {
                self.unproved.extend(self.unbaked.pop_front());
            }
        } else if let Some((agent, layers, tile)) = self.unproved.front() {
            if !atlas.chart(agent, *layers).prove_one(*tile) {
                self.unproved.pop_front();
            }
        } else {
            return false;
        }
        true
    }
}
