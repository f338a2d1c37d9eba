//! The leaps that are worth trying on a course, the plainest first.

use glam::Vec3;

use super::course::{Approach, Course};
use crate::bounded::Bounded;
use crate::moves::{Button, Leap, Press, RELEASE_TICKS, Via};
use crate::rollout::{Gait, Profile, Reading, Spot, across};

/// A hop is to clear its floor by this many metres.
const HOP_CLEARANCE: f32 = 0.3;
/// A run-up shorter than this many metres is a standing start.
const STANDING: f32 = 0.15;
const JUMP: Press = Press {
    delay: 0,
    button: Button::Jump,
    heading: None,
};

/// Each with where it sets out from. They have one press at most.
pub(super) fn first_tries(profile: &Profile, course: &Course) -> Vec<(Vec3, Leap)> {
    let plain = |gait| Leap::to(Spot::fixed(course.aim), gait);
    if let Approach::Spring(spring) = course.approach {
        let vias = [
            Via::Round(Spot::fixed(spring)),
            Via::Below(Spot::fixed(spring)),
        ];
        let gait = profile.fastest_gait();
        return vias
            .map(|via| {
                (
                    course.from,
                    Leap {
                        vias: vec![via],
                        ..plain(gait)
                    },
                )
            })
            .into();
    }
    if let Approach::Sill { .. } = course.approach {
        let vias = vec![Via::Below(Spot::fixed(course.from))];
        return vec![(
            course.from,
            Leap {
                vias,
                ..plain(Gait::Walk)
            }
            .with(JUMP),
        )];
    }
    let mut gaits = vec![Gait::Walk];
    gaits.extend(
        Some(profile.fastest_gait())
            .filter(|&it| it != Gait::Walk && course.gap > 2.0 * profile.radius),
    );
    let mut tries = Vec::new();
    for gait in gaits {
        let run_up = 1.3 * profile.run_up(gait) + 0.2;
        let start_for = |takeoff: f32| (takeoff - run_up).max(-course.room_behind).min(0.0);
        let fall = profile.arc_to(course.rise().min(0.0), 0.0, 0).seconds * profile.top_speed(gait);
        let is_a_step = course.rise() < profile.step_height() + 0.1;
        if course.approach == Approach::Ladder
            || is_a_step && course.gap < fall + 2.0 * profile.radius
        {
            tries.push((course.along(start_for(course.edge)), plain(gait)));
        }
        for (takeoff, hop, vias) in jumps(profile, course, gait, run_up) {
            let start = start_for(takeoff).min(takeoff);
            let leap = Leap {
                takeoff: (takeoff - start > STANDING).then(|| Spot::fixed(course.along(takeoff))),
                presses: vec![JUMP],
                vias,
                hop,
                ..plain(gait)
            };
            tries.push((course.along(start), leap));
        }
        let last_step = course.edge - 0.05;
        let dashes = profile
            .movers
            .iter()
            .filter(|_| !profile.may.jump && is_a_step);
        tries.extend(dashes.map(|&ability| {
            let presses = vec![Press {
                delay: 0,
                button: Button::Ability(ability),
                heading: None,
            }];
            let takeoff = Some(Spot::fixed(course.along(last_step)));
            (
                course.along(start_for(last_step)),
                Leap {
                    takeoff,
                    presses,
                    ..plain(gait)
                },
            )
        }));
    }
    tries
}

