//! How far a piece of a collider is from a triangle, and how far it can go before they touch.

use parry3d_f64::math::{Pose, Vector};
use parry3d_f64::query;
use parry3d_f64::shape::{Capsule, Shape, SharedShape, Triangle};

use super::bounds::{Bounds, narrow, wide};
use super::form::{Rod, Sides};
use super::shape::Surface;
use crate::movement::bridge;

/// A cast has touched within this many metres, which is a hundredth of the least skin.
const TOUCHING: f64 = 1e-5;
/// One that has not touched after this many steps only grazes.
const MOST_NEWTON_STEPS: usize = 16;
/// In metres: the most that a triangle's bounds may have lost in rounding.
const ROUNDING: f64 = 1e-3;
/// Parry measures gaps up to this many metres.
const FARTHEST: f64 = 1e3;

/// Relative to the mover's position.
#[derive(Clone)]
pub(super) enum Piece {
    Capsule { ends: [Vector; 2], radius: f64 },
    Convex { shape: SharedShape, pose: Pose },
}

/// A triangle in global space, or a rod between the first two corners.
#[derive(Clone, Copy)]
pub(super) struct Facet {
    pub corners: [Vector; 3],
    pub normal: Vector,
    pub is_two_sided: bool,
    pub rod_radius: Option<f64>,
    pub bounds: Bounds,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Separation {
    /// Negative is an overlap.
    pub gap: f64,
    /// Out of the triangle.
    pub normal: Vector,
    pub point: Vector,
}

impl Facet {
    pub fn of(surface: Surface, pose: bridge::Pose) -> Self {
        let (rotation, origin) = (pose.rotation.as_dquat(), pose.origin.as_dvec3());
        let (corners, is_two_sided, rod_radius) = match surface {
            Surface::Flat(face) => (face.corners, face.sides == Sides::Both, None),
            Surface::Round(Rod {
                ends: [a, b],
                radius,
            }) => ([a, b, b], true, Some(radius)),
        };
        let corners =
            corners.map(|it| Vector::from((rotation * it.as_dvec3() + origin).to_array()));
        let [a, b, c] = corners;
        Self {
            corners,
            normal: (b - a).cross(c - a).normalize_or(Vector::Y),
            is_two_sided,
            rod_radius: rod_radius.map(f64::from),
            bounds: Bounds::around(corners.map(narrow)).grown(rod_radius.unwrap_or(0.0)),
        }
    }

    /// Of a point, above its plane.
    #[inline]
    pub fn height(&self, point: Vector) -> f64 {
        self.normal.dot(point - self.corners[0])
    }

    #[inline]
    fn is_under(&self, point: Vector) -> bool {
        let [a, b, c] = self.corners;
        let is_left =
            |from: Vector, to: Vector| (to - from).cross(point - from).dot(self.normal) >= 0.0;
        is_left(a, b) && is_left(b, c) && is_left(c, a)
    }
}

impl Piece {
    pub fn into_shape(self) -> (SharedShape, Pose) {
        match self {
            Self::Capsule { ends, radius } => (
                SharedShape::capsule(ends[0], ends[1], radius),
                Pose::IDENTITY,
            ),
            Self::Convex { shape, pose } => (shape, pose),
        }
    }

    #[inline]
    pub fn centre(&self) -> Vector {
        match self {
            Self::Capsule { ends, .. } => ends[0].midpoint(ends[1]),
            Self::Convex { pose, .. } => pose.translation,
        }
    }

    /// How far it reaches from the mover's position along a unit `direction`.
    #[inline]
    pub fn reach(&self, direction: Vector) -> f64 {
        match self {
            Self::Capsule { ends, radius } => {
                ends[0].dot(direction).max(ends[1].dot(direction)) + radius
            }
            Self::Convex { shape, pose } => (shape.as_support_map())
                .map_or(0.0, |it| it.support_point(pose, direction).dot(direction)),
        }
    }

    pub fn bounds(&self) -> Bounds {
        let corner = |way: f64| Vector::AXES.map(|axis| way * self.reach(axis * way));
        Bounds::around([-1.0, 1.0].map(|way| narrow(corner(way).into())))
    }

