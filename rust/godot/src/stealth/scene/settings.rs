//! All that a user sets: on a guard, on a target, and for all guards.

use godot::classes::{Curve, SpotLight3D};
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Metres};
use lightfoot_core::stealth::{SightTarget, Tuning};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use crate::support::{Field, Mask, NodeRef, Stepping, ToGlam, ToGodotType, check_vector};

thread_local! {
    static OPTIONS: Cell<Options> = const {
        Cell::new(Options { ray_budget: 0, shadow_mask: Mask(u32::MAX) })
    };
    /// Of each `LightfootTarget` that is in the tree.
    static TARGETS: RefCell<BTreeMap<InstanceId, TargetSettings>> = const {
        RefCell::new(BTreeMap::new())
    };
}

/// What all guards share.
#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub ray_budget: usize,
    pub shadow_mask: Mask,
}

pub(crate) fn options() -> Options {
    OPTIONS.get()
}

pub(crate) fn set_options(options: Options) {
    OPTIONS.set(options);
}

#[derive(Clone, Copy)]
pub(crate) struct TargetSettings {
    /// It has no points.
    pub traits: SightTarget<'static>,
    pub footstep_radius: Metres,
    pub landing_radius: Metres,
}

impl Default for TargetSettings {
    fn default() -> Self {
        let silence = Metres::new(0.0).expect("0 is a length");
        Self {
            traits: SightTarget::plain(&[]),
            footstep_radius: silence,
            landing_radius: silence,
        }
    }
}

impl TargetSettings {
    /// None unless `node` is a `LightfootTarget` in the tree.
    pub fn of(node: InstanceId) -> Option<Self> {
        TARGETS.with_borrow(|targets| targets.get(&node).copied())
    }

    pub fn any() -> bool {
        TARGETS.with_borrow(|targets| !targets.is_empty())
    }

    pub fn all() -> Vec<InstanceId> {
        TARGETS.with_borrow(|targets| targets.keys().copied().collect())
    }

    pub fn publish(self, node: InstanceId) {
        TARGETS.with_borrow_mut(|targets| targets.insert(node, self));
    }

    pub fn withdraw(node: InstanceId) {
        TARGETS.with_borrow_mut(|targets| targets.remove(&node));
    }
}

#[derive(Clone)]
pub(crate) struct GuardSettings {
    pub enabled: bool,
    pub tuning: Tuning,
    pub stepping: Stepping,
    pub spot_light: NodeRef<SpotLight3D>,
    pub follow_light: bool,
    pub view_mask: Mask,
    pub target_group: StringName,
    pub alert_color: LightColor,
    pub distance_rate: Option<Gd<Curve>>,
}

impl Default for GuardSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            tuning: Tuning::default(),
            stepping: Stepping::default(),
            spot_light: NodeRef::default(),
            follow_light: false,
            view_mask: Mask(1),
            target_group: "player".into(),
            alert_color: LightColor(Color::RED),
            distance_rate: None,
        }
    }
}

impl GuardSettings {
    /// By `distance_rate`. A curve fresh from the inspector has no points, and would blind the guard.
    pub fn rate_at(&self, depth: f32) -> Option<f32> {
        let curve = self
            .distance_rate
            .as_ref()
            .filter(|it| it.get_point_count() > 0)?;
        Some(curve.sample(depth.godot()).glam())
    }
}

/// A colour that a light can show. It may be brighter than white.
#[derive(Clone, Copy)]
pub(crate) struct LightColor(pub Color);

impl Field<Color> for LightColor {
    fn read(&self) -> Color {
        self.0
    }

    fn write(&mut self, value: Color) -> Result<(), String> {
        let channels = [value.r, value.g, value.b, value.a].map(ToGodotType::godot);
        check_vector(value, &channels, 0.0, 1000.0)?;
        self.0 = value;
        Ok(())
    }
}
