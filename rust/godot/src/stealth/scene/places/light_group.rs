//! Where each light of the group is, and how far it reaches.

use std::cell::RefCell;

use glam::Vec3;
use godot::classes::light_3d::Param;
use godot::classes::{DirectionalLight3D, Light3D, SceneTree};
use godot::prelude::*;

use super::area_light;
use crate::ffi::Direct;
use crate::support::ToGlam;

pub(crate) const LIGHT_GROUP: &str = "stealth_light";

thread_local! {
    /// As of the last reading. Telling a node's class is slow, and it never changes.
    static MEMBERS: RefCell<Vec<Member>> = const { RefCell::new(Vec::new()) };
}

#[derive(Default)]
struct Member {
    id: Option<InstanceId>,
    light: Option<Direct<Light3D>>,
    is_directional: bool,
    is_area: bool,
}

/// The ball outside which a light gives nothing.
pub(super) struct Reach {
    pub light: InstanceId,
    pub origin: Vec3,
    range: f32,
}

impl Reach {
    pub fn holds(&self, point: Vec3) -> bool {
        point.distance_squared(self.origin) <= (self.range * 1.001).powi(2)
    }
}

/// Fills `lights` with those of every world, in tree order. A light gives no notice of a change, so
/// each is asked.
pub(super) fn read<T: Default>(tree: &Gd<SceneTree>, lights: &mut Vec<(Reach, T)>) {
    let nodes = Direct::in_passing(tree).get_nodes_in_group(&LIGHT_GROUP.into());
    let ids = nodes.ids();
    lights.clear();
    lights.reserve(ids.len());
    MEMBERS.with_borrow_mut(|members| {
        members.resize_with(ids.len(), Member::default);
        for (id, member) in ids.zip(members) {
            if member.id != id {
                *member = Member::of(id);
            }
            lights.extend(member.reach().map(|reach| (reach, T::default())));
        }
    });
}

impl Member {
    fn of(id: Option<InstanceId>) -> Self {
        let light = id.and_then(|id| Gd::<Light3D>::try_from_instance_id(id).ok());
        Self {
            id,
            light: light.as_ref().map(Direct::new),
            is_area: light
                .as_ref()
                .is_some_and(|it| area_light::size(it).is_some()),
            is_directional: light.is_some_and(|it| it.try_cast::<DirectionalLight3D>().is_ok()),
        }
    }

    fn reach(&self) -> Option<Reach> {
        let light = self.light.as_ref()?;
        let (origin, range) = match self.is_directional {
            true => (Vec3::ZERO, f32::INFINITY),
            false => (
                light.get_global_position().glam(),
                light.get_param(Param::RANGE.ord().into()) + self.half_diagonal().unwrap_or(0.0),
            ),
        };
        Some(Reach {
            light: light.id(),
            origin,
            range,
        })
    }

    /// An area light's range counts from its rim.
    fn half_diagonal(&self) -> Option<f32> {
        let light = Gd::<Light3D>::try_from_instance_id(self.id.filter(|_| self.is_area)?).ok()?;
        Some(area_light::size(&light)?.length() / 2.0)
    }
}
