//! The vision preview: a guard's cone, peripheral zone, near sense and hearing.

use std::f32::consts::PI;

use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::stealth::Tuning;

use super::handle::{Handle, Track};
use super::pose::{is_usable, rigid};
use super::style::OUTLINE;
use crate::debug_draw::{Sketch, circle, curve};
use crate::stealth::GuardVision;
use crate::support::ToGodotType;

const DIRECT: Color = OUTLINE;
const PERIPHERAL: Color = Color::from_rgb(0.55, 0.75, 1.0);
const NEAR: Color = Color::from_rgb(1.0, 0.45, 0.55);
const HEARING: Color = Color::from_rgb(0.3, 0.9, 1.0);
/// The radius of the noise whose reach is shown, in metres.
const SAMPLE_NOISE: f32 = 10.0;
const FILL: f32 = 0.14;

#[derive(Clone, PartialEq)]
pub(super) struct GuardPreview {
    pub guard: InstanceId,
    /// Without scale.
    pub eye: Transform3D,
    /// With what the light overrides.
    pub tuning: Tuning,
    light: Option<InstanceId>,
    follows_light: bool,
    pub is_enabled: bool,
    pub target_group: StringName,
}

impl GuardPreview {
    pub fn of(node: &Gd<GuardVision>) -> Option<Self> {
        let guard = node.bind();
        let settings = &guard.settings;
        Some(Self {
            guard: node.instance_id(),
            eye: rigid(Some(guard.eye_pose()).filter(|&pose| is_usable(pose))?),
            tuning: settings.tuning_with_light(),
            light: settings.spot_light.get().map(Gd::instance_id),
            follows_light: settings.follow_light,
            is_enabled: settings.enabled,
            target_group: settings.target_group.clone(),
        })
    }

    pub fn outline(&self) -> Sketch {
        let mut sketch = Sketch::default();
        self.add_zone(&mut sketch, self.half_width(), DIRECT);
        sketch
    }

    pub fn add_details(&self, sketch: &mut Sketch) {
        let (origin, tuning, half) = (self.eye.origin, &self.tuning, self.half_width());
        let level = |from, to| curve(from, to, |yaw| self.rim(yaw, 0.0));
        self.add_zone(sketch, half, DIRECT);
        sketch.fan(origin, &level(-half, half), DIRECT.with_alpha(FILL));
        let (metres, degrees) = (tuning.view_distance.get(), tuning.view_angle.get());
        sketch.caption(format!("{metres:.2} m"), self.rim(0.0, 0.0), 1.0, DIRECT);
        sketch.caption(format!("{degrees:.0}°"), self.rim(half, 0.0), 1.0, DIRECT);

        if let Some(wide) = self.peripheral_half_width() {
            self.add_zone(sketch, wide, PERIPHERAL.with_alpha(0.6));
            for side in [-1.0, 1.0] {
                let rim = level(side * half, side * wide);
                sketch.fan(origin, &rim, PERIPHERAL.with_alpha(FILL));
            }
            let text = format!("peripheral {:.0}°", tuning.peripheral_angle.get());
            sketch.caption(text, self.rim(-wide, 0.0), 1.0, PERIPHERAL);
        }
        let near = tuning.near_sense_radius.as_f32();
        if near > 0.0 {
            sketch.globe(origin, near, NEAR);
            let behind = self.eye * (Vector3::BACK * near.godot());
            sketch.caption(format!("near {near:.2} m"), behind, 1.0, NEAR);
        }
        self.add_hearing(sketch);
    }

    /// A guard has no range of hearing of its own, so this shows how far it hears one noise.
    fn add_hearing(&self, sketch: &mut Sketch) {
        let open = SAMPLE_NOISE * self.tuning.hearing_scale.as_f32();
        let muffled = open * self.tuning.wall_muffling.as_f32();
        let mut ring = |radius: f32, text: String, color: Color| {
            let (centre, back) = (self.eye.origin, self.eye.basis.col_c());
            let behind = Vector3::new(back.x, 0.0, back.z).try_normalized();
            let behind = behind.unwrap_or(Vector3::BACK) * radius.godot();
            sketch.path(&circle(centre, behind, behind.cross(Vector3::UP)), color);
            sketch.caption(text, centre + behind, 1.0, color);
        };
        if open > 0.0 {
            ring(
                open,
                format!("hears a {SAMPLE_NOISE} m noise at {open:.1} m"),
                HEARING,
            );
        }
        if muffled > 0.0 && muffled < open {
            ring(
                muffled,
                format!("through a wall {muffled:.1} m"),
                HEARING.with_alpha(0.6),
            );
        }
    }