/// For each: how far along the course it takes off, for how long it holds the button, and its vias.
fn jumps(
    profile: &Profile,
    course: &Course,
    gait: Gait,
    run_up: f32,
) -> Vec<(f32, Option<u32>, Vec<Via>)> {
    let (speed, gravity, rise) = (profile.jump_speed(), profile.gravity(), course.rise());
    if !profile.may.jump {
        return Vec::new();
    }
    let time_to =
        |height: f32| (speed - (speed * speed - 2.0 * gravity * height).max(0.0).sqrt()) / gravity;
    let (last_step, is_up) = ((course.edge - 0.05).max(0.0), rise > profile.step_height());
    // So as to be high enough by the far edge.
    let lead = profile.top_speed(gait) * time_to(rise.max(0.0) + 0.1) + profile.radius;
    let earliest = (run_up - course.room_behind).min(0.0);
    let timely = (course.edge + course.gap - lead).clamp(earliest, last_step);
    let is_wide =
        course.gap > 0.6 * profile.top_speed(gait) * profile.arc_to(rise, speed, 0).seconds;
    let likeliest = match (is_wide, is_up) {
        (true, _) => last_step,
        (false, true) => timely,
        (false, false) => 0.0,
    };

    let mut jumps = Vec::new();
    let hop = time_to(rise.max(0.0) + HOP_CLEARANCE);
    if course.gap < 2.0 * profile.radius
        && profile.tuning.jump.release_factor.get() < 1.0
        && hop < 0.6 * speed / gravity
    {
        jumps.push((likeliest, Some(profile.ticks(hop) + 1), Vec::new()));
    }
    jumps.push((likeliest, None, Vec::new()));
    let others = [timely, last_step]
        .into_iter()
        .filter(|it| (it - likeliest).abs() > 0.3);
    jumps.extend(
        others
            .filter(|&it| !is_wide || it > likeliest)
            .map(|it| (it, None, Vec::new())),
    );
    if is_up && !is_wide {
        jumps.push((0.0, None, vec![Via::Below(Spot::fixed(course.from))]));
    }
    jumps
}

/// The presses that might follow those of `leap`, whose `flight` has a reading for each step since its
/// take-off.
pub(super) fn next_presses(profile: &Profile, leap: &Leap, flight: &[Reading]) -> Vec<Press> {
    let (Some(last), Some(first)) = (leap.presses.last(), flight.first()) else {
        return Vec::new();
    };
    // A press with some delay is made after the reading of the index before it.
    let flying = || {
        let later = (1..)
            .zip(flight)
            .skip((last.delay + RELEASE_TICKS) as usize);
        later.filter(|(_, it)| it.support.is_none() && !it.is_driven)
    };
    let sinks_to =
        |height: f32| flying().find(|(_, it)| it.velocity.y <= 0.0 && it.feet.y <= height);
    let moments =
        [f32::MAX, first.feet.y.min(leap.aim.local.y)].map(|it| sinks_to(it).map(|it| it.0));
    let press = |button, heading| {
        move |delay| Press {
            delay,
            button,
            heading,
        }
    };

    let is_open = |it: &Reading| {
        profile.usable_air_jumps(it.air_jumps_left) > 0
            && it.air_window.as_ref().is_some_and(|it| it.contains(&0.0))
    };
    let open: Vec<u32> = flying().filter(|it| is_open(it.1)).map(|it| it.0).collect();
    let mut air_jumps: Vec<_> = moments
        .into_iter()
        .flatten()
        .filter(|it| open.contains(it))
        .collect();
    if profile.tuning.air_jump.timed {
        air_jumps = Vec::from_iter(open.get(open.len() / 2).copied());
    }
    let mut presses: Vec<_> = air_jumps
        .into_iter()
        .map(press(Button::Jump, None))
        .collect();

    for button in profile.movers.iter().map(|&it| Button::Ability(it)) {
        let is_unused = leap.presses.iter().all(|it| it.button != button);
        presses.extend(moments[0].filter(|_| is_unused).map(press(button, None)));
    }
    let is_at_wall =
        |it: &Reading| it.wall != Vec3::ZERO && it.wall.y.abs() < 0.3 && it.velocity.y <= 0.5;
    if let Some((delay, now)) = flying().find(|it| profile.jumps_off_walls && is_at_wall(it.1)) {
        let away = across(now.wall).normalize_or_zero();
        let leads_on = away.dot(leap.aim.local - now.feet) > 0.0;
        presses.push(press(Button::Jump, (!leads_on).then_some(away))(delay));
    }
    presses
}
