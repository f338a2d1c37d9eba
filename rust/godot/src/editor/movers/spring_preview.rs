//! The spring preview: the arcs on which a LightfootZone throws one of the scene's movers.

use glam::Vec3;
use godot::prelude::*;
use lightfoot_core::bounded::Delta;
use lightfoot_core::movement::Tuning;

use super::plot::{Plot, SAME, STROKE};
use super::takeoff::Takeoff;
use crate::debug_draw::Sketch;
use crate::editor::pose::is_usable;
use crate::movers::AnyMover;
use crate::movers::arcs::{Arc, project_delta};
use crate::support::ToGlam;

const SPRING: Color = Color::from_rgb(0.35, 1.0, 0.45);
const STEERED: Color = Color::from_rgb(1.0, 0.85, 0.3);
/// A launch that has no arc is drawn as far as it goes in this many seconds.
const PUSH_TIME: f32 = 0.25;

#[derive(Clone, PartialEq)]
pub(in crate::editor) struct SpringPreview {
    takeoff: Takeoff,
    /// In the arc's own space.
    launch: Vec3,
    tuning: Tuning,
    delta: Delta,
    mover_name: String,
}

impl SpringPreview {
    /// It throws a mover among `focus`, else the player among `nodes`, else any mover among them.
    pub fn of(node: &Gd<Node>, focus: &[Gd<Node>], nodes: &[Gd<Node>]) -> Option<Self> {
        let zone = node.clone().try_cast::<Node3D>().ok()?;
        if !zone.is_class("LightfootZone") || !zone.is_inside_tree() {
            return None;
        }
        let pose = Some(zone.get_global_transform()).filter(|&pose| is_usable(pose))?;
        let own = zone.get("launch_velocity").try_to::<Vector3>().ok();
        let own = own.filter(|&launch| launch != Vector3::ZERO)?;
        let [x, y, z] = pose.basis.to_cols().map(Vector3::normalized_or_zero);
        let launch = Basis::from_cols(x, y, z) * own;

        let nodes = || nodes.iter().filter(|it| it.is_instance_valid());
        let players = nodes().filter(|it| it.is_in_group("player"));
        let mut candidates = focus.iter().chain(players).chain(nodes());
        let mover = candidates.find_map(|it| AnyMover::of(it.clone()));
        let body = mover.as_ref().map(AnyMover::as_node_3d);
        let up = (body.as_ref()).and_then(|it| it.get("up_direction").try_to().ok());
        let takeoff = Takeoff::of_zone(&zone, up.unwrap_or(Vector3::UP), launch);
        let [ahead, up, _] = takeoff.to_world.basis.to_cols();
        Some(Self {
            takeoff,
            launch: Vector3::new(launch.dot(ahead), launch.dot(up), 0.0).glam(),
            tuning: mover.map_or_else(Tuning::double_jump_character, |it| it.tuning()),
            delta: project_delta()?,
            mover_name: body.map_or("a new DoubleJumpCharacter".into(), |it| {
                it.get_name().to_string()
            }),
        })
    }

    pub fn add_details(&self, sketch: &mut Sketch) {
        let takeoff = self.takeoff;
        let mut plot = Plot { sketch, takeoff };
        let fly = |stick| Arc::off_spring(self.tuning, self.launch, stick, self.delta);
        let (Some(free), Some(steered)) = (fly(Vec3::ZERO), fly(Vec3::X)) else {
            let end = self.launch * PUSH_TIME;
            plot.stroke(&[Vec3::ZERO, end], 3.0 * STROKE, SPRING);
            plot.caption(
                format!("spring {:.2} m/s", self.launch.length()),
                end,
                1.0,
                SPRING,
            );
            return;
        };
        plot.jump("spring", &free, SPRING);
        if steered.apex().distance(free.apex()) > SAME {
            plot.path("steered ", &steered, STEERED);
        }
        plot.caption(format!("for {}", self.mover_name), Vec3::ZERO, -1.0, SPRING);
    }
}