    pub fn handles(&self) -> Vec<Handle> {
        let (tuning, centre) = (&self.tuning, self.eye.origin);
        let line = |direction| Track::Line {
            start: centre,
            unit: self.eye.basis * direction,
            least: 0.0,
        };
        let distance = tuning.view_distance.as_f32();
        let dial = |towards, gain, most| Track::Dial {
            centre,
            zero: self.eye.basis * (Vector3::FORWARD * distance.godot()),
            quarter: self.eye.basis * (towards * distance.godot()),
            gain,
            most,
        };
        let own = |property, value, track| Handle::new(self.guard, property, value, track);
        let (angle, ahead) = (tuning.view_angle.as_f32(), line(Vector3::FORWARD));
        let (wide, tall) = (tuning.peripheral_angle, tuning.vertical_angle.as_f32());
        let near = tuning.near_sense_radius.as_f32();
        vec![
            match self.light.filter(|_| self.follows_light) {
                Some(light) => Handle::new(light, "spot_range", distance, ahead),
                None => own("view_distance", distance, ahead),
            },
            match self.light {
                // A spot light casts no shadow from 90° up.
                Some(light) => {
                    let track = dial(Vector3::RIGHT, 1.0, 89.0);
                    Handle::new(light, "spot_angle", angle / 2.0, track)
                }
                None => own("view_angle", angle, dial(Vector3::RIGHT, 2.0, 360.0)),
            },
            own(
                "peripheral_angle",
                wide.as_f32(),
                dial(Vector3::LEFT, 2.0, 360.0),
            )
            .shown_if(wide.get() > 0.0),
            own("vertical_angle", tall, dial(Vector3::UP, 2.0, 180.0)).shown_if(tall > 0.0),
            own("near_sense_radius", near, line(Vector3::BACK)).shown_if(near > 0.0),
        ]
    }

    fn half_width(&self) -> f32 {
        self.tuning.view_angle.as_f32().to_radians() / 2.0
    }

    fn peripheral_half_width(&self) -> Option<f32> {
        let half = self.tuning.peripheral_angle.as_f32().to_radians() / 2.0;
        (half > self.half_width() && self.tuning.peripheral_rate.get() > 0.0).then_some(half)
    }

    /// The end of the view, `yaw` to the right and then `pitch` up.
    fn rim(&self, yaw: f32, pitch: f32) -> Vector3 {
        let (yaw, pitch) = (yaw.godot(), pitch.godot());
        let level = Vector3::new(yaw.sin(), 0.0, -yaw.cos());
        let direction = level * pitch.cos() + Vector3::UP * pitch.sin();
        self.eye * (direction * self.tuning.view_distance.as_f32().godot())
    }

    /// The edges of a zone that reaches `half` to each side.
    fn add_zone(&self, sketch: &mut Sketch, half: f32, color: Color) {
        let tall = self.tuning.vertical_angle.as_f32().to_radians() / 2.0;
        let level = |pitch| curve(-half, half, |yaw| self.rim(yaw, pitch));
        let upright = |yaw, top: f32| curve(-top, top, |pitch| self.rim(yaw, pitch));
        let (paths, corners) = if tall > 0.0 {
            let paths =
                [-1.0, 0.0, 1.0].map(|side| [level(side * tall), upright(side * half, tall)]);
            let corners = [(half, tall), (half, -tall), (-half, tall), (-half, -tall)];
            (paths.concat(), corners)
        } else {
            let (right, top) = (self.rim(half, 0.0), self.rim(0.0, half));
            let centre = right.lerp(self.rim(-half, 0.0), 0.5);
            let mouth = circle(centre, right - centre, top - centre);
            let corners = [(half, 0.0), (-half, 0.0), (0.0, half), (0.0, -half)];
            (vec![level(0.0), upright(0.0, half), mouth], corners)
        };
        for path in paths {
            sketch.path(&path, color);
        }
        for (yaw, pitch) in corners.into_iter().filter(|_| half < PI) {
            sketch.line(self.eye.origin, self.rim(yaw, pitch), color);
        }
    }
}
