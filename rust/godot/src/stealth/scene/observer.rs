//! A guard's eye: where it is, what shape its view has and what it sees through.

use glam::Vec3;
use godot::classes::SpotLight3D;
use godot::classes::light_3d::Param;
use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::stealth::{Cone, Tuning};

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
    light: Option<Direct<SpotLight3D>>,
    /// The light's angle and range that `cone` was made from.
    matched: Option<Beam>,
}

/// A spot light's angle, and its range if the guard follows that.
type Beam = (f32, Option<f32>);

impl Observer {
    pub fn new(node: Gd<Node3D>, settings: GuardSettings) -> Self {
        let tuning = &settings.tuning;
        Self {
            bodies: OwnBodies::of_character(&node),
            cone: Cone::new(tuning),
            light: settings.spot_light.get().map(Direct::new),
            matched: None,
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
        let beam = self.light().map(|light| self.settings.beam_of(light));
        if std::mem::replace(&mut self.matched, beam) != beam {
            self.cone = Cone::new(&self.settings.tuning_with(beam));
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

    fn light(&self) -> Option<&Direct<SpotLight3D>> {
        self.light.as_ref().filter(|light| light.is_alive())
    }

    fn followed_light(&self) -> Option<&Direct<SpotLight3D>> {
        self.light()
            .filter(|light| self.settings.follow_light && light.is_inside_tree())
    }
}

impl GuardSettings {
    /// The tuning, with the angle and distance that the spot light overrides.
    pub(crate) fn tuning_with_light(&self) -> Tuning {
        let light = self.spot_light.get().map(Direct::in_passing);
        self.tuning_with(light.map(|light| self.beam_of(&light)))
    }

    fn beam_of(&self, light: &Direct<SpotLight3D>) -> Beam {
        let param = |param: Param| light.get_param(param.ord().into());
        (
            param(Param::SPOT_ANGLE),
            self.follow_light.then(|| param(Param::RANGE)),
        )
    }

    fn tuning_with(&self, beam: Option<Beam>) -> Tuning {
        let mut tuning = self.tuning;
        if let Some((angle, range)) = beam {
            tuning.view_angle = nearest(2.0 * f64::from(angle), tuning.view_angle);
            if let Some(range) = range {
                tuning.view_distance = nearest(range.into(), tuning.view_distance);
            }
        }
        tuning
    }
}

/// A light's own setters check nothing.
fn nearest<B: Bounded>(value: f64, for_nan: B) -> B {
    B::new(value.clamp(B::MIN, B::MAX)).unwrap_or(for_nan)
}
