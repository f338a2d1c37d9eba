//! All of one body's triangles, in its own space.

use std::cell::Cell;
use std::ops::Range;

use glam::Vec3;
use parry3d_f64::math::Vector;
use parry3d_f64::query::{Ray, RayCast};
use parry3d_f64::shape::Triangle;

use super::bounds::{Bounds, wide};
use super::form::Backs;
use super::form::{Part, Rod, Sides};
use super::tree::Tree;

pub struct Shape {
    faces: Vec<Face>,
    face_tree: Tree,
    /// What a mover meets: the faces of all that is no rod, and then the rods.
    rods: Vec<Rod>,
    contact_tree: Tree,
    /// The faces of each convex part.
    insides: Vec<Range<usize>>,
    inside_tree: Tree,
    bounds: Bounds,
}

#[derive(Clone, Copy)]
pub(super) struct Face {
    pub corners: [Vec3; 3],
    pub normal: Vec3,
    pub sides: Sides,
}

pub(super) enum Surface<'a> {
    Flat(&'a Face),
    Round(Rod),
}

impl Shape {
    pub fn new(parts: impl IntoIterator<Item = Part>) -> Self {
        let (mut faces, mut insides) = (Vec::new(), Vec::new());
        let (mut rods, mut flat) = (Vec::new(), Vec::new());
        for part in parts {
            let ((triangles, sides), first) = (part.triangles(), faces.len());
            faces.extend(triangles.into_iter().filter_map(|it| Face::new(it, sides)));
            match part.rod() {
                Some(rod) => rods.push(rod),
                None => flat.extend(first..faces.len()),
            }
            insides.extend(
                (sides == Sides::Outside && faces.len() > first).then_some(first..faces.len()),
            );
        }
        let around = |faces: &[Face]| Bounds::around(faces.iter().flat_map(|it| it.corners));
        let flat = flat.into_iter().map(|it| (it, around(&faces[it..=it])));
        let round = (faces.len()..).zip(
            rods.iter()
                .map(|it| Bounds::around(it.ends).grown(it.radius)),
        );
        Self {
            contact_tree: Tree::new(flat.chain(round.clone())),
            bounds: round.map(|it| it.1).fold(around(&faces), Bounds::joined),
            face_tree: Tree::new(faces.chunks(1).map(around).enumerate()),
            inside_tree: Tree::new(
                insides
                    .iter()
                    .map(|it| around(&faces[it.clone()]))
                    .enumerate(),
            ),
            rods,
            faces,
            insides,
        }
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Whether it is one box or one plane, and so has nothing on it.
    pub fn is_featureless(&self) -> bool {
        self.faces.len() <= 12
    }

    /// The corners and the normal of each triangle that may reach into `bounds`.
    pub fn triangles_in(&self, bounds: Bounds, mut visit: impl FnMut([Vec3; 3], Vec3)) {
        self.face_tree.visit(bounds, |index| {
            let face = &self.faces[index];
            visit(face.corners, face.normal);
            if face.sides == Sides::Both {
                visit(face.corners, -face.normal);
            }
        });
    }

    /// What a mover may meet in `bounds`.
    pub(super) fn surfaces_in(&self, bounds: Bounds, mut visit: impl FnMut(Surface)) {
        self.contact_tree
            .visit(bounds, |index| match self.faces.get(index) {
                Some(face) => visit(Surface::Flat(face)),
                None => visit(Surface::Round(self.rods[index - self.faces.len()])),
            });
    }

    /// For a point inside a convex part: the normal of the nearest way out, and the depth.
    pub(super) fn way_out(&self, point: Vec3) -> Option<(Vec3, f32)> {
        self.bounds.holds(Bounds::at(point)).then_some(())?;
        let mut found = None;
        self.inside_tree.visit(Bounds::at(point), |index| {
            let mut faces = self.faces[self.insides[index].clone()].iter();
            found = found.or(faces.try_fold((Vec3::Y, f32::MAX), |nearest, face| {
                let depth = face.normal.dot(face.corners[0] - point);
                (depth > 0.0).then_some(if depth < nearest.1 {
                    (face.normal, depth)
                } else {
                    nearest
                })
            }));
        });
        found
    }

    /// The share of `ray`, under `limit`, at which it meets a surface, and that face as the ray
    /// sees it. It never meets a convex part from within.
    pub(super) fn cast_ray(&self, ray: &Ray, limit: f64, backs: Backs) -> Option<(f64, Face)> {
        let met = Cell::new(None);
        let (_, share) = self.face_tree.cast_ray(ray, limit, |index, limit| {
            let face = &self.faces[index];
            let is_front = wide(face.normal).dot(ray.dir) < 0.0;
            let is_solid = is_front
                || face.sides == Sides::Both
                || face.sides == Sides::Front && backs == Backs::Solid;
            let [a, b, c]: [Vector; 3] = is_solid.then(|| face.corners.map(wide))?;
            let share = Triangle::new(a, b, c).cast_local_ray(ray, limit, false)?;
            let normal = if is_front { face.normal } else { -face.normal };
            (share < limit).then(|| met.set(Some(Face { normal, ..*face })))?;
            Some(share)
        })?;
        Some((share, met.get()?))
    }
}

impl Face {
    fn new(corners: [Vec3; 3], sides: Sides) -> Option<Self> {
        let [a, b, c] = corners.map(|it| it.as_dvec3());
        let area = (b - a).cross(c - a);
        (area.length() > 1e-10).then(|| Self {
            corners,
            normal: area.normalize().as_vec3(),
            sides,
        })
    }
}
