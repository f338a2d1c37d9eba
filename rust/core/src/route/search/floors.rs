//! The floors that rays find around the search, so that jumps can be aimed.

use std::collections::HashMap;

use glam::{IVec3, Vec3};

use super::places::{CELL, PlaceId, Places};
use crate::route::level::Level;
use crate::route::reading::Support;
use crate::route::space::{Bounds, Spot};

/// Floors are found in cubes of this size, when first asked for.
const CHUNK: f32 = 4.0;
/// A floor that is narrower than this may be missed.
const RAY_SPACING: f32 = 0.25;
/// A ray goes on this far below each surface, to find storeys.
const SLAB: f32 = 0.3;

#[derive(Default)]
pub struct Floors(HashMap<IVec3, Vec<Floor>>);

pub struct Floor {
    pub point: Vec3,
    pub spot: Spot,
    state: State,
}

#[derive(Clone, Copy)]
enum State {
    Unchecked,
    Cramped,
    Open,
    Reached(PlaceId),
}

/// A chunk, and an index in it.
pub type FloorId = (IVec3, usize);

impl Floor {
    /// As far as is known without asking the level.
    pub fn may_be_wanted(&self, is_wanted: impl Fn(PlaceId) -> bool) -> bool {
        match self.state {
            State::Cramped => false,
            State::Reached(place) => is_wanted(place),
            State::Unchecked | State::Open => true,
        }
    }

    /// Finds out whether it has been reached, or else has room.
    pub fn check<L: Level>(&mut self, level: &mut L, places: &Places<L::Saved>) {
        if let State::Cramped | State::Reached(_) = self.state {
            return;
        }
        // Places do not fill every cell, and keep a radius from walls.
        let mut beside = cells(IVec3::NEG_ONE, IVec3::ONE)
            .filter_map(|offset| places.find_beside(self.spot, Support::Ground, offset));
        let is_level = |&id: &PlaceId| (places[id].spot.local - self.spot.local).y.abs() < SLAB;
        self.state = match (beside.find(is_level), self.state) {
            (Some(place), _) => State::Reached(place),
            (None, State::Unchecked) if !level.has_room(self.point) => State::Cramped,
            (None, _) => State::Open,
        };
    }
}

impl Floors {
    /// Calls `visit` with each floor of the chunks that `bounds` meets.
    pub fn visit(
        &mut self,
        level: &mut impl Level,
        bounds: Bounds,
        mut visit: impl FnMut(FloorId, &Floor),
    ) {
        for chunk in chunks(bounds) {
            let floors = self.0.entry(chunk).or_insert_with(|| scan(level, chunk));
            (floors.iter().enumerate()).for_each(|(index, floor)| visit((chunk, index), floor));
        }
    }

    /// One that the last visit gave.
    pub fn get(&mut self, (chunk, index): FloorId) -> Option<&mut Floor> {
        self.0.get_mut(&chunk)?.get_mut(index)
    }

    pub fn forget(&mut self, bounds: Bounds) {
        let size = (bounds.max - bounds.min) / CHUNK + 1.0;
        if size.element_product() > self.0.len() as f32 {
            (self.0).retain(|&chunk, _| !bounds.meets(chunk_bounds(chunk)));
        } else {
            chunks(bounds).for_each(|chunk| drop(self.0.remove(&chunk)));
        }
    }
}

fn cells(min: IVec3, max: IVec3) -> impl Iterator<Item = IVec3> {
    let columns = (min.x..=max.x).flat_map(move |x| (min.z..=max.z).map(move |z| (x, z)));
    columns.flat_map(move |(x, z)| (min.y..=max.y).map(move |y| IVec3::new(x, y, z)))
}

fn chunks(bounds: Bounds) -> impl Iterator<Item = IVec3> {
    let [min, max] = [bounds.min, bounds.max].map(|it| Spot::fixed(it).cell(CHUNK, CHUNK));
    cells(min, max)
}

fn chunk_bounds(chunk: IVec3) -> Bounds {
    let min = chunk.as_vec3() * CHUNK - Spot::CELL_OFFSET;
    let max = min + CHUNK;
    Bounds { min, max }
}

/// One floor for each cell.
fn scan(level: &mut impl Level, chunk: IVec3) -> Vec<Floor> {
    let (bounds, mut floors) = (chunk_bounds(chunk), Vec::<Floor>::new());
    let last = (CHUNK / RAY_SPACING) as i32 - 1;
    for column in cells(IVec3::ZERO, IVec3::new(last, 0, last)) {
        let mut from = (bounds.min + (column.as_vec3() + 0.5) * RAY_SPACING).with_y(bounds.max.y);
        while from.y > bounds.min.y
            && let Some(surface) = level.surface_below(from, from.y - bounds.min.y)
        {
            let point = surface.point;
            let cell = |point| Spot::fixed(point).cell(CELL, CELL);
            if surface.is_floor && floors.iter().all(|it| cell(it.point) != cell(point)) {
                let (spot, state) = (level.spot(surface.carrier, point), State::Unchecked);
                floors.push(Floor { point, spot, state });
            }
            from.y = point.y - SLAB;
        }
    }
    floors
}
