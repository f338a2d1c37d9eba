//! ArcJumpMover's box. It has no body that anything can meet: only one on no layer, for tests.

use glam::{Affine3A, Mat3, Vec3};
use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{
    BoxShape3D, PhysicsBody3D, PhysicsServer3D, PhysicsShapeQueryParameters3D, World3D,
};
use godot::prelude::*;
use lightfoot_core::collision::{ALIKE, BodyId, GroundRules, Hull};
use lightfoot_core::movement::bridge::{Outcome, Pose, State};

use super::collider::ColliderKind;
use super::outline::Outline;
use super::query::Query;
use super::server;
use super::shapes;
use crate::ffi::Direct;
use crate::support::{ToGlam, ToGodotType};
use lightfoot_core::geometry::Form;
use lightfoot_core::geometry::Part;

const SKIN: f32 = 0.001;

#[derive(Clone, Copy, Default)]
pub(crate) struct BoxSettings {
    pub size: Vector3,
    pub ground_mask: u32,
    pub obstacle_mask: u32,
    pub ground_tolerance: f32,
}

pub(crate) struct ArcBox {
    pub settings: BoxSettings,
    node: Gd<Node3D>,
    direct: Direct<Node3D>,
    start: Transform3D,
    /// The node's rotation, and the size that its scale gives the box.
    rotation: Mat3,
    size: Vec3,
    shape: Gd<BoxShape3D>,
    overlap: (
        Gd<PhysicsShapeQueryParameters3D>,
        Direct<PhysicsShapeQueryParameters3D>,
    ),
    passable: Vec<Rid>,
    body: Rid,
    /// The body's space must outlive it.
    world: Option<Gd<World3D>>,
    is_testing: bool,
}

impl ColliderKind for ArcBox {
    fn new(node: &Gd<Node3D>) -> (Self, Query) {
        let mut shape = BoxShape3D::new_gd();
        // Jolt would round the corners by this much.
        shape.set_margin(0.0);
        let mut overlap = PhysicsShapeQueryParameters3D::new_gd();
        overlap.set_shape(&shape);
        overlap.set_margin(SKIN.godot() / 2.0);
        let mut server = PhysicsServer3D::singleton();
        let body = server.body_create();
        server.body_set_mode(body, BodyMode::STATIC);
        server.body_set_collision_layer(body, 0);
        server.body_set_collision_mask(body, 0);
        server.body_add_shape(body, shape.get_rid());
        let mut query = Query::new(node.clone(), body);
        query.filter.owner = Some(node.clone());
        let arc_box = Self {
            settings: BoxSettings::default(),
            node: node.clone(),
            direct: Direct::new(node),
            start: Transform3D::IDENTITY,
            rotation: Mat3::IDENTITY,
            size: shape.get_size().glam(),
            shape,
            overlap: (overlap.clone(), Direct::new(&overlap)),
            passable: Vec::new(),
            body,
            world: None,
            is_testing: false,
        };
        (arc_box, query)
    }

    fn begin(&mut self, start: Transform3D, query: &mut Query) -> GroundRules {
        if std::mem::replace(&mut self.start, start).basis != start.basis {
            self.rotation = rotation_of(start.basis);
        }
        let size = (self.settings.size * start.basis.get_scale().abs()).glam();
        let size = size.max(Vec3::splat(SKIN));
        if size != self.size {
            self.size = size;
            self.shape.set_size(size.godot());
            server::await_changes(self.body);
        }
        query.mask = self.settings.ground_mask | self.settings.obstacle_mask;
        GroundRules {
            snap_length: self.settings.ground_tolerance,
            skin: SKIN,
            ground_layers: self.settings.ground_mask,
            ..GroundRules::default()
        }
    }

    fn measure(&mut self, query: &mut Query) -> Hull {
        let (mut server, world) = (PhysicsServer3D::singleton(), self.node.get_world_3d());
        if world != self.world {
            server.body_set_space(
                self.body,
                world.as_ref().map_or(Rid::Invalid, |it| it.get_space()),
            );
            self.world = world;
        }
        server.body_set_collision_mask(self.body, query.mask);
        server::await_changes(self.body);
        self.is_testing = true;
        let rotation = rotation_of(query.test.basis);
        query.test.basis = rotation.godot();
        query.parts.clear();
        query.parts.push(self.part(rotation));
        shapes::hull(&query.parts, Vec3::Y)
    }

    /// A box that moves by less than half its size cannot pass a wall unseen.
    fn flies_freely(&mut self, query: &mut Query, from: Vec3, motion: Vec3) -> bool {
        let ahead = if motion.y < 0.0 {
            Vec3::NEG_Y * SKIN
        } else {
            Vec3::ZERO
        };
        if motion.length() > self.size.min_element() / 2.0 {
            return false;
        }
        if !query.filter.passable().eq(self.passable.iter().copied()) {
            self.passable = query.filter.passable().collect();
            self.overlap.0.set_exclude(&Array::from(&self.passable[..]));
        }
        let place = Transform3D::new(self.rotation.godot(), (from + motion + ahead).godot());
        self.overlap.1.set_transform(place);
        self.overlap.1.set_collision_mask(query.mask);
        let space = query.space.get();
        space.is_some_and(|it| {
            Direct::in_passing(it)
                .intersect_shape(&self.overlap.1, 1)
                .is_empty()
        })
    }

    fn walks_freely(
        &mut self,
        query: &mut Query,
        from: Vec3,
        motion: Vec3,
        normal: Vec3,
    ) -> Option<BodyId> {
        if normal.y <= ALIKE || !self.flies_freely(query, from, motion) {
            return None;
        }
        let end = from + motion;
        let sole = end.with_y(end.y + shapes::extreme(&[self.part(self.rotation)], Vec3::NEG_Y).y);
        let (floor, _) = query.unchecked_ray(end, sole + Vec3::NEG_Y * 2.0 * SKIN)?;
        let is_ground = floor.layers & self.settings.ground_mask != 0;
        (is_ground && floor.normal.y > ALIKE && floor.point.y < sole.y).then_some(floor.body)
    }

    fn finish(&mut self, outcome: &Outcome, _state: &State, _delta: f64) {
        // With a mask, a rigid body would report contacts with it.
        if std::mem::take(&mut self.is_testing) {
            PhysicsServer3D::singleton().body_set_collision_mask(self.body, 0);
        }
        if outcome.position != self.start.origin.glam() {
            self.direct.set_global_position(outcome.position.godot());
        }
    }

    fn outline(&self) -> Outline {
        let place = Transform3D::new(self.rotation.godot(), self.start.origin);
        Outline {
            shapes: vec![(self.shape.clone().upcast(), place)],
            mask: self.settings.ground_mask | self.settings.obstacle_mask,
        }
    }

    /// Others find it by the bodies that it has been given as children.
    fn publish(&self) {
        let children = self.node.get_children();
        for body in children
            .iter_shared()
            .filter_map(|it| it.try_cast::<PhysicsBody3D>().ok())
        {
            server::publish(body.get_rid(), body.get_global_transform());
        }
    }
}

impl ArcBox {
    fn part(&self, rotation: Mat3) -> Part {
        Part {
            form: Form::Box {
                half_size: self.size / 2.0,
            },
            place: Affine3A::from_mat3(rotation),
        }
    }
}

impl Drop for ArcBox {
    fn drop(&mut self) {
        PhysicsServer3D::singleton().free_rid(self.body);
    }
}

fn rotation_of(basis: Basis) -> Mat3 {
    Mat3::from_quat(Pose::of(Affine3A::from_mat3(basis.glam())).rotation)
}
