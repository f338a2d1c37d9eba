//! Finding the covers at a point or on a line. The physics server knows their shapes.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::ops::Range;

use glam::Vec3;
use godot::classes::{PhysicsPointQueryParameters3D, PhysicsShapeQueryParameters3D};
use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::stealth::bridge::Cover;

use crate::ffi::{RayHit, RayQuery};
use crate::physics::{self, all_hits};
use crate::stealth::scene::rays::{Rays, Space, past};
use crate::support::{ToGlam, ToGodotType};

thread_local! {
    static PLACED: RefCell<Placed> = RefCell::default();
}

/// Every `LightfootCover` in the tree, and how many need more than a look at the target's place.
#[derive(Default)]
struct Placed {
    covers: BTreeMap<InstanceId, Cover>,
    smoke: usize,
    grass: usize,
}

/// `None` takes it away.
pub(crate) fn publish(node: InstanceId, cover: Option<Cover>) {
    PLACED.with_borrow_mut(|placed| {
        if let Some(old) = placed.covers.remove(&node) {
            placed.smoke -= usize::from(old.blocks_sight);
            placed.grass -= usize::from(old.crouch_only);
        }
        if let Some(new) = cover {
            placed.covers.insert(node, new);
            placed.smoke += usize::from(new.blocks_sight);
            placed.grass += usize::from(new.crouch_only);
        }
    });
}

pub(crate) fn any() -> bool {
    PLACED.with_borrow(|placed| !placed.covers.is_empty())
}

pub(crate) fn any_needs_a_crouch() -> bool {
    PLACED.with_borrow(|placed| placed.grass > 0)
}

#[derive(Clone, Copy)]
pub(crate) struct Found {
    pub node: InstanceId,
    pub cover: Cover,
    shape: i32,
}

impl Found {
    fn of(node: InstanceId, shape: i32) -> Option<Self> {
        let cover = PLACED.with_borrow(|placed| placed.covers.get(&node).copied())?;
        Some(Self { node, cover, shape })
    }

    fn at(hit: &RayHit) -> Option<Self> {
        Self::of(hit.node()?.instance_id(), hit.shape())
    }

    fn named_by(area: VarDictionary) -> Option<Self> {
        let node = InstanceId::try_from_i64(area.get("collider_id")?.to())?;
        Self::of(node, area.get("shape")?.to())
    }

    fn is_same_shape(&self, other: &Self) -> bool {
        (self.node, self.shape) == (other.node, other.shape)
    }
}

struct Queries {
    point: Gd<PhysicsPointQueryParameters3D>,
    touching: RayQuery,
    entering: RayQuery,
}

impl Default for Queries {
    fn default() -> Self {
        let mut point = PhysicsPointQueryParameters3D::new_gd();
        point.set_collide_with_areas(true);
        point.set_collide_with_bodies(false);
        Self {
            point,
            touching: RayQuery::for_areas(true),
            entering: RayQuery::for_areas(false),
        }
    }
}

#[derive(Default)]
pub(crate) struct Covers {
    /// They are made when first needed.
    queries: OnceCell<Queries>,
    /// With its radius in whole metres, since a new shape is what costs.
    ball: Option<(f32, Gd<PhysicsShapeQueryParameters3D>)>,
}

impl Covers {
    /// Those that hold a character with this `origin` and `middle`, each once.
    pub fn holding(&self, rays: &mut Rays, origin: Vec3, middle: Vec3) -> Vec<Found> {
        let Some(space) = any().then(|| rays.space()).flatten() else {
            return Vec::new();
        };
        let mut found = self.at(space, origin + Vec3::Y * Cover::FOOT_HEIGHT);
        if middle != origin {
            found.extend(self.at(space, middle));
        }
        found.sort_by_key(|it| it.node);
        found.dedup_by_key(|it| it.node);
        found
    }

