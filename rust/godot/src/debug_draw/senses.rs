//! Drawing what guards see and hear.

use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::stealth::bridge::Way;
use lightfoot_core::stealth::{Noise, Verdict};

use super::sketch::{Sketch, circle};
use crate::stealth::GuardVision;
use crate::support::ToGodotType;

const NOISE: Color = Color::from_rgb(0.3, 0.9, 1.0);
/// How long a noise stays on the screen, in seconds.
const RIPPLE_TIME: f32 = 1.0;
/// A target is joined to a guard from this many times its reach.
const LINE_REACH: f32 = 1.5;
const LINE_WIDTH: f32 = 0.02;
/// The width and height of a meter, and how far over the eye it is, in metres.
const METER: Vector2 = Vector2::new(0.8, 0.1);
const METER_LIFT: real = 0.6;
/// By alert level.
const ALERTS: [(&str, Color); 4] = [
    ("calm", Color::from_rgb(1.0, 1.0, 1.0)),
    ("suspicious", Color::from_rgb(1.0, 0.85, 0.2)),
    ("spotted", Color::from_rgb(1.0, 0.2, 0.15)),
    ("searching", Color::from_rgb(1.0, 0.55, 0.2)),
];

/// A noise that fades from the screen.
pub(super) struct Ripple {
    pub world: InstanceId,
    shape: RippleShape,
    time_left: f32,
}

enum RippleShape {
    Globe { centre: Vector3, radius: f32 },
    Way(Way),
}

impl Ripple {
    pub fn new<K>(world: InstanceId, noise: &Noise<K>) -> Self {
        Self {
            world,
            shape: RippleShape::Globe {
                centre: noise.location.godot() + Vector3::UP * LINE_WIDTH.godot(),
                radius: noise.radius.as_f32(),
            },
            time_left: RIPPLE_TIME,
        }
    }

    /// The way that a noise took to a guard.
    pub fn along(world: InstanceId, way: Way) -> Self {
        Self {
            world,
            shape: RippleShape::Way(way),
            time_left: RIPPLE_TIME,
        }
    }

    /// Ages it, and tells whether it still shows.
    pub fn outlasts(&mut self, seconds: f32) -> bool {
        self.time_left -= seconds;
        self.time_left > 0.0
    }

    pub fn add_to(&self, sketch: &mut Sketch) {
        let color = NOISE.with_alpha(self.time_left / RIPPLE_TIME);
        match &self.shape {
            RippleShape::Globe { centre, radius } => sketch.globe(*centre, *radius, color),
            RippleShape::Way(way) => {
                let points: Vec<_> = way.points.iter().map(|point| point.godot()).collect();
                sketch.stroke(&points, 2.0 * LINE_WIDTH, color);
                let text = format!("loudness {:.2}", way.loudness);
                sketch.caption(text, points[0], -1.0, color);
            }
        }
    }
}

pub(super) fn add_footstep<K>(sketch: &mut Sketch, noise: &Noise<K>) {
    let (centre, radius) = (noise.location.godot(), noise.radius.as_f32().godot());
    let centre = centre + Vector3::UP * LINE_WIDTH.godot();
    let ring = circle(centre, Vector3::RIGHT * radius, Vector3::BACK * radius);
    sketch.path(&ring, NOISE);
}

pub(super) fn add_guard(sketch: &mut Sketch, node: &Gd<GuardVision>) {
    let guard = node.bind();
    if !guard.settings.enabled {
        return;
    }
    let eye = guard.eye_pose().origin;
    for (verdict, points) in guard.sight_lines(LINE_REACH) {
        for point in points {
            sketch.stroke(&[eye, point], LINE_WIDTH, color_of(verdict));
        }
    }

    let (awareness, alert_level) = guard.alertness();
    let (level, color) = ALERTS[alert_level as usize];
    let camera = node
        .get_viewport()
        .and_then(|viewport| viewport.get_camera_3d());
    let facing = camera.map_or(Basis::IDENTITY, |camera| camera.get_global_basis());
    let (right, up) = (facing.col_a() * METER.x, facing.col_b() * METER.y);
    let middle = eye + Vector3::UP * METER_LIFT;
    let empty = Color::BLACK.with_alpha(0.6);
    for (from, to, color) in [(0.0_f32, awareness, color), (awareness, 1.0, empty)] {
        let [from, to] = [from, to].map(|share| middle + right * (share.godot() - 0.5));
        sketch.quad([from, to, to - up, from - up], color);
    }
    sketch.caption(
        format!("{level} {:.0}%", awareness * 100.0),
        middle,
        0.6,
        color,
    );
}

fn color_of(verdict: Verdict) -> Color {
    match verdict {
        Verdict::Clear => Color::RED,
        Verdict::Blocked => Color::GREEN,
        Verdict::OutsideCone => Color::YELLOW,
        Verdict::TooDark => Color::MEDIUM_PURPLE,
        Verdict::TooFar => Color::GRAY,
    }
}
