//! The engine's kinds of shape, and their triangles.

use glam::{Affine3A, Quat, Vec3};
use parry3d_f64::shape::{Capsule, Cuboid, Cylinder};
use parry3d_f64::transformation::try_convex_hull;

use super::bounds::{narrow, wide};

/// A round shape has this many sides, which is 0.5% of its radius from the truth. More cost steps.
const SIDES: u32 = 32;
/// An endless plane becomes a box that reaches this many metres each way, as it does in Jolt.
const PLANE_REACH: f32 = 1000.0;
const PLANE_DEPTH: f32 = 10.0;

/// Heights are along Y, and a `half_height` is half of the whole.
#[derive(Debug, Clone)]
pub enum Form {
    Box {
        half_size: Vec3,
    },
    /// A sphere is a capsule with no middle.
    Capsule {
        radius: f32,
        half_height: f32,
    },
    Cylinder {
        radius: f32,
        half_height: f32,
    },
    Hull(Vec<Vec3>),
    /// Each three corners go clockwise, seen from the front.
    Mesh {
        corners: Vec<Vec3>,
        is_two_sided: bool,
    },
    /// Rows along X, a metre apart and centred on the origin. NaN is a hole.
    Heightmap {
        width: usize,
        heights: Vec<f32>,
    },
    Plane {
        normal: Vec3,
        offset: f32,
    },
    /// Along +Z. It holds its owner up, and is in nobody's way.
    SeparationRay {
        length: f32,
    },
}

#[derive(Debug, Clone)]
pub struct Part {
    pub form: Form,
    pub place: Affine3A,
}

/// Whether a ray meets the back of a one-sided mesh. Sight does, and movers do not.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Backs {
    Open,
    Solid,
}

/// Which sides of a triangle are solid.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Sides {
    /// The front, with the inside of a convex shape behind it.
    Outside,
    Front,
    Both,
}

/// A capsule or a sphere. A mover meets it exactly, and not by its many triangles.
#[derive(Debug, Clone, Copy)]
pub(super) struct Rod {
    pub ends: [Vec3; 2],
    pub radius: f32,
}

impl Part {
    pub(super) fn rod(&self) -> Option<Rod> {
        /// The distance between two segments needs one that has a length.
        const SHORTEST: f32 = 1e-3;
        let Form::Capsule {
            radius,
            half_height,
        } = self.form
        else {
            return None;
        };
        let end = Vec3::Y * (half_height - radius).max(SHORTEST);
        Some(Rod {
            ends: [-end, end].map(|it| self.place.transform_point3(it)),
            radius: radius * self.place.x_axis.length(),
        })
    }

    /// Each goes anticlockwise, seen from its front.
    pub(super) fn triangles(&self) -> (Vec<[Vec3; 3]>, Sides) {
        let placed = |corners: [Vec3; 3]| corners.map(|it| self.place.transform_point3(it));
        let (points, indices) = match self.form {
            Form::Box { half_size } => Cuboid::new(wide(half_size)).to_trimesh(),
            Form::Capsule {
                radius,
                half_height,
            } => Capsule::new_y((half_height - radius).max(0.0).into(), radius.into())
                .to_trimesh(SIDES / 2, SIDES / 2),
            Form::Cylinder {
                radius,
                half_height,
            } => Cylinder::new(half_height.into(), radius.into()).to_trimesh(SIDES),
            Form::Hull(ref points) => {
                let points: Vec<_> = points.iter().map(|&it| wide(it)).collect();
                try_convex_hull(&points).unwrap_or_default()
            }
            Form::Mesh {
                ref corners,
                is_two_sided,
            } => {
                let faces = corners
                    .chunks_exact(3)
                    .map(|it| placed([it[0], it[2], it[1]]));
                let sides = if is_two_sided {
                    Sides::Both
                } else {
                    Sides::Front
                };
                return (faces.collect(), sides);
            }
            Form::Heightmap { width, ref heights } => {
                return (terrain(width, heights).map(placed).collect(), Sides::Front);
            }
            Form::Plane { normal, offset } => return self.slab(normal, offset).triangles(),
            Form::SeparationRay { .. } => Default::default(),
        };
        let corners = |face: [u32; 3]| placed(face.map(|it| narrow(points[it as usize])));
        facing_out(indices.into_iter().map(corners).collect())
    }

    fn slab(&self, normal: Vec3, offset: f32) -> Self {
        let normal = normal.normalize_or(Vec3::Y);
        let turn = Quat::from_rotation_arc(Vec3::Y, normal);
        let half_size = Vec3::new(PLANE_REACH, PLANE_DEPTH / 2.0, PLANE_REACH);
        let centre = normal * (offset - half_size.y);
        Self {
            form: Form::Box { half_size },
            place: self.place * Affine3A::from_rotation_translation(turn, centre),
        }
    }
}

fn terrain(width: usize, heights: &[f32]) -> impl Iterator<Item = [Vec3; 3]> {
    let depth = heights.len().checked_div(width).unwrap_or(0);
    let middle = Vec3::new(width as f32 - 1.0, 0.0, depth as f32 - 1.0) / 2.0;
    let point =
        move |x: usize, z: usize| Vec3::new(x as f32, heights[z * width + x], z as f32) - middle;
    let squares = (1..depth).flat_map(move |z| (1..width).map(move |x| (x, z)));
    squares.flat_map(move |(x, z)| {
        let (right, near) = (point(x, z - 1), point(x - 1, z));
        [
            [point(x - 1, z - 1), near, right],
            [right, near, point(x, z)],
        ]
    })
}

/// A convex shape that is flat has no outside.
fn facing_out(mut faces: Vec<[Vec3; 3]>) -> (Vec<[Vec3; 3]>, Sides) {
    let middle = faces.as_flattened().iter().sum::<Vec3>() / (3 * faces.len().max(1)) as f32;
    let mut sides = Sides::Outside;
    for [a, b, c] in &mut faces {
        let Some(normal) = (*b - *a).cross(*c - *a).try_normalize() else {
            continue;
        };
        let height = normal.dot(*a - middle);
        if height < 0.0 {
            std::mem::swap(b, c);
        }
        if height.abs() < 1e-5 {
            sides = Sides::Both;
        }
    }
    (faces, sides)
}
