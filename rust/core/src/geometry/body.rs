//! A solid or an area, as it is at one tick.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::bounds::Bounds;
use super::bounds::{narrow, wide};
use super::collider::capsule;
use super::distance::Facet;
use super::distance::Piece;
use super::shape::Shape;
use crate::collision::BodyId;
use crate::movement::abilities::Zone;
use crate::movement::bridge::Pose;
use crate::stealth::bridge::Cover;
use crate::track::{Look, digest};

/// Two poses look alike within these many metres, and these many radians or so. Finer would keep a
/// patrol from ever repeating itself, and coarser would miss the moment at which a ferry docks.
const LOOK_METRES: f32 = 0.25;
const LOOK_TURN: f32 = 0.2;

#[derive(Clone)]
pub struct Body {
    pub id: BodyId,
    /// It has any scale in it. Bodies with the same triangles share one, in every load of a level.
    pub shape: Arc<Shape>,
    pub pose: Pose,
    pub layers: u32,
    pub role: Role,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    Solid(Solid),
    Area(Area),
}

/// Each field is as the player's mover sees it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Solid {
    /// By its layers, and by the exceptions of both.
    pub blocks: bool,
    pub carries: bool,
    pub is_one_way: bool,
    /// A CharacterBody3D.
    pub is_character: bool,
    /// It goes about by a will of its own, as a guard does, and so is no floor to plan on.
    pub is_actor: bool,
    /// A rigid body that is not frozen.
    pub is_loose: bool,
    pub belt_velocity: Vec3,
    pub belt_spin: Vec3,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Area {
    pub zone: Option<Zone>,
    pub cover: Option<Cover>,
    pub is_lethal: bool,
}

impl Body {
    pub fn transform(&self) -> Affine3A {
        Affine3A::from_rotation_translation(self.pose.rotation, self.pose.origin)
    }

    pub fn bounds(&self) -> Bounds {
        self.shape.bounds().transformed(self.transform())
    }

    pub fn to_local(&self, point: Vec3) -> Vec3 {
        self.pose.rotation.inverse() * (point - self.pose.origin)
    }

    pub fn to_global(&self, point: Vec3) -> Vec3 {
        self.pose.rotation * point + self.pose.origin
    }

    pub fn holds(&self, point: Vec3) -> bool {
        self.shape.way_out(self.to_local(point)).is_some()
    }

    pub fn meets_ball(&self, centre: Vec3, radius: f32) -> bool {
        touches(&[capsule([Vec3::ZERO; 2], radius)], centre, self)
    }

    /// What a mover may meet of it in the global `bounds`.
    pub(super) fn facets_in(&self, bounds: Bounds, mut visit: impl FnMut(Facet)) {
        let local = bounds.transformed(self.transform().inverse());
        self.shape
            .surfaces_in(local, |surface| visit(Facet::of(surface, self.pose)));
    }

    pub fn solid(&self) -> Option<&Solid> {
        match &self.role {
            Role::Solid(solid) => Some(solid),
            Role::Area(_) => None,
        }
    }

    pub fn area(&self) -> Option<&Area> {
        match &self.role {
            Role::Area(area) => Some(area),
            Role::Solid(_) => None,
        }
    }

    pub fn blocks(&self) -> bool {
        self.solid().is_some_and(|it| it.blocks)
    }

    /// Whether the player can plan to stand on it.
    pub fn is_terrain(&self) -> bool {
        self.solid().is_some_and(|it| it.blocks && !it.is_actor)
    }

    /// Whether it decides where the player can go. Triggers, cover and guards do not.
    pub fn shapes_the_way(&self) -> bool {
        self.is_terrain()
            || self
                .area()
                .is_some_and(|it| it.is_lethal || it.zone.is_some())
    }

    /// Its role, but for what differs between two loads of a level or follows from its pose.
    pub fn settings(&self) -> Role {
        let mut role = self.role;
        if let Role::Area(Area {
            zone: Some(zone), ..
        }) = &mut role
        {
            (zone.id, zone.key, zone.top, zone.bottom) = Default::default();
        }
        role
    }
}

impl PartialEq for Body {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shape, &other.shape)
            && (self.id, self.pose, self.layers, self.role)
                == (other.id, other.pose, other.layers, other.role)
    }
}

impl Look for Body {
    fn look(&self) -> u64 {
        let rough = |vector: Vec3, unit: f32| (vector / unit).round().as_ivec3();
        let axes = [Vec3::X, Vec3::Y].map(|axis| rough(self.pose.rotation * axis, LOOK_TURN));
        let extent = self.shape.bounds();
        let places = [self.pose.origin, extent.min, extent.max].map(|it| rough(it, LOOK_METRES));
        let zone = self.area().and_then(|it| it.zone).unwrap_or_default();
        let forces = [zone.drift, zone.launch_velocity].map(|it| rough(it, 1.0));
        let is_lethal = self.area().is_some_and(|it| it.is_lethal);
        digest((places, axes, forces, self.blocks(), is_lethal))
    }
}

/// Whether any of `pieces`, for a mover that is `at` there, is in `body`.
pub(super) fn touches(pieces: &[Piece], at: Vec3, body: &Body) -> bool {
    pieces.iter().any(|piece| {
        let bounds = piece.bounds().shifted(at);
        let mut is_met = body.holds(at + narrow(piece.centre()));
        body.facets_in(bounds, |facet| {
            is_met = is_met || facet.bounds.meets(bounds) && piece.meets(wide(at), &facet);
        });
        is_met
    })
}
