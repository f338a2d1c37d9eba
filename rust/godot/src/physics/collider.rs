//! A body's first collision shape: its measures, and a shorter stand-in for crouching.

use glam::{Mat3, Vec3};
use godot::classes::{CharacterBody3D, CollisionShape3D, Shape3D};
use godot::prelude::*;
use lightfoot_core::movement::bridge::{ALIKE, Hull, Stance};

use super::blind_spots::Core;
use super::solid::Solid;
use super::{direct_shape, scenery};
use crate::support::{ToGlam, ToGodotType};

/// The cosine of the greatest lean at which a shape still counts as upright.
const UPRIGHT: f32 = 0.9;
/// How much smaller the core is on every side, so that mere contact does not reach it.
const CORE_INSET: f32 = 0.015;

type Body = Gd<CharacterBody3D>;

#[derive(Default)]
pub(crate) struct Collider {
    node: Option<Gd<CollisionShape3D>>,
    /// The shape as last read, already cast to its class.
    known: Option<(Gd<Shape3D>, Solid)>,
    /// Its local transform and half size, as last read.
    measures: Option<(Transform3D, Vec3)>,
    shortened: Option<Shortened>,
    /// The known shape's smaller copy, and the half size that it was made from.
    core: Option<(Gd<Shape3D>, Vec3)>,
    /// As last measured, if it is the only shape, upright and not scaled.
    pub capsule: Option<Capsule>,
}

#[derive(Clone, Copy)]
pub(crate) struct Capsule {
    pub radius: f32,
    pub height: f32,
    pub basis: Basis,
    /// From the body's position.
    pub centre: Vec3,
    pub headward: Vec3,
}

impl Capsule {
    pub fn ball(self) -> Vec3 {
        self.centre - self.headward * (self.height / 2.0 - self.radius)
    }
}

/// The scene's shape may be shared, so it is swapped for a copy and never changed.
struct Shortened {
    node: Gd<CollisionShape3D>,
    copy: Gd<Shape3D>,
    original: Gd<Shape3D>,
    position: Vector3,
    height: f32,
}

impl Collider {
    /// As it was last measured.
    pub fn is_capsule(&self) -> bool {
        matches!(self.known, Some((_, Solid::Capsule(_))))
    }

    pub fn is_cylinder(&self) -> bool {
        matches!(self.known, Some((_, Solid::Cylinder(_))))
    }

    pub fn hull(&mut self, body: &Body, basis: Basis, up: Vec3) -> Hull {
        self.capsule = None;
        self.measure(body, basis, up).unwrap_or_default()
    }

    pub fn resize(&mut self, body: &Body, basis: Basis, up: Vec3, stance: Stance) {
        self.swap_shape(body, basis, up, stance);
        self.measures = None;
    }

    fn swap_shape(&mut self, body: &Body, basis: Basis, up: Vec3, stance: Stance) {
        if let Some(mut old) = self
            .shortened
            .take()
            .filter(|old| old.node.is_instance_valid())
        {
            // A script that swapped the shape meanwhile keeps its own.
            if old.node.get_shape().as_ref() == Some(&old.copy) {
                old.node.set_shape(&old.original);
            }
            old.node.set_position(old.position);
        }
        if stance == Stance::Standing || self.hull(body, basis, up).height == 0.0 {
            return;
        }
        let Some((mut node, (original, solid))) = self.node.clone().zip(self.known.as_ref()) else {
            return;
        };
        let half = solid.half_size();
        let height = half.y * 2.0;
        let shorter = (height * stance.scale()).max(solid.least_height(half).unwrap_or(height));
        let copy = original.duplicate_resource();
        Solid::of(copy.clone()).set_height(shorter);

        let Transform3D {
            basis: own,
            origin: position,
        } = node.get_transform();
        let headward = own.col_b() * (basis * own.col_b()).glam().dot(up).signum();
        let kept_end = if stance.is_crouched() {
            -headward
        } else {
            headward
        };
        node.set_shape(&copy);
        node.set_position(position + kept_end * (height - shorter) / 2.0);
        self.shortened = Some(Shortened {
            node,
            copy,
            original: original.clone(),
            position,
            height,
        });
    }

