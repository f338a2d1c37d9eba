//! The jump preview: a mover's arcs with their heights and reaches, and ArcJumpMover's box.

use glam::Vec3;
use godot::classes::CharacterBody3D;
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Delta};
use lightfoot_core::movement::{ArcHeight, Tuning};

use super::ability_preview::AbilityPreview;
use super::plot::{Plot, SAME, STROKE};
use super::takeoff::{Takeoff, box_corners};
use crate::debug_draw::Sketch;
use crate::editor::handle::{Handle, Track};
use crate::editor::style::OUTLINE;
use crate::movers::AnyMover;
use crate::movers::arcs::{Arc, Gait, Timing, project_delta};
use crate::support::{ToGlam, ToGodotType};

const FULL: Color = Color::from_rgb(1.0, 1.0, 1.0);
const TAP: Color = Color::from_rgb(0.55, 0.8, 1.0);
const SPRINT: Color = Color::from_rgb(0.8, 0.65, 1.0);
const WINDOW: Color = Color::from_rgb(0.35, 1.0, 0.45);
const AIR_JUMPS: [(&str, Timing, Color); 3] = [
    (
        "earliest",
        Timing::Earliest,
        Color::from_rgb(1.0, 0.85, 0.3),
    ),
    ("latest", Timing::Latest, Color::from_rgb(1.0, 0.55, 0.3)),
    (
        "at the top",
        Timing::Highest,
        Color::from_rgb(1.0, 0.6, 0.8),
    ),
];
const THINNEST_BOX: f32 = 0.01;

#[derive(Clone, PartialEq)]
pub(in crate::editor) struct JumpPreview {
    node: InstanceId,
    pose: Transform3D,
    tuning: Tuning,
    takeoff: Takeoff,
    delta: Delta,
    can_sprint: bool,
    box_size: Option<Vector3>,
    abilities: AbilityPreview,
}

impl JumpPreview {
    pub fn of(node: &Gd<Node3D>) -> Option<Self> {
        let tuning = AnyMover::of(node.clone().upcast())?.tuning();
        let pose = node.get_global_transform();
        let (takeoff, box_size) = match node.clone().try_cast::<CharacterBody3D>() {
            Ok(body) => (Takeoff::of_body(&body), None),
            Err(_) => {
                let size: Vector3 = node.get("box_size").try_to().ok()?;
                (Takeoff::of_box(pose, size), Some(size))
            }
        };
        let sprint = node.get("action_sprint").try_to::<StringName>();
        Some(Self {
            node: node.instance_id(),
            pose,
            tuning,
            takeoff,
            delta: project_delta()?,
            can_sprint: sprint.is_ok_and(|action| !action.is_empty()),
            box_size,
            abilities: AbilityPreview::of(node),
        })
    }

    pub fn outline(&self) -> Sketch {
        let mut sketch = Sketch::default();
        let corners = self.box_size.map(|size| box_corners(self.pose, size));
        for (index, &corner) in corners.iter().flatten().enumerate() {
            for bit in [1, 2, 4].into_iter().filter(|bit| index & bit == 0) {
                sketch.line(corner, corners.unwrap_or_default()[index | bit], OUTLINE);
            }
        }
        sketch
    }

    pub fn add_details(&self, sketch: &mut Sketch) {
        let takeoff = self.takeoff;
        let mut plot = Plot { sketch, takeoff };
        let fly = |gait| Arc::new(self.tuning, gait, self.delta);
        let full = fly(Gait::Held);
        let mut arcs = vec![
            ("full", full.clone(), FULL),
            ("tap", fly(Gait::Tapped), TAP),
        ];
        if self.can_sprint {
            arcs.push(("sprint", fly(Gait::Sprinting), SPRINT));
        }
        for (name, timing, color) in AIR_JUMPS {
            if !(self.tuning.air_jump.timed && matches!(timing, Timing::Highest)) {
                arcs.extend(full.with_air_jumps(timing).map(|arc| (name, arc, color)));
            }
        }
        let mut drawn: Vec<Vec3> = Vec::new();
        for (name, arc, color) in arcs {
            if drawn.iter().all(|apex| apex.distance(arc.apex()) > SAME) {
                plot.jump(name, &arc, color);
                drawn.push(arc.apex());
            }
        }

        let window = full.window();
        if let Some(&opening) = window.first().filter(|_| self.tuning.air_jump.timed) {
            plot.stroke(&window, 4.0 * STROKE, WINDOW);
            plot.caption("window".into(), opening, -1.0, WINDOW);
        }
        self.abilities.add_details(&mut plot, &full);
    }

    pub fn handles(&self) -> Vec<Handle> {
        let jump = &self.tuning.jump;
        let apex = Arc::new(self.tuning, Gait::Held, self.delta).apex();
        let track = Track::Line {
            start: self.takeoff.to_world * Vector3::new(apex.x.godot(), 0.0, 0.0),
            unit: self.takeoff.to_world.basis.col_b(),
            least: ArcHeight::MIN as f32,
        };
        let height = Handle::new(self.node, "jump_height", jump.height() as f32, track);
        let Some(size) = self.box_size else {
            let stored = "jump_speed";
            return vec![Handle { stored, ..height }];
        };
        let sides = [Vector3Axis::X, Vector3Axis::Y, Vector3Axis::Z].map(|axis| {
            let mut half = Vector3::ZERO;
            half[axis] = 0.5;
            let track = Track::Line {
                start: self.pose.origin,
                unit: self.pose.basis * half,
                least: THINNEST_BOX,
            };
            Handle {
                component: Some(axis),
                ..Handle::new(self.node, "box_size", size[axis].glam(), track)
            }
        });
        [height].into_iter().chain(sides).collect()
    }
}
