//! The copy as the world of one mover, at one tick.

use std::sync::Arc;

use glam::{Affine3A, Mat3, Quat, Vec3};
use parry3d_f64::shape::SharedShape;

use super::bodies::Geometry;
use super::body::Body;
use super::body::touches;
use super::bounds::{Bounds, narrow, wide};
use super::collider::{self, Collider, Posed};
use super::distance::{Facet, Piece, Separation};
use super::form::Backs;
use crate::collision::{
    ALIKE, Backend, BodyId, Cast, Contact, Contacts, GroundRules, Hull, OVERHANG, SLACK,
};
use crate::movement::abilities::{SOLE, Zone, ZoneMap};
use crate::movement::bridge::{Platform, Stance, State, World};

/// Triangles are gathered this many metres past a question, for those that follow it. More makes
/// each question dearer, and less makes more of them search the trees.
const GATHERING_MARGIN: f32 = 0.5;

#[derive(Clone)]
pub struct View {
    geometry: Arc<Geometry>,
    collider: Arc<Collider>,
    rules: GroundRules,
    delta: f32,
    tick: u32,
    pose: (Stance, Mat3),
    posed: Posed,
    /// Around the collider, from its position.
    extent: Bounds,
    /// Where the step began, and on what.
    start: (Vec3, Option<BodyId>),
    ridden: Option<usize>,
    near: Gathered,
    /// The bodies that it has run into, and that change or could be made to.
    pub met: Vec<usize>,
}

/// The triangles in some space.
#[derive(Clone)]
struct Gathered {
    bounds: Bounds,
    /// `None` if nothing in there changes.
    tick: Option<u32>,
    facets: Vec<NearFacet>,
    bodies: Vec<usize>,
}

#[derive(Clone, Copy)]
struct NearFacet {
    facet: Facet,
    body: usize,
    is_one_way: bool,
}

/// The zones of the copy at one tick.
pub struct ZoneView<'a> {
    pub geometry: &'a Geometry,
    pub tick: u32,
    pub up: Vec3,
}

impl View {
    pub fn new(
        geometry: Arc<Geometry>,
        collider: Arc<Collider>,
        rules: GroundRules,
        delta: f32,
    ) -> Self {
        let mut view = Self {
            pose: (Stance::Standing, collider.basis),
            geometry,
            collider,
            rules,
            delta,
            tick: 0,
            posed: Posed::default(),
            extent: Bounds::EMPTY,
            start: (Vec3::ZERO, None),
            ridden: None,
            near: Gathered {
                bounds: Bounds::EMPTY,
                tick: None,
                facets: Vec::new(),
                bodies: Vec::new(),
            },
            met: Vec::new(),
        };
        view.pose_collider();
        view
    }

    /// Starts a step that ends at `tick`.
    pub fn begin(&mut self, tick: u32, position: Vec3, basis: Mat3, state: &State) {
        (self.tick, self.start) = (tick, (position, state.platform()));
        self.resize(state.stance());
        self.turn(basis);
    }

    /// Of the collider's first shape, from its position.
    pub fn centre(&self) -> Vec3 {
        (self.posed.pieces.first()).map_or(Vec3::ZERO, |it| narrow(it.centre()))
    }

    pub fn bounds_at(&self, position: Vec3) -> Bounds {
        self.extent.shifted(position)
    }

    pub fn touches(&self, position: Vec3, body: &Body) -> bool {
        body.bounds().meets(self.bounds_at(position)) && touches(&self.posed.pieces, position, body)
    }

    fn pose_collider(&mut self) {
        self.posed = self.collider.posed(self.pose.0, self.pose.1, self.rules.up);
        let pieces = self.posed.pieces.iter().chain(&self.posed.legs);
        self.extent = pieces
            .map(Piece::bounds)
            .fold(Bounds::at(Vec3::ZERO), Bounds::joined);
    }

    /// Returns the space that the collider may touch on its way.
    fn gather(&mut self, from: Vec3, motion: Vec3) -> Bounds {
        let way = (self.bounds_at(from).joined(self.bounds_at(from + motion)))
            .grown(2.0 * self.rules.skin);
        let (near, geometry, tick) = (&mut self.near, &*self.geometry, self.tick);
        if near.bounds.holds(way) && near.tick.is_none_or(|it| it == tick) {
            return way;
        }
        (near.bounds, near.tick) = (way.grown(GATHERING_MARGIN), None);
        near.facets.clear();
        near.bodies.clear();
        geometry.solids_in(near.bounds, |index| {
            near.tick = near.tick.or(geometry.changes(index).then_some(tick));
            let body = geometry.body(index, tick).filter(|it| it.blocks());
            let Some(body) = body.filter(|it| it.bounds().meets(near.bounds)) else {
                return;
            };
            let is_one_way = body.solid().is_some_and(|it| it.is_one_way);
            near.bodies.extend((!is_one_way).then_some(index));
            body.facets_in(near.bounds, |facet| {
                near.facets.push(NearFacet {
                    facet,
                    body: index,
                    is_one_way,
                })
            });
        });
        way
    }