    pub fn measure_once(&mut self, body: &Body) {
        if self.measures.is_none() {
            self.read(body);
        }
    }

    /// The core as it was last measured, which is enough for a first look.
    pub fn last_core(&mut self, body: &Body, basis: Basis) -> Option<Core<'_>> {
        self.measure_once(body);
        let ((shape, _), (local, half)) = self.known.as_ref().zip(self.measures)?;
        if half.min_element() <= CORE_INSET {
            return None;
        }
        if self.core.as_ref().is_none_or(|(_, size)| *size != half) {
            let copy = shape.duplicate_resource();
            Solid::of(copy.clone()).set_half_size(half - CORE_INSET);
            scenery::await_new_size(&copy);
            self.core = Some((copy, half));
        }
        let (core, _) = self.core.as_ref()?;
        Some((core, Transform3D::new(basis, Vector3::ZERO) * local))
    }

    pub fn core(&mut self, body: &Body, basis: Basis) -> Option<Core<'_>> {
        self.measures = None;
        self.last_core(body, basis)
    }

    /// Brings the known shape up to date, and returns its measures.
    fn read(&mut self, body: &Body) -> Option<(Transform3D, Vec3)> {
        self.measures = None;
        self.find_node(body);
        let node = self.node.as_ref()?;
        let known = self.known.as_ref();
        let local = match known.and_then(|(shape, _)| direct_shape::transform_with(node, shape)) {
            Some(local) => local,
            None => {
                let shape = node.get_shape()?;
                (self.known, self.core) = (Some((shape.clone(), Solid::of(shape))), None);
                node.get_transform()
            }
        };
        self.measures = Some((local, self.known.as_ref()?.1.half_size()));
        self.measures
    }

    fn measure(&mut self, body: &Body, basis: Basis, up: Vec3) -> Option<Hull> {
        let (local, half) = self.read(body)?;
        let (_, solid) = self.known.as_ref()?;
        let axes = (basis * local.basis).glam();
        let centre = (basis * local.origin).glam();
        let own_up = axes.transpose() * up;
        let is_upright = own_up.y.abs() >= UPRIGHT * own_up.length();
        let least = solid.least_height(half).filter(|_| is_upright);
        let standing = self
            .shortened
            .as_ref()
            .map_or(half.y * 2.0, |short| short.height);
        let is_plain =
            own_up.y.abs() > ALIKE && (axes.transpose() * axes).abs_diff_eq(Mat3::IDENTITY, 1e-4);
        if self.is_capsule() && is_plain && has_one_shape(body) {
            self.capsule = Some(Capsule {
                radius: half.x,
                height: half.y * 2.0,
                basis: axes.godot(),
                centre,
                headward: axes.y_axis * own_up.y.signum(),
            });
        }
        Some(Hull {
            ball: self.capsule.map(Capsule::ball),
            feet: solid.extent(half, own_up) - centre.dot(up),
            half_height: solid.extent(half, own_up),
            radius: (half.x * axes.x_axis.length()).min(half.z * axes.z_axis.length()),
            height: least.map_or(0.0, |_| standing * own_up.y.abs()),
            least_height: least.unwrap_or(0.0) * own_up.y.abs(),
        })
    }

    fn find_node(&mut self, body: &Body) {
        let in_use = |node: &Gd<CollisionShape3D>| direct_shape::is_in_use(node, body);
        if !self.node.as_ref().is_some_and(in_use) {
            let children = body.get_children();
            self.node = children
                .iter_shared()
                .filter_map(|child| child.try_cast().ok())
                .find(in_use);
        }
    }
}

fn has_one_shape(body: &Body) -> bool {
    let owners = body.get_shape_owners();
    let in_use = |owner: &&i32| !body.is_shape_owner_disabled(**owner as u32);
    owners.len() == 1 || owners.as_slice().iter().filter(in_use).count() == 1
}
