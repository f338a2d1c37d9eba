//! The moments of a flight at which another press may be worth trying.

use crate::movement::AirJumpMode;
use crate::route::moves::{Act, Aim, Button, Leap, RELEASE_TICKS};
use crate::route::profile::Profile;
use crate::route::reading::Reading;
use crate::route::space::across;

/// Seconds between two presses of the quickest double tap.
const DOUBLE_TAP: f32 = 0.1;
/// A wall jump leaves its wall at this many metres a second, at least.
const LEAST_PUSH: f32 = 0.3;

/// One step of a flight. A press comes [`RELEASE_TICKS`] later, so each moment is that much early.
pub struct Moment<'a> {
    pub profile: &'a Profile,
    pub leap: &'a Leap,
    pub before: &'a Reading,
    pub now: &'a Reading,
    /// Steps since the last act.
    pub since_act: u32,
    pub is_look_due: bool,
    /// The height that the flight should not sink below.
    pub level: f32,
}

impl Moment<'_> {
    /// Each with the aim that it changes to, if any.
    pub fn presses(&self) -> Vec<(Button, Option<Aim>)> {
        let mut presses = Vec::new();
        // A fall has no use for more, where a jump would do better.
        if self.leap.acts.is_empty() && self.before.velocity.y <= 0.0 {
            return presses;
        }
        // The peak gives the most height, and the last moment the most length.
        let is_turning_point = self.is_peak() || self.is_last_moment();
        if self.is_for_a_wall_jump() {
            let away = across(self.now.wall).normalize_or_zero();
            presses.extend([away, -away].map(|it| (Button::Jump, Some(Aim::Heading(it)))));
        }
        if self.is_for_an_air_jump(is_turning_point) {
            presses.push((Button::Jump, None));
        }
        let unused = (self.profile.buttons.iter().map(|&it| Button::Ability(it)))
            .filter(|&button| self.leap.acts.iter().all(|act| act.button != Some(button)));
        presses.extend(
            unused
                .filter(|_| is_turning_point)
                .map(|button| (button, None)),
        );
        presses
    }

    /// The end of a dash is a peak too.
    pub fn is_peak(&self) -> bool {
        let (before, now) = (self.before, self.now);
        match before.is_driven {
            true => !now.is_driven,
            false => !now.is_driven && self.is_rising(before) && !self.is_rising(now),
        }
    }

    /// Something other than a press has thrown it up again.
    pub fn is_bounce(&self) -> bool {
        let (before, now) = (self.before, self.now);
        let is_own_doing = self.since_act <= 1 || now.air_jumped || now.is_driven;
        before.velocity.y <= 0.0 && self.is_rising(now) && !is_own_doing
    }

    fn lead(&self) -> f32 {
        RELEASE_TICKS as f32 * self.profile.delta
    }

    fn is_rising(&self, reading: &Reading) -> bool {
        reading.velocity.y > self.profile.gravity() * self.lead()
    }

    fn is_last_moment(&self) -> bool {
        let is_above = |it: &Reading| it.feet.y + it.velocity.y * 2.0 * self.lead() > self.level;
        self.now.velocity.y < 0.0 && is_above(self.before) && !is_above(self.now)
    }

    /// The first chance gives the most height, but the wall may end too low for it.
    fn is_for_a_wall_jump(&self) -> bool {
        let is_second_try = self.is_look_due && self.now.feet.y > self.level;
        self.is_at_wall(self.now) && (!self.is_at_wall(self.before) || is_second_try)
    }

    fn is_at_wall(&self, reading: &Reading) -> bool {
        self.profile.has_abilities && reading.wall != glam::Vec3::ZERO && !self.is_rising(reading)
    }

    fn is_for_an_air_jump(&self, is_turning_point: bool) -> bool {
        let (lead, air) = (self.lead(), &self.profile.tuning.air_jump);
        let window = self.now.air_window.as_ref();
        let Some(window) = window.filter(|it| it.start <= lead && lead <= it.end) else {
            return false;
        };
        // An early press keeps more of the first jump's speed.
        let is_first_chance = match air.timed {
            true => window.start > lead - self.profile.delta,
            false => {
                air.mode == AirJumpMode::Add && self.since_act == self.profile.ticks(DOUBLE_TAP)
            }
        };
        let is_last_chance = window.end < lead + self.profile.delta;
        self.profile.can_air_jump && (is_turning_point || is_first_chance || is_last_chance)
    }
}

/// A press at a wall is only a guess that the mover has a wall jump.
pub fn is_failed_wall_jump(last: Option<Act>, since_act: u32, now: &Reading) -> bool {
    let is_guess = last.is_some_and(|act| act.button.is_some() && act.aim.is_some());
    let has_jumped = now.velocity.y > 0.0 && across(now.velocity).length() > LEAST_PUSH;
    is_guess && since_act == 1 && (!has_jumped || now.air_jumped)
}
