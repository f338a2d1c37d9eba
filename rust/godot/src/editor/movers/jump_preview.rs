//! The jump preview: a mover's arcs with their heights and reaches, and ArcJumpMover's box.

use glam::Vec3;
use godot::classes::{CharacterBody3D, CollisionShape3D};
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Delta};
use lightfoot_core::movement::{ArcHeight, Tuning};

use crate::debug_draw::Sketch;
use crate::editor::handle::{Handle, Track};
use crate::editor::pose::rigid;
use crate::editor::style::OUTLINE;
use crate::movers::AnyMover;
use crate::movers::arcs::{Arc, Gait, Timing, project_delta};
use crate::support::ToGodotType;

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
const STROKE: f32 = 0.025;
/// Arcs that differ by less than this, in metres, are drawn once.
const SAME: f32 = 0.005;
const THINNEST_BOX: f32 = 0.01;

#[derive(Clone, PartialEq)]
pub(in crate::editor) struct JumpPreview {
    node: InstanceId,
    pose: Transform3D,
    tuning: Tuning,
    /// From an arc's own space, at the mover's feet, to the world.
    takeoff: Transform3D,
    delta: Delta,
    can_sprint: bool,
    box_size: Option<Vector3>,
}

impl JumpPreview {
    pub fn of(node: &Gd<Node3D>) -> Option<Self> {
        let tuning = AnyMover::of(node.clone().upcast())?.tuning();
        let pose = node.get_global_transform();
        let (takeoff, box_size) = match node.clone().try_cast::<CharacterBody3D>() {
            Ok(body) => (body_takeoff(&body), None),
            Err(_) => {
                let size: Vector3 = node.get("box_size").try_to().ok()?;
                let depth = depth_below(pose, centred(size), pose.origin, Vector3::UP);
                (takeoff(pose, Vector3::UP, Vector3::ONE, depth), Some(size))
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
        })
    }

    pub fn outline(&self) -> Sketch {
        let mut sketch = Sketch::default();
        let corners = self.box_size.map(|size| corners(self.pose, centred(size)));
        for (index, &corner) in corners.iter().flatten().enumerate() {
            for bit in [1, 2, 4].into_iter().filter(|bit| index & bit == 0) {
                sketch.line(corner, corners.unwrap_or_default()[index | bit], OUTLINE);
            }
        }
        sketch
    }

    pub fn add_details(&self, sketch: &mut Sketch) {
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
                self.add_arc(sketch, name, &arc, color);
                drawn.push(arc.apex());
            }
        }

        let window = self.placed(&full.window());
        if let Some(&opening) = window.first().filter(|_| self.tuning.air_jump.timed) {
            sketch.stroke(&window, 4.0 * STROKE, WINDOW);
            sketch.caption("window".into(), opening, -1.0, WINDOW);
        }
    }

    pub fn handles(&self) -> Vec<Handle> {
        let jump = &self.tuning.jump;
        let apex = Arc::new(self.tuning, Gait::Held, self.delta).apex();
        let track = Track::Line {
            start: self.takeoff * Vector3::new(apex.x, 0.0, 0.0),
            unit: self.takeoff.basis.col_b(),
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
                ..Handle::new(self.node, "box_size", size[axis], track)
            }
        });
        [height].into_iter().chain(sides).collect()
    }

    fn add_arc(&self, sketch: &mut Sketch, name: &str, arc: &Arc, color: Color) {
        sketch.stroke(&self.placed(&arc.points()), STROKE, color);
        let apex = arc.apex();
        let text = format!("{name} {:.2} m high", apex.y);
        sketch.caption(text, self.takeoff * apex.godot(), 1.0, color);
        if let Some(reach) = arc.reach() {
            let mark = self.placed(&[-0.3, 0.3].map(|side| Vec3::new(reach, 0.01, side)));
            sketch.stroke(&mark, STROKE, color);
            let (text, landing) = (format!("{reach:.2} m far"), mark[0].lerp(mark[1], 0.5));
            sketch.caption(text, landing, -1.0, color);
        }
    }

    fn placed(&self, points: &[Vec3]) -> Vec<Vector3> {
        let place = |point: &Vec3| self.takeoff * point.godot();
        points.iter().map(place).collect()
    }
}

fn body_takeoff(body: &Gd<CharacterBody3D>) -> Transform3D {
    let (pose, up) = (body.get_global_transform(), body.get_up_direction());
    let is_free = |axis| f32::from(!body.get(&format!("axis_lock_linear_{axis}")).booleanize());
    let free = Vector3::from_array(["x", "y", "z"].map(is_free));
    let children = body.get_children();
    let depths = children.iter_shared().filter_map(|child| {
        let collider = child.try_cast::<CollisionShape3D>().ok()?;
        let shape = collider.get_shape().filter(|_| !collider.is_disabled())?;
        let (frame, bounds) = (
            collider.get_global_transform(),
            shape.get_debug_mesh()?.get_aabb(),
        );
        Some(depth_below(frame, bounds, pose.origin, up))
    });
    takeoff(pose, up, free, depths.reduce(f32::max).unwrap_or(0.0))
}

/// The jump goes where the node faces, or to its right if the `free` axes forbid that.
fn takeoff(pose: Transform3D, up: Vector3, free: Vector3, depth: f32) -> Transform3D {
    let basis = rigid(pose).basis;
    let level = [-basis.col_c(), basis.col_a(), basis.col_b()]
        .map(|direction| (direction - up * direction.dot(up)) * free);
    let ahead = level.into_iter().find(|ahead| ahead.length() > 0.1);
    let ahead = ahead.map_or(Vector3::ZERO, Vector3::normalized_or_zero);
    let basis = Basis::from_cols(ahead, up, ahead.cross(up));
    Transform3D::new(basis, pose.origin - up * depth)
}

/// How far `bounds`, placed in `frame`, reach below `origin`.
fn depth_below(frame: Transform3D, bounds: Aabb, origin: Vector3, up: Vector3) -> f32 {
    let depths = corners(frame, bounds).map(|corner| (origin - corner).dot(up));
    depths.into_iter().fold(f32::MIN, f32::max)
}

fn centred(size: Vector3) -> Aabb {
    Aabb::new(-size / 2.0, size)
}

/// Each bit of a corner's index stands for an axis.
fn corners(frame: Transform3D, bounds: Aabb) -> [Vector3; 8] {
    std::array::from_fn(|index| {
        let side = Vector3::from_array([1, 2, 4].map(|bit| f32::from(index & bit != 0)));
        frame * (bounds.position + bounds.size * side)
    })
}
