//! Trying a link with the mover's own motor, on the copy of the level.

use std::collections::VecDeque;

use glam::Vec3;

use super::course::{Approach, Course};
use super::crossing::{Crossing, Progress};
use super::link::{Kind, Link, Obstacle};
use super::styles::{first_tries, next_presses};
use crate::movement::abilities::BuiltIn;
use crate::movement::bridge::{AbilityState, Command, Mover};
use crate::moves::{Button, Leap, Press};
use crate::navigation::agent::{Agent, Strength};
use crate::navigation::terrain::Terrain;
use crate::rollout::{Fault, Gait, Level, Reading, Rollout, Runner, Spot, Support, across};
use crate::stealth::bridge::Exposure;

/// One course gets this many flights, each with this many presses at most.
const MOST_FLIGHTS: usize = 16;
const MOST_PRESSES: usize = 10;
/// Seconds in which a mover that is put down finds its footing, and one that has landed comes to rest.
const SETTLING_TIME: f32 = 0.4;
const BRAKING_TIME: f32 = 2.0;
/// A mover is at rest below this many metres a second.
const AT_REST: f32 = 0.2;

/// What came of one try.
struct Flight {
    result: Result<(), Obstacle>,
    /// After each step since the take-off.
    readings: Vec<Reading>,
    ticks: u32,
    has_flown: bool,
    fall: f32,
    /// The first that moved it.
    ability: Option<usize>,
}

/// The plainest link that holds from a standing start.
pub(in crate::navigation) fn prove(
    terrain: &Terrain,
    agent: &Agent,
    course: &Course,
) -> Result<Link, Obstacle> {
    let profile = &agent.profile;
    let longest = profile.longest_leap(course.rise(), profile.jump_speed(), agent.air_jumps());
    if course.approach == Approach::Open && course.gap > longest {
        return Err(Obstacle::TooFar);
    }
    let [full, weaker] =
        [Strength::Full, Strength::Weaker].map(|it| agent.level(terrain, it, agent.setup().delta));
    let (mut tries, mut obstacle) = (
        VecDeque::from(first_tries(profile, course)),
        Obstacle::TooHigh,
    );
    for _ in 0..MOST_FLIGHTS {
        let Some((from, leap)) = tries.pop_front() else {
            break;
        };
        let (to, shimmy) = match course.approach {
            Approach::Sill { shimmy, end, .. } => (terrain.grounded(end), Some(shimmy)),
            _ => (leap.aim.local, None),
        };
        let link = Link {
            from,
            to,
            shimmy,
            kind: Kind::Walk,
            seconds: 0.0,
            fall: 0.0,
            leap,
        };
        let flight = from_rest(&full, agent, &link);
        // Stepping off an edge takes no strength.
        let is_effortless = link.leap.presses.is_empty()
            && course.approach == Approach::Open
            && course.gap < profile.radius;
        let margin = || {
            if is_effortless {
                Ok(())
            } else {
                from_rest(&weaker, agent, &link).result
            }
        };
        match flight.result.and_then(|()| margin()) {
            Ok(()) => return Ok(flight.describe(link, profile.delta, profile.step_height())),
            Err(met) => obstacle = obstacle.max(met),
        }
        // One that cannot brake in the air aims at where it comes down.
        let landing = flight
            .readings
            .last()
            .filter(|it| it.is_on(Support::Ground))
            .map(|it| it.feet);
        if let Some(feet) =
            landing.filter(|&it| link.to == course.aim && course.holds_overshoot(it))
        {
            tries.push_front((
                from,
                Leap {
                    aim: Spot::fixed(terrain.grounded(feet)),
                    ..link.leap.clone()
                },
            ));
        }
        for press in next_presses(profile, &link.leap, &flight.readings) {
            let presses = [&link.leap.presses[..], &[press]].concat();
            let is_off_a_wall = presses.iter().any(|it| it.heading.is_some());
            let longer = (
                from,
                Leap {
                    presses,
                    ..link.leap.clone()
                },
            );
            // A shaft takes many presses, and there is little choice of when.
            match is_off_a_wall
                && course.rise() > profile.highest_aim(profile.jump_speed(), agent.air_jumps())
            {
                _ if longer.1.presses.len() > MOST_PRESSES || link.leap.hop.is_some() => {}
                true => tries.push_front(longer),
                false => tries.push_back(longer),
            }
        }
    }
    Err(obstacle)
}

/// Whether `mover` would make `link` if it set out now, as it is.
pub(in crate::navigation) fn rehearse(
    level: &Level,
    agent: &Agent,
    mover: &Mover,
    link: &Link,
) -> bool {
    let mut mover = mover.clone();
    mover
        .abilities
        .iter_mut()
        .for_each(|it| it.variables = None);
    let runner = Runner::new(level, mover, Exposure::default(), 0);
    fly(Rollout::new(level, None, u64::MAX), runner, agent, link)
        .result
        .is_ok()
}

/// Whether `link` can still be made from rest, now that the level or the mover has changed.
pub(in crate::navigation) fn holds(terrain: &Terrain, agent: &Agent, link: &Link) -> bool {
    let level = agent.level(terrain, Strength::Full, agent.setup().delta);
    let is_allowed = |it: &Press| match it.button {
        Button::Jump => agent.profile.may.jump,
        Button::Ability(index) => agent.profile.movers.contains(&index),
    };
    link.leap.presses.iter().all(is_allowed)
        && [Gait::Walk, agent.profile.fastest_gait()].contains(&link.leap.gait)
        && from_rest(&level, agent, link).result.is_ok()
}

