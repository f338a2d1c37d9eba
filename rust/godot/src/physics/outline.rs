//! Asking what a collider's own shapes overlap, outside any step.

use godot::classes::{
    Area3D, PhysicsDirectSpaceState3D, PhysicsServer3D, PhysicsShapeQueryParameters3D, Shape3D,
    SphereShape3D,
};
use godot::prelude::*;

use super::hits::all_hits;

/// No query finds an area that is on no layer, so it is put on this one for a moment.
const SPARE_LAYER: u32 = 1 << 31;

pub(crate) struct Outline {
    /// Each with its global transform.
    pub shapes: Vec<(Gd<Shape3D>, Transform3D)>,
    /// The layers that are solid to it.
    pub mask: u32,
}

/// A shape that queries can use at once.
pub(crate) fn ball(radius: f32) -> Gd<Shape3D> {
    let mut ball = SphereShape3D::new_gd();
    ball.set_radius(radius);
    // With physics on its own thread, reading anything back applies the change.
    PhysicsServer3D::singleton().shape_get_type(ball.get_rid());
    ball.upcast()
}

impl Outline {
    /// One shape, at a global `point`.
    pub fn of(shape: &Gd<Shape3D>, point: Vector3, mask: u32) -> Self {
        let shapes = vec![(shape.clone(), Transform3D::IDENTITY.translated(point))];
        Self { shapes, mask }
    }

    pub fn moved(mut self, shift: Vector3) -> Self {
        (self.shapes.iter_mut()).for_each(|(_, place)| place.origin += shift);
        self
    }

    pub fn is_in(&self, area: &Gd<Area3D>) -> bool {
        let Some(mut space) = area
            .get_world_3d()
            .and_then(|it| it.get_direct_space_state())
        else {
            return false;
        };
        let (mut server, rid, layers) = (
            PhysicsServer3D::singleton(),
            area.get_rid(),
            area.get_collision_layer(),
        );
        let mut lend_layers = |lent| {
            if layers == 0 {
                server.area_set_collision_layer(rid, lent);
                // With physics on its own thread, reading anything back applies the change.
                server.area_get_collision_layer(rid);
            }
        };
        lend_layers(SPARE_LAYER);
        let found = self.overlaps(
            &mut space,
            if layers == 0 { SPARE_LAYER } else { layers },
            true,
        );
        lend_layers(0);
        found
            .iter()
            .any(|node| node.instance_id() == area.instance_id())
    }

    /// The first solid thing that it is in, other than `owner` and what is below that.
    pub fn obstacle(
        &self,
        space: &mut PhysicsDirectSpaceState3D,
        owner: &Gd<Node3D>,
    ) -> Option<Gd<Node>> {
        let is_own = |node: &Gd<Node>| {
            node.instance_id() == owner.instance_id() || owner.is_ancestor_of(node)
        };
        let found = self.overlaps(space, self.mask, false);
        found.into_iter().find(|node| !is_own(node))
    }

    fn overlaps(
        &self,
        space: &mut PhysicsDirectSpaceState3D,
        mask: u32,
        with_areas: bool,
    ) -> Vec<Gd<Node>> {
        let mut parameters = PhysicsShapeQueryParameters3D::new_gd();
        parameters.set_collision_mask(mask);
        parameters.set_collide_with_areas(with_areas);
        parameters.set_collide_with_bodies(!with_areas);
        let mut nodes = Vec::new();
        for (shape, place) in &self.shapes {
            parameters.set_shape(shape);
            parameters.set_transform(*place);
            let hits = all_hits(|room| {
                space
                    .intersect_shape_ex(&parameters)
                    .max_results(room)
                    .done()
            });
            nodes.extend(
                hits.iter_shared()
                    .filter_map(|hit| hit.get("collider")?.try_to().ok()),
            );
        }
        nodes
    }
}
