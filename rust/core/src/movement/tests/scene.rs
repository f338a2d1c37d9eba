//! A level of boxes and triangles, answered by parry. The collider's origin is at its feet.

use glam::{Affine3A, Quat, Vec3};
use parry3d_f64::bounding_volume::BoundingVolume;
use parry3d_f64::math::{Pose as Place, Rotation, Vector};
use parry3d_f64::query::{self, Ray, ShapeCastOptions};
use parry3d_f64::shape::SharedShape;

use crate::collision::{ALIKE, Backend, BodyId, Cast, Contact, Contacts, Hull};
use crate::movement::bridge::{Platform, Pose, Stance, World};

pub const HALF_WIDTH: f32 = 0.4;
pub const HEIGHT: f32 = 1.8;
/// The gap that the collider keeps, as `GroundRules` has it by default.
pub const SKIN: f32 = 0.001;

#[derive(Debug, Clone)]
pub struct Block {
    shape: SharedShape,
    place: Place,
}

impl Block {
    pub fn new(min: impl Into<Vec3>, max: impl Into<Vec3>) -> Self {
        let (min, max) = (wide(min.into()), wide(max.into()));
        let half = (max - min) / 2.0;
        Self {
            shape: SharedShape::cuboid(half.x, half.y, half.z),
            place: Place::from_translation(min + half),
        }
    }

    pub fn triangle(corners: [Vec3; 3]) -> Self {
        let [a, b, c] = corners.map(wide);
        Self {
            shape: SharedShape::triangle(a, b, c),
            place: Place::IDENTITY,
        }
    }

    pub fn moved(mut self, by: Vec3) -> Self {
        self.place.translation += wide(by);
        self
    }

    /// Turned about its centre by a rotation vector.
    pub fn turned(mut self, turn: Vec3) -> Self {
        self.place.rotation = Rotation::from_scaled_axis(wide(turn));
        self
    }

    /// Their contact, if they are nearer than `margin`.
    pub fn near(&self, other: &Self, margin: f32) -> Option<Contact> {
        let boxes = [self, other].map(|it| it.shape.compute_aabb(&it.place));
        if !boxes[0].loosened(margin.into()).intersects(&boxes[1]) {
            return None;
        }
        let (own, theirs) = (&*self.shape, &*other.shape);
        let contact = query::contact(&other.place, theirs, &self.place, own, margin.into());
        let contact = contact.unwrap()?;
        Some(surface(contact.point1, contact.normal1, contact.dist))
    }

    /// The share of `motion` after which it touches `other`, and the contact.
    fn cast(&self, motion: Vec3, other: &Self) -> Option<(f64, Contact)> {
        let (own, theirs, motion) = (&*self.shape, &*other.shape, wide(motion));
        let end = self.place.append_translation(motion);
        let swept = own.compute_swept_aabb(&self.place, &end);
        if !swept.intersects(&theirs.compute_aabb(&other.place)) {
            return None;
        }
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let hit = query::cast_shapes(
            &other.place,
            Vector::ZERO,
            theirs,
            &self.place,
            motion,
            own,
            options,
        );
        let hit = hit.unwrap()?;
        let (point, normal) = (
            other.place * hit.witness1,
            other.place.rotation * hit.normal1,
        );
        let gap = -normal.dot(motion) * hit.time_of_impact;
        Some((hit.time_of_impact, surface(point, normal, gap)))
    }
}

/// Which ways to an answer the motor is offered.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Offers {
    OverlapsOnly,
    #[default]
    Casts,
    Shortcuts,
}

#[derive(Debug, Clone, Default)]
pub struct Scene {
    /// A block's index is its body's id.
    pub blocks: Vec<Block>,
    pub offers: Offers,
    /// Whether the collider is a capsule, and not a box.
    pub is_round: bool,
    stance: Stance,
    ridden: Option<BodyId>,
}

impl Scene {
    pub fn of(blocks: impl IntoIterator<Item = Block>) -> Self {
        Self {
            blocks: blocks.into_iter().collect(),
            ..Self::default()
        }
    }

    /// Adds a floor whose top is at y = 0, as the first block.
    pub fn on_floor(blocks: impl IntoIterator<Item = Block>) -> Self {
        let floor = Block {
            shape: SharedShape::halfspace(Vector::Y),
            place: Place::IDENTITY,
        };
        Self::of([floor].into_iter().chain(blocks))
    }

    pub fn collider(&self, position: Vec3) -> Block {
        let (feet, head) = self.span();
        let mut block = Block::new(
            [-HALF_WIDTH, feet, -HALF_WIDTH],
            [HALF_WIDTH, head, HALF_WIDTH],
        );
        if self.is_round {
            let middle = (head - feet) / 2.0 - HALF_WIDTH;
            block.shape = SharedShape::capsule_y(middle.into(), HALF_WIDTH.into());
        }
        block.moved(position)
    }

