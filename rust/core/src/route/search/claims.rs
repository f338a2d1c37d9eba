//! Keeps the search from doing nearly the same thing from every cell.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use glam::IVec3;

use super::attempt::PlaceId;
use crate::route::moves::Button;
use crate::route::reading::Support;
use crate::route::space::{Carrier, Spot};

/// Something that is done once in each cell of its own size.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Deed {
    LookOverhead,
    /// Each of the rest has a sector, and the region that it starts from.
    BlindJump(u8, PlaceId, Support),
    Fall(u8, PlaceId),
    /// With the air jumps that are left.
    Press(u8, PlaceId, Button, u8),
    /// With the sector of the wall's normal, and the air jumps that are left.
    WallJump(u8, PlaceId, u8, u8),
}

type Cell = (Option<Carrier>, IVec3);

#[derive(Default)]
pub struct Claims {
    /// Each with its tick.
    deeds: HashMap<(Deed, Cell), u32>,
    /// By target, and by the region that it was aimed at from if that matters.
    aims: HashMap<(Cell, Option<PlaceId>), Aimed>,
}

#[derive(Clone, Copy)]
struct Aimed {
    least_effort: f32,
    count: u8,
    tick: u32,
}

impl Deed {
    pub fn cell(self, spot: Spot) -> IVec3 {
        match self {
            Self::LookOverhead => spot.cell(1.5, 1.5),
            Self::BlindJump(..) => spot.cell(2.0, 1.0),
            Self::Fall(..) => spot.cell(1.5, 1.0),
            Self::Press(..) | Self::WallJump(..) => spot.cell(1.0, 0.5),
        }
    }
}

impl Claims {
    /// True for the first to ask, and for the first since the tick `void_before`.
    pub fn claim(&mut self, deed: Deed, spot: Spot, now: u32, void_before: u32) -> bool {
        match self.deeds.entry((deed, (spot.carrier, deed.cell(spot)))) {
            Entry::Occupied(it) if *it.get() >= void_before => false,
            entry => {
                entry.insert_entry(now);
                true
            }
        }
    }

    /// Whether a jump at `target` is worth making: it is one of the first, or easier than those.
    pub fn claim_aim(
        &mut self,
        (target, region): (Spot, Option<PlaceId>),
        effort: f32,
        now: u32,
        void_before: u32,
    ) -> bool {
        const FREE_TRIES: u8 = 2;
        const EASIER: f32 = 0.1;
        let fresh = Aimed {
            least_effort: f32::INFINITY,
            count: 0,
            tick: now,
        };
        let key = ((target.carrier, target.cell(1.5, 0.5)), region);
        let aimed = self.aims.entry(key).or_insert(fresh);
        if aimed.tick < void_before {
            *aimed = fresh;
        }
        let is_worth_it = aimed.count < FREE_TRIES || effort < aimed.least_effort - EASIER;
        if is_worth_it {
            aimed.least_effort = aimed.least_effort.min(effort);
            aimed.count = aimed.count.saturating_add(1);
        }
        is_worth_it
    }
}
