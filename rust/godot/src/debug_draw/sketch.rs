//! A drawing in world space, as plain data.

use std::f32::consts::TAU;

use godot::prelude::*;

use crate::support::ToGodotType;

/// The widest angle that one straight piece of a curve stands for.
const CURVE_STEP: f32 = TAU / 72.0;

#[derive(Default)]
pub(crate) struct Sketch {
    /// In pairs.
    pub lines: Vec<(Vector3, Color)>,
    /// In threes.
    pub faces: Vec<(Vector3, Color)>,
    pub captions: Vec<Caption>,
}

pub(crate) struct Caption {
    pub text: String,
    pub at: Vector3,
    pub color: Color,
    /// How many lines of text it stands above `at` on the screen.
    pub lift: f32,
}

impl Sketch {
    pub fn line(&mut self, from: Vector3, to: Vector3, color: Color) {
        self.lines.extend([(from, color), (to, color)]);
    }

    pub fn path(&mut self, points: &[Vector3], color: Color) {
        for pair in points.windows(2) {
            self.line(pair[0], pair[1], color);
        }
    }

    /// A path that is `width` metres thick from every side.
    pub fn stroke(&mut self, points: &[Vector3], width: f32, color: Color) {
        self.path(points, color);
        for pair in points.windows(2) {
            let Some(along) = (pair[1] - pair[0]).try_normalized() else {
                continue;
            };
            let side = along.cross(Vector3::UP).try_normalized();
            let side = side.unwrap_or(Vector3::RIGHT) * (width.godot() / 2.0);
            for half in [side, side.cross(along)] {
                let (from, to) = (pair[0], pair[1]);
                self.quad([from - half, from + half, to + half, to - half], color);
            }
        }
    }

    pub fn quad(&mut self, corners: [Vector3; 4], color: Color) {
        self.fan(corners[0], &corners[1..], color);
    }

    pub fn fan(&mut self, centre: Vector3, rim: &[Vector3], color: Color) {
        for pair in rim.windows(2) {
            self.faces
                .extend([centre, pair[0], pair[1]].map(|corner| (corner, color)));
        }
    }

    /// Three circles, of which the level one is the strongest.
    pub fn globe(&mut self, centre: Vector3, radius: f32, color: Color) {
        let [x, y, z] =
            [Vector3::RIGHT, Vector3::UP, Vector3::BACK].map(|axis| axis * radius.godot());
        let faint = color.with_alpha(color.a * 0.4);
        for (one, other, color) in [(x, z, color), (x, y, faint), (y, z, faint)] {
            self.path(&circle(centre, one, other), color);
        }
    }

    pub fn caption(&mut self, text: String, at: Vector3, lift: f32, color: Color) {
        self.captions.push(Caption {
            text,
            at,
            color,
            lift,
        });
    }
}

/// Points along a curve whose parameter is an angle in radians.
pub(crate) fn curve(from: f32, to: f32, point: impl Fn(f32) -> Vector3) -> Vec<Vector3> {
    let pieces = ((to - from).abs() / CURVE_STEP).ceil().max(1.0);
    (0..=pieces as usize)
        .map(|piece| point(from + (to - from) * piece as f32 / pieces))
        .collect()
}

/// `one` and `other` are radii at a right angle.
pub(crate) fn circle(centre: Vector3, one: Vector3, other: Vector3) -> Vec<Vector3> {
    curve(0.0, TAU, |angle| {
        centre + one * angle.cos().godot() + other * angle.sin().godot()
    })
}