    fn least_height(&self) -> f32 {
        if self.is_round { 2.0 * HALF_WIDTH } else { 0.0 }
    }

    fn span(&self) -> (f32, f32) {
        let height = (HEIGHT * self.stance.scale()).max(self.least_height());
        match self.stance {
            Stance::Tucked(_) => (HEIGHT - height, HEIGHT),
            _ => (0.0, height),
        }
    }

    /// The contact with the least key of those that `ask` finds, one for each block.
    fn first(&self, ask: impl Fn(&Block) -> Option<(f64, Contact)>) -> Option<Contact> {
        self.all(ask).into_iter().next()
    }

    fn all(&self, ask: impl Fn(&Block) -> Option<(f64, Contact)>) -> Vec<Contact> {
        let bodies = (0..).map(BodyId).zip(&self.blocks);
        let mut found: Vec<_> = bodies
            .filter(|(body, _)| Some(*body) != self.ridden)
            .filter_map(|(body, block)| ask(block).map(|(key, it)| (key, Contact { body, ..it })))
            .collect();
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        found.into_iter().map(|(_, contact)| contact).collect()
    }

    /// What a collider at `at` is nearer to than `margin`, the deepest first.
    pub fn near(&self, at: Vec3, margin: f32) -> Vec<Contact> {
        let collider = self.collider(at);
        self.all(|block| collider.near(block, margin).map(|it| (it.gap.into(), it)))
    }
}

impl Backend for Scene {
    fn cast(&mut self, from: Vec3, motion: Vec3) -> Cast {
        if self.offers == Offers::OverlapsOnly || !self.near(from, SKIN / 10.0).is_empty() {
            return Cast::Unsure;
        }
        let collider = self.collider(from);
        match self.first(|block| collider.cast(motion, block)) {
            Some(hit) if hit.normal.dot(motion) < 0.0 => Cast::Blocked(hit),
            Some(_) => Cast::Unsure,
            None => Cast::Clear,
        }
    }

    fn overlap(&mut self, at: Vec3) -> Contacts {
        let contacts = self.near(at, SKIN / 2.0).into_iter();
        contacts.take(Contacts::new().capacity()).collect()
    }

    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Contact> {
        let ray = Ray::new(wide(from), wide(to - from));
        self.first(|block| {
            let hit = (block.shape).cast_ray_and_get_normal(&block.place, &ray, 1.0, true)?;
            let time = hit.time_of_impact;
            (time > 0.0).then(|| (time, surface(ray.point_at(time), hit.normal, 0.0)))
        })
    }

    fn hull(&mut self) -> Hull {
        let (feet, head) = self.span();
        Hull {
            feet: -feet,
            height: head - feet,
            radius: HALF_WIDTH.min((head - feet) / 2.0),
            legs: 0.0,
            standing_height: HEIGHT,
            least_height: self.least_height(),
        }
    }
}

impl World for Scene {
    fn resize(&mut self, stance: Stance) {
        self.stance = stance;
    }

    fn platform(&mut self, body: BodyId) -> Option<Platform> {
        let block = self.blocks.get(usize::try_from(body.0).ok()?)?;
        Some(Platform {
            pose: Pose {
                origin: narrow(block.place.translation),
                rotation: Quat::IDENTITY,
            },
            frame: Affine3A::IDENTITY,
            belt_velocity: Vec3::ZERO,
            belt_spin: Vec3::ZERO,
            is_loose: false,
        })
    }

    fn ride(&mut self, with: Option<(BodyId, Vec3)>) {
        self.ridden = with.map(|(body, _)| body);
    }

    fn flies_freely(&mut self, from: Vec3, motion: Vec3) -> bool {
        self.offers == Offers::Shortcuts
            && matches!(self.cast(from, motion), Cast::Clear)
            && self.near(from + motion, SKIN * 1.25).is_empty()
    }

    fn walks_freely(&mut self, from: Vec3, motion: Vec3, normal: Vec3) -> Option<BodyId> {
        if self.offers != Offers::Shortcuts || !matches!(self.cast(from, motion), Cast::Clear) {
            return None;
        }
        match self.near(from + motion, SKIN * 1.25)[..] {
            [floor] if floor.normal.dot(normal) > ALIKE && floor.gap > 0.0 => Some(floor.body),
            _ => None,
        }
    }
}

fn surface(point: Vector, normal: Vector, gap: f64) -> Contact {
    Contact {
        point: narrow(point),
        normal: narrow(normal),
        gap: gap as f32,
        layers: 1,
        ..Contact::default()
    }
}

fn wide(vector: Vec3) -> Vector {
    vector.as_dvec3().to_array().into()
}

fn narrow(vector: Vector) -> Vec3 {
    vector.as_vec3().to_array().into()
}
