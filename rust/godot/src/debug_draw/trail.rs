//! Where a mover has been, whether it could jump there, and where its navigator is taking it.

use std::collections::VecDeque;

use godot::prelude::*;

use super::sketch::Sketch;
use crate::movers::AnyMover;
use crate::navigation::LightfootNavigator;
use crate::support::ToGodotType;

/// In seconds of movement. A trail stays while its mover stands, to be looked at.
const LENGTH: f32 = 4.0;
const MOST_POINTS: usize = 1000;
/// Lifts it off the floor, in metres.
const HOVER: real = 0.02;

#[derive(Default)]
pub(super) struct Trail {
    points: VecDeque<(Vector3, Color)>,
}

impl Trail {
    pub fn follow(&mut self, mover: &Gd<Node3D>, seconds: f32) {
        let at = mover.get_global_position() + Vector3::UP * HOVER;
        let has_moved = self
            .points
            .back()
            .is_none_or(|last| last.0.distance_to(at) > 1e-4);
        let Some(any) = AnyMover::of(mover.clone().upcast()).filter(|_| has_moved) else {
            return;
        };
        let color = any.read_motor(|motor| match &motor.state {
            state if state.is_grounded() => Color::WHITE,
            state if state.can_air_jump(&motor.tuning) => Color::SPRING_GREEN,
            _ => Color::ORANGE,
        });
        self.points.push_back((at, color));
        let kept = ((LENGTH / seconds) as usize).min(MOST_POINTS);
        self.points.drain(..self.points.len().saturating_sub(kept));
    }

    pub fn add_to(&self, sketch: &mut Sketch) {
        for (from, to) in self.points.iter().zip(self.points.iter().skip(1)) {
            sketch.line(from.0, to.0, to.1);
        }
    }
}

pub(super) fn add_route(sketch: &mut Sketch, mover: &Node) {
    let route = LightfootNavigator::of(mover).map_or_else(Vec::new, |it| it.bind().route());
    let points: Vec<_> = route
        .iter()
        .map(|it| it.godot() + Vector3::UP * 2.0 * HOVER)
        .collect();
    sketch.stroke(&points, 0.05, Color::DEEP_SKY_BLUE);
    points
        .last()
        .inspect(|&&end| sketch.globe(end, 0.2, Color::DEEP_SKY_BLUE));
}
