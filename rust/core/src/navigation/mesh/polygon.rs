//! A convex polygon of a mesh. Inside and outside are as seen from above.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::geometry::Bounds;

/// Square metres under which a polygon is none.
const LEAST_AREA: f32 = 1e-4;
/// A point this many metres outside a polygon is in it, or a line along an edge would be in neither.
const MARGIN: f32 = 0.01;

#[derive(Debug, Clone)]
pub(in crate::navigation) struct Polygon {
    /// The inside is on the side of each edge that its `perp` points to.
    pub corners: Vec<Vec3>,
    pub bounds: Bounds,
    pub centre: Vec3,
    pub area: f32,
    /// Multiplies the time of a walk on it.
    pub cost: f32,
    /// The rise for a metre along X, and along Z.
    slope: Vec2,
}

impl Polygon {
    /// The corners may go either way round.
    pub fn new(mut corners: Vec<Vec3>, cost: f32) -> Option<Self> {
        corners.dedup_by(|one, other| one.xz().distance_squared(other.xz()) < 1e-8);
        let first = *corners.first()?;
        let fan = corners
            .windows(2)
            .map(|it| (it[1] - first).cross(it[0] - first));
        let normal: Vec3 = fan.sum();
        if normal.y < 0.0 {
            corners.reverse();
        }
        (normal.y.abs() / 2.0 > LEAST_AREA).then(|| Self {
            bounds: Bounds::around(corners.iter().copied()),
            centre: corners.iter().sum::<Vec3>() / corners.len() as f32,
            area: normal.y.abs() / 2.0,
            slope: -normal.xz() / normal.y,
            corners,
            cost,
        })
    }

    pub fn edges(&self) -> impl Iterator<Item = [Vec3; 2]> + Clone {
        let next = self.corners[1..].iter().chain(&self.corners[..1]);
        self.corners.iter().zip(next).map(|(&from, &to)| [from, to])
    }

    /// The point of its plane that is over or under `point`.
    pub fn lift(&self, point: Vec3) -> Vec3 {
        let height = self.centre.y + self.slope.dot((point - self.centre).xz());
        point.with_y(height.clamp(self.bounds.min.y, self.bounds.max.y))
    }

    pub fn holds(&self, point: Vec3) -> bool {
        self.bounds
            .grown(MARGIN)
            .meets(Bounds::at(point.with_y(self.centre.y)))
            && self.edges().all(|edge| depth(edge, point) >= -MARGIN)
    }

    pub fn nearest(&self, point: Vec3) -> Vec3 {
        if self.holds(point) {
            return self.lift(point);
        }
        let distance = |it: &Vec3| it.xz().distance_squared(point.xz());
        let points = self.edges().map(|edge| nearest_on(edge, point));
        (points.min_by(|one, other| distance(one).total_cmp(&distance(other))))
            .unwrap_or(self.centre)
    }

    /// The shares of a line at which it comes in, and at which it leaves.
    pub fn span(&self, from: Vec3, to: Vec3) -> Option<(f32, f32)> {
        let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
        for edge in self.edges() {
            let [start, end] = [from, to].map(|it| depth(edge, it) + MARGIN);
            match (start < 0.0, end < 0.0) {
                (true, true) => return None,
                (true, false) => enters = enters.max(start / (start - end)),
                (false, true) => leaves = leaves.min(start / (start - end)),
                (false, false) => {}
            }
        }
        (enters <= leaves).then_some((enters, leaves))
    }

    /// Its part that is over or under `window`, at the cost of that.
    pub fn clipped(&self, window: &Self) -> Option<Self> {
        let mut corners = self.corners.clone();
        for edge in window.edges() {
            let mut kept = Vec::with_capacity(corners.len() + 1);
            for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let [start, end] = [from, to].map(|it| depth(edge, it));
                kept.extend((start >= 0.0).then_some(from));
                kept.extend((start * end < 0.0).then(|| from.lerp(to, start / (start - end))));
            }
            corners = kept;
        }
        Self::new(corners, window.cost)
    }
}

/// Level, and of length 1.
pub(in crate::navigation) fn outward([from, to]: [Vec3; 2]) -> Vec3 {
    (-(to - from).xz().perp().normalize_or_zero())
        .extend(0.0)
        .xzy()
}

/// How far `point` is on the inner side of an edge.
pub(super) fn depth([from, to]: [Vec3; 2], point: Vec3) -> f32 {
    let along = (to - from).xz();
    along.perp_dot((point - from).xz()) / along.length().max(1e-6)
}

/// Where along an edge `point` lies: 0 at its start, and 1 at its end.
pub(super) fn share_along([from, to]: [Vec3; 2], point: Vec3) -> f32 {
    let along = (to - from).xz();
    (point - from).xz().dot(along) / along.length_squared().max(1e-12)
}

pub(super) fn nearest_on(edge: [Vec3; 2], point: Vec3) -> Vec3 {
    edge[0].lerp(edge[1], share_along(edge, point).clamp(0.0, 1.0))
}
