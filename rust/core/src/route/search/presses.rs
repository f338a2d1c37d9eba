//! The moments of a flight at which one more press might help.

use glam::Vec3;

use crate::moves::{Button, Leap, Press, RELEASE_TICKS};
use crate::rollout::{Fault, Level, Reading, Support, across};

/// Seconds between two moments of a thorough try.
const THOROUGH_SPACING: f32 = 0.1;
pub(super) const MOST_PRESSES: usize = 16;
/// Seconds for which a hop holds the button.
const HOPS: [f32; 3] = [0.2, 0.1, 0.0];

pub(super) struct Flight<'a> {
    pub level: &'a Level,
    pub leap: &'a Leap,
    pub start: &'a Reading,
    /// After each step. A press with some delay is made in the step of that index.
    pub log: &'a [Reading],
    pub aim: Vec3,
    pub is_thorough: bool,
}

impl Flight<'_> {
    /// Lower jumps, for one that has met something on its way up.
    pub fn hops(&self, made: Result<(), Fault>) -> Vec<Leap> {
        let is_one_jump = matches!(
            self.leap.presses[..],
            [Press {
                button: Button::Jump,
                ..
            }]
        );
        let was_too_high = matches!(made, Err(Fault::Killed(_) | Fault::Noticed(_)))
            && self
                .log
                .last()
                .is_some_and(|it| it.feet.y > self.start.feet.y + 0.3);
        let hops = HOPS.into_iter().filter(|_| {
            is_one_jump
                && self.leap.hop.is_none()
                && (was_too_high || self.is_thorough && self.has_bumped())
        });
        hops.map(|it| Leap {
            hop: Some(self.level.ticks(it)),
            ..self.leap.clone()
        })
        .collect()
    }

    fn has_bumped(&self) -> bool {
        self.log
            .windows(2)
            .any(|it| it[0].velocity.y > 2.0 && it[1].velocity.y <= 0.0)
    }

    /// It presses no ability more than `most_uses` times.
    pub fn next_presses(&self, most_uses: usize) -> Vec<Press> {
        if self.leap.presses.len() >= MOST_PRESSES || self.log.is_empty() {
            return Vec::new();
        }
        let profile = &self.level.profile;
        let earliest = self
            .leap
            .presses
            .last()
            .map_or(0, |it| it.delay + RELEASE_TICKS + 1) as usize;
        let press = |button| {
            move |delay: usize| Press {
                delay: delay as u32,
                button,
                heading: None,
            }
        };
        let is_unused = |&&index: &&usize| {
            let uses = self
                .leap
                .presses
                .iter()
                .filter(|it| it.button == Button::Ability(index));
            uses.count() < most_uses
        };
        let has_jumped = self.leap.presses.iter().any(|it| it.button == Button::Jump);
        let takeoffs = if has_jumped {
            Vec::new()
        } else {
            self.takeoffs(earliest)
        };
        let mut presses = Vec::new();
        if profile.may.jump || self.start.is_on(Support::Grip) {
            presses.extend(takeoffs.iter().copied().map(press(Button::Jump)));
        }
        // After a jump or a spring. A press in a plain fall is seldom better than one of those.
        let moments = match has_jumped
            || !profile.may.jump
            || !self.start.is_on(Support::Ground)
            || self.is_thorough
        {
            true => self.moments_in_the_air(earliest),
            false => Vec::new(),
        };
        presses.extend(
            self.air_jumps(&moments, earliest)
                .into_iter()
                .map(press(Button::Jump)),
        );
        for &index in profile.movers.iter().filter(is_unused) {
            let delays = takeoffs.iter().take(2).chain(&moments).copied();
            presses.extend(delays.map(press(Button::Ability(index))));
        }
        presses.extend(
            self.wall_jumps(earliest)
                .filter(|_| profile.jumps_off_walls && has_jumped),
        );
        presses
    }

    /// The likeliest first.
    fn takeoffs(&self, earliest: usize) -> Vec<usize> {
        let profile = &self.level.profile;
        match self.start.support {
            Some(Support::Ground) => {}
            Some(Support::Spring) | None => return Vec::new(),
            Some(_) => return vec![earliest],
        }
        let edge = self.log.iter().position(|it| it.support.is_none());
        let stall = || {
            self.log
                .iter()
                .skip(profile.turnaround() as usize)
                .position(|it| across(it.velocity).length() < 0.1)
        };
        let end = edge
            .or_else(|| stall().map(|it| it + profile.turnaround() as usize + 1))
            .unwrap_or(self.log.len());
        let coyote = edge.map(|it| it + (profile.coyote_ticks() as usize).saturating_sub(1));
        let climb = profile.top_speed(self.leap.gait) * profile.jump_speed() / profile.gravity();
        let in_time = (self.log.iter().take(end))
            .position(|it| across(self.aim - it.feet).length() < climb + 2.0 * profile.radius);
        let mut ticks = vec![
            Some(end.saturating_sub(3)),
            coyote,
            in_time.filter(|_| self.aim.y > self.start.feet.y + 0.1),
            Some(0),
        ];
        if self.is_thorough {
            ticks.splice(
                0..0,
                [
                    coyote.map(|it| it + 1),
                    Some(end),
                    end.checked_sub(8),
                    end.checked_sub(14),
                ],
            );
        }
        distinct(ticks.into_iter().flatten().filter(|&it| it >= earliest))
    }

    fn moments_in_the_air(&self, earliest: usize) -> Vec<usize> {
        let flying = || {
            (earliest.max(1)..self.log.len())
                .filter(|&it| self.log[it - 1].support.is_none() && !self.log[it - 1].is_driven)
        };
        let sinks_to = |height: f32| {
            flying().find(|&it| self.log[it].velocity.y <= 0.0 && self.log[it].feet.y <= height)
        };
        let low = self.aim.y.min(self.start.feet.y);
        let usual = [
            f32::MAX,
            self.aim.y + 0.2,
            low,
            low - self.level.profile.height / 2.0,
        ]
        .map(sinks_to);
        let all = flying()
            .step_by(self.level.ticks(THOROUGH_SPACING) as usize)
            .filter(|_| self.is_thorough);
        distinct(usual.into_iter().flatten().chain(all))
    }

    fn air_jumps(&self, moments: &[usize], earliest: usize) -> Vec<usize> {
        let is_open = |&tick: &usize| {
            let before = &self.log[tick - 1];
            self.level.profile.usable_air_jumps(before.air_jumps_left) > 0
                && before
                    .air_window
                    .as_ref()
                    .is_some_and(|it| it.contains(&0.0))
        };
        let open: Vec<_> = (earliest.max(1)..self.log.len()).filter(is_open).collect();
        let is_timed = open.first().is_some_and(|&it| {
            self.log[it - 1]
                .air_window
                .as_ref()
                .is_some_and(|it| it.end.is_finite())
        });
        let ends = [
            open.get(open.len() / 2).filter(|_| is_timed),
            open.first(),
            open.last().filter(|_| is_timed),
        ];
        let ends = ends.into_iter().flatten().filter(|_| !moments.is_empty());
        distinct(
            moments
                .iter()
                .filter(|it| open.contains(it))
                .chain(ends)
                .copied(),
        )
    }

    /// The last of those that head away from the wall is tried first.
    fn wall_jumps(&self, earliest: usize) -> impl Iterator<Item = Press> {
        let at_wall = || {
            (earliest.max(1)..self.log.len()).filter(|&it| {
                self.log[it - 1].support.is_none()
                    && self.log[it - 1].wall.y.abs() < 0.3
                    && self.log[it - 1].wall != Vec3::ZERO
            })
        };
        let at_top = at_wall().find(|&it| self.log[it - 1].velocity.y <= 0.5);
        let first = at_wall().next();
        let rising = at_wall().take_while(|&it| self.log[it - 1].velocity.y > 0.5);
        let below_rim = rising
            .filter(|&it| self.log[it - 1].feet.y < self.log[at_top.unwrap_or(it)].feet.y - 0.5)
            .last();
        let ticks = distinct(
            [first.filter(|_| self.is_thorough), below_rim, at_top]
                .into_iter()
                .flatten(),
        );
        ticks.into_iter().flat_map(|tick| {
            let away = across(self.log[tick - 1].wall).normalize_or_zero();
            [None, Some(away)].map(|heading| Press {
                delay: tick as u32,
                button: Button::Jump,
                heading,
            })
        })
    }
}

fn distinct(ticks: impl Iterator<Item = usize>) -> Vec<usize> {
    ticks.fold(Vec::new(), |mut kept, tick| {
        kept.extend((!kept.contains(&tick)).then_some(tick));
        kept
    })
}