    fn facets_in(&self, bounds: Bounds) -> impl Iterator<Item = &NearFacet> {
        self.near.facets.iter().filter(move |it| {
            it.facet.bounds.meets(bounds)
                && Some(it.body) != self.ridden
                && (!it.is_one_way
                    || self.started_above(
                        it.body,
                        narrow(it.facet.normal),
                        narrow(it.facet.corners[0]),
                    ))
        })
    }

    /// By the start of the step, so that a mover which is partly through never pops to the top.
    fn started_above(&self, body: usize, normal: Vec3, point: Vec3) -> bool {
        let (position, ground) = self.start;
        let feet = position - self.rules.up * self.posed.hull.feet;
        let risen = self
            .geometry
            .velocity(body, self.tick, feet, self.delta)
            .dot(normal)
            * self.delta;
        self.rules.is_walkable(normal)
            && (normal.dot(feet - point) + risen.max(0.0) > -SLACK
                || ground.and_then(|it| self.geometry.index_of(it)) == Some(body))
    }

    /// What a collider at `at` is nearer to than `margin`. It has gathered there.
    fn separations(&self, at: Vec3, margin: f32) -> impl Iterator<Item = (usize, Separation)> {
        let facets = self.facets_in(self.bounds_at(at).grown(margin));
        facets.flat_map(move |near| {
            let pieces = self.posed.pieces.iter();
            let found =
                pieces.filter_map(move |it| it.separation(wide(at), &near.facet, margin.into()));
            found.map(|it| (near.body, it))
        })
    }

    /// The convex solids that have the centre of one of its pieces inside them.
    fn burials(&self, at: Vec3) -> impl Iterator<Item = (usize, Separation)> {
        let indices = self
            .near
            .bodies
            .iter()
            .filter(|&&it| Some(it) != self.ridden);
        let bodies =
            indices.filter_map(|&index| Some((index, self.geometry.body(index, self.tick)?)));
        bodies.flat_map(move |(index, body)| {
            self.posed.pieces.iter().filter_map(move |piece| {
                let centre = at + narrow(piece.centre());
                let (normal, depth) = body.shape.way_out(body.to_local(centre))?;
                let normal = wide(body.pose.rotation * normal);
                let beyond = piece.reach(-normal) + piece.centre().dot(normal);
                let separation = Separation {
                    gap: -f64::from(depth) - beyond,
                    normal,
                    point: wide(centre) + normal * f64::from(depth),
                };
                Some((index, separation))
            })
        })
    }

    fn contact(&mut self, index: usize, separation: Separation) -> Contact {
        let (body, point) = (
            self.geometry.body(index, self.tick),
            narrow(separation.point),
        );
        let solid = body.and_then(Body::solid).copied().unwrap_or_default();
        if (solid.is_actor || solid.is_loose || self.geometry.changes(index))
            && !self.met.contains(&index)
        {
            self.met.push(index);
        }
        Contact {
            point,
            normal: narrow(separation.normal),
            gap: separation.gap as f32,
            body: body.map(|it| it.id).unwrap_or_default(),
            layers: body.map_or(0, |it| it.layers),
            velocity: self.geometry.velocity(index, self.tick, point, self.delta),
            is_character: solid.is_character,
        }
    }

    /// A longer step could pass something that is near neither of its ends.
    fn is_short(&self, motion: Vec3) -> bool {
        self.posed.legs.is_empty() && motion.length() < self.posed.hull.radius * 0.75
    }

    fn solid(&self, id: BodyId) -> Option<&Body> {
        self.geometry.body(self.geometry.index_of(id)?, self.tick)
    }
}

impl Backend for View {
    fn cast(&mut self, from: Vec3, motion: Vec3) -> Cast {
        let way = self.gather(from, motion);
        let is_falling = motion.normalize_or_zero().dot(self.rules.up) < -OVERHANG;
        let legs = self.posed.legs.iter().filter(|_| is_falling);
        let mut first: Option<(f64, usize, Separation)> = None;
        for piece in self.posed.pieces.iter().chain(legs) {
            for near in self.facets_in(way) {
                let limit = first.map_or(1.0, |it| it.0);
                if let Some((share, separation)) =
                    piece.cast(wide(from), wide(motion), &near.facet, limit)
                {
                    first = Some((share, near.body, separation));
                }
            }
        }
        match first {
            _ if self.burials(from).next().is_some() => Cast::Unsure,
            None => Cast::Clear,
            Some((share, body, mut separation)) => {
                let approach = -separation.normal.dot(wide(motion));
                separation.gap += approach * share;
                match share > 0.0 && approach > 0.0 {
                    true => Cast::Blocked(self.contact(body, separation)),
                    false => Cast::Unsure,
                }
            }
        }
    }

