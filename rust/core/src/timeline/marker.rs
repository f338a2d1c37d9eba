//! When a player who is near a marker has reached it. The copy and the real game both ask here.

use glam::Vec3;

/// A marker stands on ground that is at most this many metres above it, or this many below.
const SUNK: f32 = 0.1;
const HOVERING: f32 = 0.5;
/// Lines keep this many metres off a surface that a marker or a foot is on. With less, they graze it.
const CLEARANCE: f32 = 0.03;
/// Metres between two samples of the ground. More would take two stairs for one drop.
const SAMPLE_SPACING: f32 = 0.1;

/// Rays that meet what is solid to the player, but not the marker's own bodies.
pub trait MarkerRays {
    /// The first surface that faces `from`, and whether it is of a mesh, which has no inside.
    fn hit(&mut self, from: Vec3, to: Vec3) -> Option<(Vec3, bool)>;
}

/// Whether `marker` has no wall before it and no cliff under it, for a player of this `height`.
pub fn is_open(
    marker: Vec3,
    feet: Vec3,
    up: Vec3,
    [height, step_height]: [f32; 2],
    rays: &mut impl MarkerRays,
) -> bool {
    let ground = rays
        .hit(marker + up * SUNK, marker - up * HOVERING)
        .map(|it| it.0);
    if ground.is_some_and(|it| !steps_down(it, feet, up, step_height, rays)) {
        return false;
    }
    let lift = ground.map_or(0.0, |it| ((it - marker).dot(up) + CLEARANCE).max(0.0));
    let eyes = [CLEARANCE, height / 2.0].map(|height| feet + up * height);
    (eyes.into_iter()).any(|eye| is_clear(eye, marker + up * lift, rays))
}

/// A solid that has `marker` inside it, as a chest may, is not in the way.
fn is_clear(eye: Vec3, marker: Vec3, rays: &mut impl MarkerRays) -> bool {
    if eye.distance(marker) < 2.0 * CLEARANCE {
        return true;
    }
    let before = marker.move_towards(eye, CLEARANCE);
    match rays.hit(eye, before) {
        // A mesh may be solid from its other side only.
        None => rays.hit(before, eye).is_none(),
        // No ray meets a solid that it starts in.
        Some((_, is_sheet)) => !is_sheet && rays.hit(2.0 * marker - before, eye).is_none(),
    }
}

/// Whether the ground leads from `top` down to the height of `feet` by steps and slopes.
fn steps_down(
    top: Vec3,
    feet: Vec3,
    up: Vec3,
    step_height: f32,
    rays: &mut impl MarkerRays,
) -> bool {
    let stride = step_height + 2.0 * SAMPLE_SPACING;
    let (way, length) = (feet - top).reject_from(up).normalize_and_length();
    let mut ground = top;
    for _ in 0..(length / SAMPLE_SPACING) as u32 {
        let next = ground + way * SAMPLE_SPACING;
        match rays.hit(next + up * stride, next - up * stride) {
            Some((point, _)) => ground = point,
            None => break,
        }
    }
    (ground - feet).dot(up) <= stride
}