    /// `None` if they are farther apart than `margin`. No engine lets the back of a one-sided
    /// triangle touch a shape whose centre is behind it.
    #[inline]
    pub fn separation(&self, at: Vector, facet: &Facet, margin: f64) -> Option<Separation> {
        (!self.is_far([at; 2], facet, margin)).then_some(())?;
        let side = self.side(at, facet)?;
        let clearance = side * facet.height(at) - self.reach(-side * facet.normal);
        (clearance < margin || facet.rod_radius.is_some()).then_some(())?;
        (!self.is_beside([at; 2], facet, margin)).then_some(())?;
        self.measure(at, facet, side).filter(|it| it.gap < margin)
    }

    /// The share of `motion`, under `limit`, after which they touch, and how they touch then.
    ///
    /// The gap is convex along a line, so a Newton step never passes the surface.
    pub fn cast(
        &self,
        from: Vector,
        motion: Vector,
        facet: &Facet,
        limit: f64,
    ) -> Option<(f64, Separation)> {
        let way = [from, from + motion * limit];
        (!self.is_far(way, facet, TOUCHING)).then_some(())?;
        let side = self.side(from, facet)?;
        let outward = side * facet.normal;
        let clearance = side * facet.height(from) - self.reach(-outward);
        (clearance + (outward.dot(motion) * limit).min(0.0) < TOUCHING
            || facet.rod_radius.is_some())
        .then_some(())?;
        (!self.is_beside(way, facet, TOUCHING)).then_some(())?;
        let mut share = 0.0;
        for _ in 0..MOST_NEWTON_STEPS {
            let separation = self.measure(from + motion * share, facet, side)?;
            if separation.gap < TOUCHING {
                return Some((share, separation));
            }
            let approach = -separation.normal.dot(motion);
            share += (separation.gap - TOUCHING / 2.0) / approach;
            (approach > 0.0 && share < limit).then_some(())?;
        }
        None
    }

    /// Whether it touches `facet`, from either side.
    pub fn meets(&self, at: Vector, facet: &Facet) -> bool {
        let facet = Facet {
            is_two_sided: true,
            ..*facet
        };
        match self {
            Self::Capsule { .. } => self.separation(at, &facet, 0.0).is_some(),
            Self::Convex { shape, pose } => with_shape(&facet, |other| {
                let pose = pose.append_translation(at);
                query::intersection_test(&Pose::IDENTITY, other, &pose, &**shape)
                    .is_ok_and(|it| it.intersecting)
            }),
        }
    }

    /// Whether a capsule stays more than `margin` from the triangle's bounds, all along a `way`. That is
    /// so for most of the small triangles near it, and is far quicker to tell than a distance.
    #[inline]
    fn is_far(&self, [from, to]: [Vector; 2], facet: &Facet, margin: f64) -> bool {
        let &Self::Capsule {
            ends: [a, b],
            radius,
        } = self
        else {
            return false;
        };
        let (least, most) = (from.min(to) + a.min(b), from.max(to) + a.max(b));
        let apart = (wide(facet.bounds.min) - most).max(least - wide(facet.bounds.max));
        apart.max(Vector::ZERO).length_squared() > (radius + margin + ROUNDING).powi(2)
    }

    /// The same for a large triangle, by whether the capsule stays past one of its edges.
    #[inline]
    fn is_beside(&self, way: [Vector; 2], facet: &Facet, margin: f64) -> bool {
        let (&Self::Capsule { ends, radius }, None) = (self, facet.rod_radius) else {
            return false;
        };
        let [a, b, c] = facet.corners;
        let is_past = |from: Vector, to: Vector| {
            let outward = (to - from).cross(facet.normal);
            let least = |[one, other]: [Vector; 2]| one.dot(outward).min(other.dot(outward));
            let gap = least(way) + least(ends) - from.dot(outward);
            gap > 0.0 && gap * gap > (radius + margin).powi(2) * outward.length_squared()
        };
        is_past(a, b) || is_past(b, c) || is_past(c, a)
    }

    /// 1 if its centre is in front, and −1 if it is behind a two-sided triangle.
    #[inline]
    fn side(&self, at: Vector, facet: &Facet) -> Option<f64> {
        match facet.height(at + self.centre()) >= 0.0 {
            true => Some(1.0),
            false => facet.is_two_sided.then_some(-1.0),
        }
    }

