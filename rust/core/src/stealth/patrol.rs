//! Where a guard is during one lap of a patrol, which way it faces, and for how much of the time.

use std::f32::consts::{PI, TAU};

use glam::Vec3;

/// The metres between two stances on a walk. On a long lap there are more, so as to have about
/// [`MOST_STRIDES`] stances.
const STRIDE: f32 = 0.5;
const MOST_STRIDES: f32 = 64.0;
/// The widest turn between two stances, in radians. It is less than a narrow view.
const TURN_STEP: f32 = PI / 9.0;
/// A turn that is this near to a half turn, in radians, may go either way.
const ABOUT_FACE: f32 = 0.05;

/// A corner of a lap. The last leads back to the first.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Corner {
    pub place: Vec3,
    /// The seconds for which the guard waits here, still facing the way that it came.
    pub pause: f32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Gait {
    /// In metres a second, and above 0.
    pub speed: f32,
    /// The seconds that a half turn takes.
    pub turn_time: f32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stance {
    pub place: Vec3,
    /// About +Y, from −Z.
    pub yaw: f32,
    /// Of the lap's time. Those of a lap add up to 1.
    pub share: f32,
}

/// It is empty for a lap that goes nowhere.
pub fn stances(lap: &[Corner], gait: Gait) -> Vec<Stance> {
    let legs = legs(lap);
    let length: f32 = legs.iter().map(|(from, to)| from.distance(to.place)).sum();
    let stride = STRIDE.max(length / MOST_STRIDES);
    let mut stances = Vec::new();
    let mut stand = |place, yaw, share| stances.push(Stance { place, yaw, share });
    for (&(from, to), &(_, next)) in legs.iter().zip(legs.iter().cycle().skip(1)) {
        let (yaw, metres) = (yaw_of(to.place - from), from.distance(to.place));
        let strides = (metres / stride).ceil();
        for index in 0..strides as usize {
            let place = from.lerp(to.place, (index as f32 + 0.5) / strides);
            stand(place, yaw, metres / strides / gait.speed);
        }
        stand(to.place, yaw, to.pause);

        let turn = (yaw_of(next.place - to.place) - yaw + PI).rem_euclid(TAU) - PI;
        let ways = match PI - turn.abs() < ABOUT_FACE {
            true => vec![turn, -turn],
            false => vec![turn],
        };
        let steps = (turn.abs() / TURN_STEP).floor();
        let seconds = gait.turn_time * turn.abs() / PI / ways.len() as f32;
        for (way, step) in ways
            .iter()
            .flat_map(|it| (0..steps as usize).map(move |n| (it, n)))
        {
            let turned = way * (step as f32 + 0.5) / steps;
            stand(to.place, yaw + turned, seconds / steps);
        }
    }
    stances.retain(|stance| stance.share > 0.0);
    let seconds: f32 = stances.iter().map(|stance| stance.share).sum();
    stances.iter_mut().for_each(|it| it.share /= seconds);
    stances
}

/// Each from a place to a corner. One with no level length has no heading, so it joins the one before.
fn legs(lap: &[Corner]) -> Vec<(Vec3, Corner)> {
    let mut legs: Vec<(Vec3, Corner)> = Vec::new();
    for (from, &to) in lap.iter().zip(lap.iter().cycle().skip(1)) {
        let is_level = (to.place - from.place)
            .with_y(0.0)
            .try_normalize()
            .is_some();
        match legs.last_mut() {
            _ if is_level => legs.push((from.place, to)),
            Some((_, before)) => before.pause += to.pause,
            None => {}
        }
    }
    legs
}

fn yaw_of(way: Vec3) -> f32 {
    (-way.x).atan2(-way.z)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lap(places: &[Vec3], pause: f32, turn_time: f32) -> Vec<Stance> {
        let corners = places.iter().map(|&place| Corner { place, pause });
        let speed = 2.0;
        stances(&corners.collect::<Vec<_>>(), Gait { speed, turn_time })
    }

    fn share(stances: &[Stance], holds: impl Fn(&Stance) -> bool) -> f32 {
        stances
            .iter()
            .filter(|it| holds(it))
            .map(|it| it.share)
            .sum()
    }

    #[test]
    fn a_pause_counts_for_its_seconds_facing_the_way_that_the_guard_came() {
        let end = Vec3::NEG_Z * 6.0;
        let stances = lap(&[Vec3::ZERO, end], 2.0, 0.0);
        let waiting = share(&stances, |it| it.place == end && it.yaw == 0.0);
        assert!((waiting - 2.0 / 10.0).abs() < 1e-5);
        assert!((share(&stances, |it| it.yaw == 0.0) - 0.5).abs() < 1e-5);
    }

    #[test]
    fn an_about_face_sweeps_both_sides() {
        let stances = lap(&[Vec3::ZERO, Vec3::NEG_Z * 6.0], 0.0, 1.0);
        for side in [-1.0, 1.0] {
            let swept = share(&stances, |it| it.yaw.sin() * side > 0.01);
            assert!((swept - 1.0 / 8.0).abs() < 1e-5);
        }
    }

    #[test]
    fn a_lap_that_goes_nowhere_has_no_stance() {
        for places in [
            &[][..],
            &[Vec3::ONE],
            &[Vec3::ONE, Vec3::ONE],
            &[Vec3::NAN; 2],
        ] {
            assert_eq!(lap(places, 1.0, 1.0), []);
        }
    }
}
