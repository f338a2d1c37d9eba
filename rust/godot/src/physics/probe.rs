//! An overlap test of one shape, which looks past the body that makes it.

use godot::classes::{PhysicsDirectSpaceState3D, PhysicsShapeQueryParameters3D, Shape3D};
use godot::prelude::*;
use godot::sys;

use crate::support::methods;

/// Where a test is made.
pub(crate) struct Site<'a> {
    pub space: &'a mut Gd<PhysicsDirectSpaceState3D>,
    pub mask: i64,
}

impl Site<'_> {
    pub fn again(&mut self) -> Site<'_> {
        Site {
            space: self.space,
            mask: self.mask,
        }
    }
}

pub(crate) struct Probe {
    query: Gd<PhysicsShapeQueryParameters3D>,
    direct: DirectQuery,
}

struct DirectQuery(sys::GDExtensionObjectPtr);

methods! {
    DirectQuery:
    PhysicsShapeQueryParameters3D.set_transform(transform: Transform3D), 2952846383;
    PhysicsShapeQueryParameters3D.set_collision_mask(mask: i64), 1286410249;
}

impl Probe {
    pub fn new(body: Rid) -> Self {
        let mut query = PhysicsShapeQueryParameters3D::new_gd();
        query.set_exclude(&array![body]);
        Self {
            direct: DirectQuery(query.obj_sys()),
            query,
        }
    }

    pub fn set_shape(&mut self, shape: &Gd<Shape3D>) {
        self.query.set_shape(shape);
    }

    /// What the shape overlaps at `pose`, up to `most` of them.
    pub fn overlaps(&self, site: Site, pose: Transform3D, most: i32) -> Array<VarDictionary> {
        self.aim(&site, pose);
        let test = site.space.intersect_shape_ex(&self.query);
        test.max_results(most).done()
    }

    /// The engine's account of the deepest contact at `pose`.
    pub fn deepest(&self, site: Site, pose: Transform3D) -> VarDictionary {
        self.aim(&site, pose);
        site.space.get_rest_info(&self.query)
    }

    fn aim(&self, site: &Site, pose: Transform3D) {
        self.direct.set_transform(pose);
        self.direct.set_collision_mask(site.mask);
    }
}