/// The global way of the feet, from the start of `link` to its end.
pub(in crate::navigation) fn path_of(terrain: &Terrain, agent: &Agent, link: &Link) -> Vec<Vec3> {
    let flight = from_rest(
        &agent.level(terrain, Strength::Full, agent.setup().delta),
        agent,
        link,
    );
    let points = [link.from]
        .into_iter()
        .chain(flight.readings.iter().step_by(3).map(|it| it.feet));
    points
        .chain([link.to])
        .map(|it| agent.upright.outward(it))
        .collect()
}

fn from_rest(level: &Level, agent: &Agent, link: &Link) -> Flight {
    let mover = agent.placed(link.from + Vec3::Y * 0.02, across(link.to - link.from));
    let mut runner = Runner::new(level, mover, Exposure::default(), 0);
    let mut rollout = Rollout::new(level, None, u64::MAX);
    for _ in 0..level.ticks(SETTLING_TIME) {
        if rollout.step(&mut runner, Command::default()).is_err()
            || runner.reading.support.is_some()
        {
            break;
        }
    }
    let is_in_place = runner.reading.support.is_some() && runner.feet().distance(link.from) < 0.6;
    match is_in_place {
        true => fly(rollout, runner, agent, link),
        false => Flight::new(Obstacle::NoRoom),
    }
}

fn fly(mut rollout: Rollout, mut runner: Runner, agent: &Agent, link: &Link) -> Flight {
    let (level, mut crossing) = (rollout.level, Crossing::new(link.clone()));
    let bottom = link.from.y.min(link.to.y) - level.profile.hand_height().max(level.profile.height);
    let (mut flight, mut footing) = (Flight::new(Obstacle::FallsShort), runner.feet().y);
    let mut progress = Progress::UnderWay;
    while progress == Progress::UnderWay && runner.feet().y > bottom {
        let command = crossing.command(level, &runner.mover, &runner.reading);
        if command.input.jump_pressed
            && runner.reading.support.is_none()
            && runner.reading.wall != Vec3::ZERO
        {
            let is_it = |it: &AbilityState| {
                it.status.enabled && matches!(it.rules, Some(BuiltIn::WallJump(_)))
            };
            flight.ability = flight
                .ability
                .or(runner.mover.abilities.iter().position(is_it));
        }
        let has_taken_off = crossing.memory.cue.is_some() || !flight.readings.is_empty();
        if let Err(fault) = rollout.step(&mut runner, command) {
            return flight.ended_by(fault);
        }
        let now = &runner.reading;
        if !flight.note_abilities(&runner.mover, agent) {
            return flight;
        }
        flight.readings.extend(has_taken_off.then(|| now.clone()));
        (flight.ticks, flight.has_flown) =
            (flight.ticks + 1, flight.has_flown || now.support.is_none());
        if now.support.is_some() {
            flight.fall = flight.fall.max(footing - now.feet.y);
            footing = now.feet.y;
        }
        progress = crossing.advance(level, now);
    }
    if progress == Progress::Done {
        flight.result = come_to_rest(&mut rollout, &mut runner);
    } else if flight
        .readings
        .windows(2)
        .any(|it| it[0].velocity.y > 2.0 && it[1].velocity.y <= 0.0)
    {
        flight.result = Err(Obstacle::NoRoom);
    }
    flight
}

fn come_to_rest(rollout: &mut Rollout, runner: &mut Runner) -> Result<(), Obstacle> {
    let height = runner.feet().y;
    for _ in 0..rollout.level.ticks(BRAKING_TIME) {
        rollout
            .step(runner, Command::default())
            .map_err(|_| Obstacle::Lethal)?;
        let now = &runner.reading;
        if now.is_on(Support::Water)
            || now.is_on(Support::Ground) && now.velocity.length() < AT_REST
        {
            return Ok(());
        } else if now.support.is_none() && now.feet.y < height - 0.3 {
            break;
        }
    }
    Err(Obstacle::NoFooting)
}

impl Flight {
    fn new(obstacle: Obstacle) -> Self {
        Self {
            result: Err(obstacle),
            readings: Vec::new(),
            ticks: 0,
            has_flown: false,
            fall: 0.0,
            ability: None,
        }
    }

    fn ended_by(self, fault: Fault) -> Self {
        match fault {
            Fault::Killed(_) => Self {
                result: Err(Obstacle::Lethal),
                ..self
            },
            _ => self,
        }
    }

    /// False if one that it is to do without has taken hold.
    fn note_abilities(&mut self, mover: &Mover, agent: &Agent) -> bool {
        for (index, ability) in mover
            .abilities
            .iter()
            .enumerate()
            .filter(|it| it.1.status.active)
        {
            match &ability.rules {
                Some(_) if agent.shuns.get(index) == Some(&true) => return false,
                Some(BuiltIn::Climb(_) | BuiltIn::LedgeGrab(_) | BuiltIn::Dash(_)) => {
                    self.ability.get_or_insert(index);
                }
                _ => {}
            }
        }
        true
    }

    fn describe(&self, link: Link, delta: f32, step_height: f32) -> Link {
        let has_jumped = link.leap.presses.iter().any(|it| it.button == Button::Jump)
            || !link.leap.vias.is_empty();
        let kind = match self.ability {
            Some(index) => Kind::Ability(index),
            None if has_jumped => Kind::Jump,
            None if self.has_flown && self.fall > step_height => Kind::Drop,
            None => Kind::Walk,
        };
        Link {
            kind,
            seconds: self.ticks as f32 * delta,
            fall: self.fall,
            ..link
        }
    }
}