    fn overlap(&mut self, at: Vec3) -> Contacts {
        self.gather(at, Vec3::ZERO);
        let mut found: Vec<_> = self
            .burials(at)
            .chain(self.separations(at, self.rules.skin / 2.0))
            .collect();
        found.sort_by(|one, other| one.1.gap.total_cmp(&other.1.gap));
        let mut contacts = Contacts::new();
        for (body, separation) in found {
            let contact = self.contact(body, separation);
            // The rim of a triangle whose neighbour is the real surface lies in that surface.
            let is_hidden = |it: &Contact| {
                it.normal.dot(contact.normal) > ALIKE
                    || it.body == contact.body
                        && it.normal.dot(contact.point - it.point) < SLACK / 10.0
            };
            if !contacts.is_full() && !contacts.iter().any(is_hidden) {
                contacts.push(contact);
            }
        }
        contacts
    }

    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Contact> {
        let is_solid = |index, body: &Body| {
            let top = || self.rules.up * body.bounds().max.dot(self.rules.up);
            let is_open = || {
                body.solid().is_some_and(|it| it.is_one_way)
                    && !self.started_above(index, self.rules.up, top())
            };
            body.blocks() && Some(index) != self.ridden && !is_open()
        };
        let hit = self
            .geometry
            .ray(self.tick, [from, to], Backs::Open, is_solid)?;
        let separation = Separation {
            gap: 0.0,
            normal: wide(hit.normal),
            point: wide(hit.point),
        };
        Some(self.contact(hit.body, separation))
    }

    fn hull(&mut self) -> Hull {
        self.posed.hull
    }
}

impl World for View {
    fn resize(&mut self, stance: Stance) {
        if std::mem::replace(&mut self.pose.0, stance) != stance {
            self.pose_collider();
        }
    }

    fn turn(&mut self, basis: Mat3) -> bool {
        if !self.collider.is_round && std::mem::replace(&mut self.pose.1, basis) != basis {
            self.pose_collider();
        }
        !self.collider.is_round
    }

    fn platform(&mut self, id: BodyId) -> Option<Platform> {
        let body = self.solid(id)?;
        let solid = body.solid().copied();
        solid.is_none_or(|it| it.carries).then(|| Platform {
            pose: body.pose,
            frame: Affine3A::IDENTITY,
            belt_velocity: solid.unwrap_or_default().belt_velocity,
            belt_spin: solid.unwrap_or_default().belt_spin,
            is_loose: solid.unwrap_or_default().is_loose,
        })
    }

    fn is_character(&mut self, id: BodyId) -> bool {
        (self.solid(id).and_then(Body::solid)).is_some_and(|it| it.is_character)
    }

    fn ride(&mut self, with: Option<(BodyId, Vec3)>) {
        self.ridden = with.and_then(|(id, _)| self.geometry.index_of(id));
    }

    fn flies_freely(&mut self, from: Vec3, motion: Vec3) -> bool {
        self.gather(from, motion);
        self.is_short(motion)
            && self
                .separations(from + motion, 2.0 * self.rules.skin)
                .next()
                .is_none()
    }

    fn walks_freely(&mut self, from: Vec3, motion: Vec3, normal: Vec3) -> Option<BodyId> {
        self.is_short(motion).then(|| self.gather(from, motion))?;
        let mut floor = None;
        for (body, it) in self.separations(from + motion, 1.25 * self.rules.skin) {
            (it.gap > 0.0 && narrow(it.normal).dot(normal) > ALIKE).then_some(())?;
            floor = floor.or(Some(body));
        }
        Some(self.geometry.body(floor?, self.tick)?.id)
    }
}

impl ZoneMap for ZoneView<'_> {
    fn zones_at(&mut self, feet: Vec3, hull: Hull) -> Vec<Zone> {
        let (mut zones, half_height) = (Vec::new(), (hull.height + SOLE) / 2.0);
        let middle = feet + self.up * (half_height - SOLE);
        let around = Bounds::at(middle).grown(half_height.max(hull.radius));
        self.geometry.areas_in(around, |index| {
            let body = self.geometry.body(index, self.tick);
            let Some((body, zone)) = body.and_then(|it| Some((it, it.area()?.zone?))) else {
                return;
            };
            let cylinder = || {
                let shape = SharedShape::cylinder(half_height.into(), hull.radius.into());
                collider::convex(shape, Quat::from_rotation_arc(Vec3::Y, self.up), Vec3::ZERO)
            };
            zones.extend(
                (body.holds(middle) || touches(&[cylinder()], middle, body)).then_some(zone),
            );
        });
        zones.sort_by_key(|zone| zone.key);
        zones
    }
}

impl Geometry {
    /// Whether a ball is clear of the solids that `admits` lets count.
    pub fn has_room(
        &self,
        tick: u32,
        centre: Vec3,
        radius: f32,
        admits: impl Fn(usize, &Body) -> bool,
    ) -> bool {
        let mut is_free = true;
        self.solids_in(Bounds::at(centre).grown(radius), |index| {
            let body = self
                .body(index, tick)
                .filter(|it| is_free && admits(index, it));
            is_free &= !body.is_some_and(|it| it.meets_ball(centre, radius));
        });
        is_free
    }
}
