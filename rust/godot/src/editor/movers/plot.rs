//! Drawing arcs and their measures, which are given in an arc's own space.

use glam::Vec3;
use godot::prelude::*;

use super::takeoff::Takeoff;
use crate::debug_draw::Sketch;
use crate::movers::arcs::Arc;
use crate::support::ToGodotType;

pub(super) const STROKE: f32 = 0.025;
/// Arcs that differ by less than this, in metres, are drawn once.
pub(super) const SAME: f32 = 0.005;
/// Half the width of a mark across an arc's plane.
pub(super) const HALF_MARK: f32 = 0.3;

pub(super) struct Plot<'a> {
    pub sketch: &'a mut Sketch,
    pub takeoff: Takeoff,
}

impl Plot<'_> {
    /// An arc with its height and its reach.
    pub fn jump(&mut self, name: &str, arc: &Arc, color: Color) {
        let apex = arc.apex();
        self.caption(format!("{name} {:.2} m high", apex.y), apex, 1.0, color);
        self.path("", arc, color);
    }

    /// An arc with only its reach, which `prefix` stands before.
    pub fn path(&mut self, prefix: &str, arc: &Arc, color: Color) {
        self.stroke(&arc.points(), STROKE, color);
        if let Some(reach) = arc.reach() {
            // Clear of the floor, which would hide it.
            let landing = Vec3::new(reach, 0.01, 0.0);
            self.mark(landing, color);
            self.caption(format!("{prefix}{reach:.2} m far"), landing, -1.0, color);
        }
    }

    pub fn mark(&mut self, at: Vec3, color: Color) {
        let ends = [-HALF_MARK, HALF_MARK].map(|side| at.with_z(side));
        self.stroke(&ends, STROKE, color);
    }

    pub fn stroke(&mut self, points: &[Vec3], width: f32, color: Color) {
        let points: Vec<_> = points.iter().map(|&point| self.place(point)).collect();
        self.sketch.stroke(&points, width, color);
    }

    pub fn quad(&mut self, corners: [Vec3; 4], color: Color) {
        let corners = corners.map(|corner| self.place(corner));
        self.sketch.quad(corners, color);
    }

    pub fn caption(&mut self, text: String, at: Vec3, lift: f32, color: Color) {
        self.sketch.caption(text, self.place(at), lift, color);
    }

    fn place(&self, point: Vec3) -> Vector3 {
        self.takeoff.to_world * point.godot()
    }
}