    /// False only if there is no cover within `radius` of `centre`. Until the next call, queries pass
    /// through the other areas there: a guard's own would be on each line from his eyes.
    pub fn focus_on(&mut self, rays: &mut Rays, centre: Vec3, radius: f32) -> bool {
        if !any() {
            return false;
        }
        let radius = radius.ceil() + 1.0;
        self.ball.take_if(|(known, _)| *known != radius);
        let (_, query) = self
            .ball
            .get_or_insert_with(|| (radius, ball_query(radius)));
        query.set_transform(Transform3D::IDENTITY.translated(centre.godot()));
        let Some(space) = rays.space() else {
            return false;
        };
        let areas = all_hits(|room| space.intersect_shape_ex(&*query).max_results(room).done());
        let (covers, others): (Vec<_>, Vec<_>) =
            (areas.iter_shared()).partition(|area| Found::named_by(area.clone()).is_some());
        let others = Vec::from_iter(others.iter().map(|area| area.get_or_nil("rid").to::<Rid>()));
        let mut queries = self.queries.take().unwrap_or_default();
        queries.touching.exclude(&others);
        queries.entering.exclude(&others);
        queries.point.set_exclude(&Array::from(others.as_slice()));
        self.queries = queries.into();
        !covers.is_empty()
    }

    /// Of the covers that a character is in.
    pub fn noise_scale(&self, rays: &mut Rays, feet: Vec3, middle: Vec3) -> f64 {
        let found = self.holding(rays, feet, middle);
        found.iter().map(|it| it.cover.noise_scale.get()).product()
    }

    /// The first smoke on a line, and the metres to it.
    pub fn smoke_on(&self, rays: &mut Rays, from: Vec3, to: Vec3) -> Option<(InstanceId, f32)> {
        PLACED
            .with_borrow(|placed| placed.smoke > 0)
            .then_some(())?;
        let crossed = self.along(rays, from, to).into_iter();
        let smoke = crossed.filter(|(found, _)| found.cover.blocks_sight);
        let (found, span) = smoke.min_by(|one, other| one.1.start.total_cmp(&other.1.start))?;
        Some((found.node, span.start))
    }

    /// Each shape on a line, with the metres along the line that are inside it.
    pub fn along(&self, rays: &mut Rays, from: Vec3, to: Vec3) -> Vec<(Found, Range<f32>)> {
        let Some(space) = (any() && from != to).then(|| rays.space()).flatten() else {
            return Vec::new();
        };
        let touching = &self.queries().touching;
        if (touching.cast(space, from.godot(), to.godot(), u32::MAX)).is_none() {
            return Vec::new();
        }
        let (length, exits) = (from.distance(to), self.entries(space, to, from));
        let mut entries = self.entries(space, from, to);
        entries.extend(self.at(space, from).into_iter().map(|found| (found, 0.0)));
        let with_span = |(found, start): (Found, f32)| {
            let exit = exits.iter().find(|(other, _)| other.is_same_shape(&found));
            (found, start..length - exit.map_or(0.0, |&(_, back)| back))
        };
        entries.into_iter().map(with_span).collect()
    }

    /// Where a line goes into each cover that it does not start in.
    fn entries(&self, space: &mut Space, from: Vec3, to: Vec3) -> Vec<(Found, f32)> {
        let query = &self.queries().entering;
        let (mut entries, mut start) = (Vec::<(Found, f32)>::new(), Some(from));
        while let Some(last) = start
            && let Some(hit) = query.cast(space, last.godot(), to.godot(), u32::MAX)
        {
            let place = hit.position().glam();
            start = past(place, last, to);
            // Other shapes may begin at the same surface, and a ray reports only one.
            let within = start.map(|point| self.at(space, point)).unwrap_or_default();
            for found in Found::at(&hit).into_iter().chain(within) {
                if !entries.iter().any(|(known, _)| known.is_same_shape(&found)) {
                    entries.push((found, from.distance(place)));
                }
            }
        }
        if !entries.is_empty() {
            let around_start = self.at(space, from);
            entries.retain(|(found, _)| !around_start.iter().any(|it| it.is_same_shape(found)));
        }
        entries
    }

    fn at(&self, space: &mut Space, point: Vec3) -> Vec<Found> {
        let mut query = self.queries().point.clone();
        query.set_position(point.godot());
        all_hits(|room| space.intersect_point_ex(&query).max_results(room).done())
            .iter_shared()
            .filter_map(Found::named_by)
            .collect()
    }

    fn queries(&self) -> &Queries {
        self.queries.get_or_init(Queries::default)
    }
}

fn ball_query(radius: f32) -> Gd<PhysicsShapeQueryParameters3D> {
    let mut query = PhysicsShapeQueryParameters3D::new_gd();
    query.set_shape(&physics::ball(radius));
    query.set_collide_with_areas(true);
    query.set_collide_with_bodies(false);
    query
}
