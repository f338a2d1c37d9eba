//! A guard's eye: where it is, what shape its view has and what it sees through.

use glam::Vec3;
use godot::classes::SpotLight3D;
use godot::classes::light_3d::Param;
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Metres};
use lightfoot_core::stealth::{Cone, ConeAngle, Tuning};

use super::bodies::OwnBodies;
use super::rays::Line;
use super::settings::GuardSettings;
use super::tree::direct_lineage;
use crate::ffi::Direct;

/// Valid while its node stays in the tree with the same settings.
pub(crate) struct Observer {
    pub node: Gd<Node3D>,
    pub settings: GuardSettings,
    pub bodies: OwnBodies,
    pub cone: Cone,
    /// The angle and distance that `cone` was made from.
    extent: (ConeAngle, Metres),
}

impl Observer {
    pub fn new(node: Gd<Node3D>, settings: GuardSettings) -> Self {
        let tuning = &settings.tuning;
        Self {
            bodies: OwnBodies::of_character(&node),
            cone: Cone::new(tuning),
            extent: (tuning.view_angle, tuning.view_distance),
            node,
            settings,
        }
    }

    pub fn pose(&self) -> Transform3D {
        match self.followed_light() {
            Some(light) => light.get_global_transform(),
            None => self.node.get_global_transform(),
        }
    }

    /// Brings the cone up to date with the light, which gives no notice when it changes.
    pub fn match_light(&mut self) {
        let tuning = self.settings.tuning_with_light();
        let extent = (tuning.view_angle, tuning.view_distance);
        if std::mem::replace(&mut self.extent, extent) != extent {
            self.cone = Cone::new(&tuning);
        }
    }

    /// A line that its `view_mask` blocks, and that its own bodies and those of `far` do not.
    pub fn line<'a>(&'a self, from: Vec3, to: Vec3, far: Option<&'a OwnBodies>) -> Line<'a> {
        Line {
            from,
            to,
            mask: self.settings.view_mask.0,
            near: Some(&self.bodies),
            far,
            is_likely_clear: false,
        }
    }

    /// Whether `body` is a part of one of its targets.
    pub fn is_target(&self, body: &Direct<Node>) -> bool {
        let group = &self.settings.target_group;
        !group.is_empty() && direct_lineage(body).any(|node| node.is_in_group(group))
    }

    fn followed_light(&self) -> Option<&Gd<SpotLight3D>> {
        let light = self.settings.spot_light.get();
        light.filter(|light| self.settings.follow_light && light.is_inside_tree())
    }
}

impl GuardSettings {
    /// The tuning, with the angle and distance that the spot light overrides.
    pub(crate) fn tuning_with_light(&self) -> Tuning {
        let mut tuning = self.tuning;
        if let Some(light) = self.spot_light.get() {
            let param = |param| f64::from(light.get_param(param));
            tuning.view_angle = nearest(2.0 * param(Param::SPOT_ANGLE), tuning.view_angle);
            if self.follow_light {
                tuning.view_distance = nearest(param(Param::RANGE), tuning.view_distance);
            }
        }
        tuning
    }
}

/// A light's own setters check nothing.
fn nearest<B: Bounded>(value: f64, for_nan: B) -> B {
    B::new(value.clamp(B::MIN, B::MAX)).unwrap_or(for_nan)
}
