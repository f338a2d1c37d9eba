//! How links look, and edges that have none.

use godot::prelude::*;
use lightfoot_core::navigation::{Kind, Obstacle};

use crate::debug_draw::Sketch;
use crate::navigation::Picture;
use crate::support::ToGodotType;

const JUMP: Color = Color::from_rgb(0.3, 1.0, 0.6);
const DROP: Color = Color::from_rgb(0.45, 0.8, 1.0);
const ABILITY: Color = Color::from_rgb(0.9, 0.5, 1.0);
/// In metres: an arc's width, its lift off the floor, the size of its arrowhead, and of an edge's mark.
const WIDTH: f32 = 0.04;
const HOVER: Vector3 = Vector3::new(0.0, 0.06, 0.0);
const ARROW: real = 0.2;
const MARK: real = 0.25;
/// One reason is written once within this many metres, and only this many are written at all.
const CAPTION_SPACING: real = 8.0;
const MOST_CAPTIONS: usize = 60;

pub(super) fn add_links(sketch: &mut Sketch, picture: &Picture) {
    for (kind, path) in &picture.paths {
        let color = match kind {
            Kind::Drop => DROP,
            Kind::Ability(_) => ABILITY,
            Kind::Jump | Kind::Walk => JUMP,
        };
        let points: Vec<_> = path.iter().map(|it| it.godot() + HOVER).collect();
        sketch.stroke(&points, WIDTH, color);
        if let [start, .., end] = points[..] {
            let along = (end - start).slide(Vector3::UP).normalized_or_zero() * ARROW;
            let side = along.cross(Vector3::UP) / 2.0;
            sketch.fan(end + along, &[end + side, end - side], color);
        }
    }
}

pub(super) fn add_dead_ends(sketch: &mut Sketch, picture: &Picture) {
    let mut captioned: Vec<(Obstacle, Vector3)> = Vec::new();
    for end in &picture.dead_ends {
        let (point, color) = (end.point.godot() + HOVER, describe(end.obstacle).1);
        let side = end.outward.godot().cross(Vector3::UP) * MARK;
        sketch.stroke(&[point - side, point + side], 2.0 * WIDTH, color);
        let is_said = |it: &(Obstacle, Vector3)| {
            it.0 == end.obstacle && it.1.distance_to(point) < CAPTION_SPACING
        };
        if !captioned.iter().any(is_said) {
            captioned.push((end.obstacle, point));
        }
    }
    // The near misses say most.
    captioned.sort_by_key(|it| std::cmp::Reverse(it.0));
    for (obstacle, point) in captioned.into_iter().take(MOST_CAPTIONS) {
        let (text, color) = describe(obstacle);
        sketch.caption(text.into(), point, 1.0, color);
    }
}

fn describe(obstacle: Obstacle) -> (&'static str, Color) {
    match obstacle {
        Obstacle::TooHigh => ("too high", Color::from_rgb(0.75, 0.75, 0.8)),
        Obstacle::TooFar => ("nothing in reach", Color::from_rgb(0.7, 0.6, 0.5)),
        Obstacle::NoRoom => ("no room", Color::from_rgb(1.0, 0.85, 0.3)),
        Obstacle::FallsShort => ("falls short", Color::from_rgb(1.0, 0.55, 0.2)),
        Obstacle::NoFooting => ("slips off", Color::from_rgb(1.0, 0.6, 0.7)),
        Obstacle::Lethal => ("lethal", Color::from_rgb(1.0, 0.3, 0.25)),
    }
}
