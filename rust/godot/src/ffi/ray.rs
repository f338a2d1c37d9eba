//! One ray through a physics space.

use std::mem::ManuallyDrop;

use godot::classes::{PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D};
use godot::prelude::*;

use super::direct::{Counted, Direct};

/// Keep it from ray to ray. It meets bodies and not areas, and meets a mesh from either side if
/// the mesh is solid from both.
pub(crate) struct RayQuery {
    parameters: Gd<PhysicsRayQueryParameters3D>,
    direct: Counted<PhysicsRayQueryParameters3D>,
}

/// Each part is read only when it is asked for.
pub(crate) struct RayHit(VarDictionary);

/// Making a key takes longer than reading its value.
struct Keys {
    position: Variant,
    normal: Variant,
    rid: Variant,
    shape: Variant,
    collider: Variant,
    collider_id: Variant,
}

thread_local! {
    // Never dropped, since a thread may end after the engine has.
    static KEYS: ManuallyDrop<Keys> = ManuallyDrop::new(Keys {
            position: "position".to_variant(),
            normal: "normal".to_variant(),
            rid: "rid".to_variant(),
            shape: "shape".to_variant(),
            collider: "collider".to_variant(),
            collider_id: "collider_id".to_variant(),
        });
}

impl Default for RayQuery {
    fn default() -> Self {
        let parameters = PhysicsRayQueryParameters3D::new_gd();
        let direct = Counted::new(&parameters);
        Self { parameters, direct }
    }
}

impl RayQuery {
    /// One that meets areas and not bodies. `from_inside` also meets those that it starts in.
    pub fn for_areas(from_inside: bool) -> Self {
        let mut query = Self::default();
        query.parameters.set_collide_with_areas(true);
        query.parameters.set_collide_with_bodies(false);
        query.parameters.set_hit_from_inside(from_inside);
        query
    }

    /// Has later rays pass through these bodies, and no others.
    pub fn exclude(&mut self, bodies: &[Rid]) {
        self.parameters.set_exclude(&Array::from(bodies));
    }

    pub fn cast(
        &self,
        space: &mut Gd<PhysicsDirectSpaceState3D>,
        from: Vector3,
        to: Vector3,
        mask: u32,
    ) -> Option<RayHit> {
        self.direct.set_from(from);
        self.direct.set_to(to);
        self.direct.set_collision_mask(mask);
        let answer = Direct::in_passing(space).intersect_ray(&self.direct);
        (!answer.is_empty()).then_some(RayHit(answer))
    }
}

impl RayHit {
    fn read(&self, key: fn(&Keys) -> &Variant) -> Variant {
        KEYS.with(|keys| self.0.get_or_nil(key(keys)))
    }

    pub fn position(&self) -> Vector3 {
        self.read(|keys| &keys.position).to()
    }

    pub fn normal(&self) -> Vector3 {
        self.read(|keys| &keys.normal).to()
    }

    pub fn body(&self) -> Rid {
        self.read(|keys| &keys.rid).to()
    }

    /// Which of the body's shapes.
    pub fn shape(&self) -> i32 {
        self.read(|keys| &keys.shape).to()
    }

    pub fn node_id(&self) -> i64 {
        self.read(|keys| &keys.collider_id).to()
    }

    /// A body made directly on the physics server has none.
    pub fn node(&self) -> Option<Gd<Node>> {
        self.read(|keys| &keys.collider).try_to().ok()
    }
}
