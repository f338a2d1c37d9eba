//! Steering that keeps momentum, in closed form.

use glam::Vec3;

use super::plan::Rates;

/// A weaker push, in metres a second squared, is none. The turn's formula divides by it.
const LEAST_PUSH: f64 = 1e-6;

/// The velocity after `time`, and the way that is covered meanwhile. The stick pushes, and never
/// takes the speed beyond its share of `full_speed` or what there is already.
pub(super) fn steer(
    velocity: Vec3,
    stick: Vec3,
    full_speed: f32,
    rates: Rates,
    time: f32,
) -> (Vec3, Vec3) {
    let (heading, tilt) = stick.normalize_and_length();
    if tilt == 0.0 {
        return slow(velocity, rates.braking, time);
    }
    let push = f64::from(rates.acceleration * tilt);
    if push < LEAST_PUSH {
        return (velocity, velocity * time);
    }
    let along = velocity.dot(heading);
    let (side, aside) = (velocity - heading * along).normalize_and_length();
    let [along, aside, top, time] = [along, aside, full_speed * tilt, time].map(f64::from);

    // Up to the limit the push only adds. From there it only turns the velocity.
    let at_limit = (top.powi(2) - aside.powi(2)).max(0.0).sqrt().max(along);
    let gaining = ((at_limit - along) / push).min(time);
    let gained = along + push * gaining;
    let (end, way) = turn([gained, aside], push, time - gaining);
    let way = [
        way[0] + (along + gained) / 2.0 * gaining,
        way[1] + aside * gaining,
    ];
    let compose = |[along, aside]: [f64; 2]| heading * along as f32 + side * aside as f32;
    (compose(end), compose(way))
}

fn slow(velocity: Vec3, drag: f32, time: f32) -> (Vec3, Vec3) {
    let speed = velocity.length();
    if drag == 0.0 || speed == 0.0 {
        return (velocity, velocity * time);
    }
    let end = velocity * (1.0 - drag * time / speed).max(0.0);
    (end, velocity.midpoint(end) * time.min(speed / drag))
}

/// Turns a velocity, given along the push and aside of it, at a constant speed. The tangent of
/// half the angle between the two decays exponentially.
fn turn([along, aside]: [f64; 2], push: f64, time: f64) -> ([f64; 2], [f64; 2]) {
    if aside == 0.0 || time == 0.0 {
        return ([along, aside], [along * time, aside * time]);
    }
    let speed = along.hypot(aside);
    let rate = push / speed;
    let first = aside / (speed + along);
    let last = first * (-rate * time).exp();
    let (sine, cosine) = (2.0 * last.atan()).sin_cos();
    let way = [
        time + (last.powi(2).ln_1p() - first.powi(2).ln_1p()) / rate,
        2.0 * (first.atan() - last.atan()) / rate,
    ];
    ([cosine * speed, sine * speed], way.map(|it| it * speed))
}
