//! All of a level's bodies through time, and finding those at a place or on a line.

use std::cell::Cell;

use foldhash::HashMap;
use glam::Vec3;
use parry3d_f64::query::Ray;

use super::body::Body;
use super::bounds::{Bounds, wide};
use super::form::Backs;
use super::form::Sides;
use super::tree::Tree;
use crate::collision::BodyId;
use crate::track::Track;

/// A body has the same index in every load of its level.
#[derive(Clone, Default)]
pub struct Geometry {
    entries: Vec<Entry>,
    by_id: HashMap<i64, usize>,
    /// Over all the space that each has ever been in.
    solids: Tree,
    areas: Tree,
    is_indexed: bool,
    /// Changes up to this tick are in the past.
    start: u32,
    changing: Vec<usize>,
}

#[derive(Clone)]
struct Entry {
    track: Track<Body>,
    swept: Bounds,
    is_area: bool,
    last_move: u32,
}

#[derive(Debug, Clone, Copy)]
pub struct RayHit {
    pub body: usize,
    pub point: Vec3,
    pub normal: Vec3,
    /// It is of a mesh or a heightmap, which has no inside.
    pub is_sheet: bool,
}

impl Geometry {
    /// Ticks come in order. Queries find the body after the next [`Self::index`].
    pub fn set(&mut self, index: usize, tick: u32, body: Option<Body>) {
        let unknown = || Entry {
            track: Track::default(),
            swept: Bounds::EMPTY,
            is_area: false,
            last_move: 0,
        };
        let count = self.entries.len().max(index + 1);
        self.entries.resize_with(count, unknown);
        let entry = &mut self.entries[index];
        let before = entry.track.at(tick).map(|it| it.pose);
        if entry.track.set(tick, body)
            && let Some(body) = entry.track.at(tick)
        {
            if before.is_some_and(|it| it != body.pose) {
                entry.last_move = entry.track.last_change();
            }
            self.is_indexed &= entry.swept.holds(body.bounds());
            (entry.swept, entry.is_area) =
                (entry.swept.joined(body.bounds()), body.area().is_some());
            self.by_id.insert(body.id.0, index);
        }
    }

    /// Makes it ready for queries about `start` and later.
    pub fn index(&mut self, start: u32) {
        self.start = start;
        self.changing = self.indices().filter(|&it| self.changes(it)).collect();
        if !std::mem::replace(&mut self.is_indexed, true) {
            [self.solids, self.areas] = [false, true].map(|of_areas| {
                let entries = self.entries.iter().enumerate();
                let entries =
                    entries.filter(|(_, it)| it.is_area == of_areas && !it.swept.is_empty());
                Tree::new(entries.map(|(index, it)| (index, it.swept)))
            });
        }
    }

    pub fn indices(&self) -> std::ops::Range<usize> {
        0..self.entries.len()
    }

    pub fn track(&self, index: usize) -> &Track<Body> {
        &self.entries[index].track
    }

    #[inline]
    pub fn body(&self, index: usize, tick: u32) -> Option<&Body> {
        self.entries.get(index)?.track.at(tick)
    }

    /// The body as it is at the start, or else as it first appears after that.
    pub fn first_state(&self, index: usize) -> Option<&Body> {
        Some(self.entries.get(index)?.track.from(self.start).next()?.1)
    }

    pub fn index_of(&self, id: BodyId) -> Option<usize> {
        self.by_id.get(&id.0).copied()
    }

    /// Holds all the space that the body has been in.
    pub fn swept(&self, index: usize) -> Bounds {
        self.entries.get(index).map_or(Bounds::EMPTY, |it| it.swept)
    }

    pub fn changes(&self, index: usize) -> bool {
        self.entries[index].track.last_change() > self.start
    }

    pub fn moves(&self, index: usize) -> bool {
        self.entries
            .get(index)
            .is_some_and(|it| it.last_move > self.start)
    }

    pub fn changing(&self) -> &[usize] {
        &self.changing
    }

    /// Those that change, and are in `bounds` at some time.
    pub fn changing_in(&self, bounds: Bounds) -> impl Iterator<Item = usize> {
        (self.changing.iter().copied()).filter(move |&it| self.swept(it).meets(bounds))
    }

    /// Those that are in `bounds` at some time.
    pub fn solids_in(&self, bounds: Bounds, visit: impl FnMut(usize)) {
        self.solids.visit(bounds, visit);
    }

    pub fn areas_in(&self, bounds: Bounds, visit: impl FnMut(usize)) {
        self.areas.visit(bounds, visit);
    }

    pub fn has_areas(&self) -> bool {
        !self.areas.is_empty()
    }

    /// Of the surface of a solid, at a global `point`.
    pub fn velocity(&self, index: usize, tick: u32, point: Vec3, delta: f32) -> Vec3 {
        let Some(body) = self.body(index, tick) else {
            return Vec3::ZERO;
        };
        let solid = body.solid().copied().unwrap_or_default();
        let belt = solid.belt_velocity + solid.belt_spin.cross(point - body.pose.origin);
        match self.body(index, tick.saturating_sub(1)) {
            Some(before) if before.pose != body.pose => {
                belt + (point - before.to_global(body.to_local(point))) / delta
            }
            _ => belt,
        }
    }

    /// The first surface on a line, of the solids that `admits` lets count.
    pub fn ray(
        &self,
        tick: u32,
        [from, to]: [Vec3; 2],
        backs: Backs,
        admits: impl Fn(usize, &Body) -> bool,
    ) -> Option<RayHit> {
        self.cast_ray(&self.solids, tick, [from, to], backs, admits)
    }

    /// The same for areas. It does not meet one that it starts in.
    pub fn ray_at_areas(
        &self,
        tick: u32,
        line: [Vec3; 2],
        admits: impl Fn(usize, &Body) -> bool,
    ) -> Option<RayHit> {
        self.cast_ray(&self.areas, tick, line, Backs::Open, admits)
    }

    fn cast_ray(
        &self,
        tree: &Tree,
        tick: u32,
        [from, to]: [Vec3; 2],
        backs: Backs,
        admits: impl Fn(usize, &Body) -> bool,
    ) -> Option<RayHit> {
        let line = |from, to| Ray::new(wide(from), wide(to) - wide(from));
        let met = Cell::new((Vec3::ZERO, false));
        (from != to && !tree.is_empty()).then_some(())?;
        let (index, share) = tree.cast_ray(&line(from, to), 1.0, |index, limit| {
            let body = (self.body(index, tick)).filter(|it| admits(index, it))?;
            let ray = line(body.to_local(from), body.to_local(to));
            let (share, face) = body.shape.cast_ray(&ray, limit, backs)?;
            met.set((
                body.pose.rotation * face.normal,
                face.sides != Sides::Outside,
            ));
            Some(share)
        })?;
        Some(RayHit {
            body: index,
            point: from.lerp(to, share as f32),
            normal: met.get().0,
            is_sheet: met.get().1,
        })
    }
}