    fn measure(&self, at: Vector, facet: &Facet, side: f64) -> Option<Separation> {
        match self {
            &Self::Capsule { ends, radius } => {
                let ends = ends.map(|it| it + at);
                let axis = match facet.rod_radius {
                    Some(radius) => segment_to_rod(ends, facet, radius),
                    None => segment_to_triangle(ends, facet, side),
                };
                Some(Separation {
                    gap: axis.gap - radius,
                    ..axis
                })
            }
            Self::Convex { shape, pose } => by_parry(shape, &pose.append_translation(at), facet),
        }
    }
}

fn with_shape<T>(facet: &Facet, query: impl FnOnce(&dyn Shape) -> T) -> T {
    let [a, b, c] = facet.corners;
    match facet.rod_radius {
        Some(radius) => query(&Capsule::new(a, b, radius)),
        None => query(&Triangle::new(a, b, c)),
    }
}

pub(super) fn by_parry(shape: &SharedShape, pose: &Pose, facet: &Facet) -> Option<Separation> {
    let contact = with_shape(facet, |it| {
        query::contact(&Pose::IDENTITY, it, pose, &**shape, FARTHEST)
    });
    contact.ok().flatten().map(|it| Separation {
        gap: it.dist,
        normal: it.normal1,
        point: it.point1,
    })
}

fn segment_to_rod(ends: [Vector; 2], facet: &Facet, radius: f64) -> Separation {
    let [on_rod, on_axis] = nearest_points([facet.corners[0], facet.corners[1]], ends);
    let normal = (on_axis - on_rod).normalize_or(Vector::Y);
    Separation {
        gap: on_rod.distance(on_axis) - radius,
        normal,
        point: on_rod + normal * radius,
    }
}

/// In closed form, which is several times as quick as parry's search.
fn segment_to_triangle(ends: [Vector; 2], facet: &Facet, side: f64) -> Separation {
    let (normal, [mut low, mut high]) = (facet.normal * side, ends);
    let (mut bottom, mut top) = (side * facet.height(low), side * facet.height(high));
    if bottom > top {
        (low, high, bottom, top) = (high, low, top, bottom);
    }
    // A cast has taken it past the triangle's edge.
    if top < 0.0 {
        return segment_to_triangle(ends, facet, -side);
    }
    let nearest_to_plane = match bottom < 0.0 && top > bottom {
        true => low.lerp(high, (bottom / (bottom - top)).min(1.0)),
        false => low,
    };
    if facet.is_under(nearest_to_plane) {
        return Separation {
            gap: bottom,
            normal,
            point: nearest_to_plane - facet.normal * facet.height(nearest_to_plane),
        };
    }
    // What is nearest to the plane is beside the triangle, so an edge is nearest.
    let [a, b, c] = facet.corners;
    let mut nearest = nearest_points([a, b], [low, high]);
    for edge in [[b, c], [c, a]] {
        let pair = nearest_points(edge, [low, high]);
        if pair[0].distance_squared(pair[1]) < nearest[0].distance_squared(nearest[1]) {
            nearest = pair;
        }
    }
    let [point, on_axis] = nearest;
    Separation {
        gap: point.distance(on_axis),
        normal: (on_axis - point).normalize_or(normal),
        point,
    }
}

/// On each of two segments. The first has a length.
#[inline]
fn nearest_points([a, b]: [Vector; 2], [c, d]: [Vector; 2]) -> [Vector; 2] {
    let (first, second, offset) = (b - a, d - c, a - c);
    let (along_first, along_second, both) =
        (first.dot(first), second.dot(second), first.dot(second));
    let on_first = |share: f64| ((both * share - first.dot(offset)) / along_first).clamp(0.0, 1.0);
    if along_second < 1e-18 {
        return [a + first * on_first(0.0), c];
    }
    let skew = along_first * along_second - both * both;
    let guess = match skew > 1e-12 * along_first * along_second {
        true => {
            ((both * second.dot(offset) - along_second * first.dot(offset)) / skew).clamp(0.0, 1.0)
        }
        false => 0.0,
    };
    let share = ((both * guess + second.dot(offset)) / along_second).clamp(0.0, 1.0);
    [a + first * on_first(share), c + second * share]
}
