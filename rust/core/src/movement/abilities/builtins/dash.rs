//! A burst over a set distance.

use glam::Vec3;

use super::stored;
use crate::bounded::{Bounded, Metres, Seconds};
use crate::format::{Refusal, v2};
use crate::movement::abilities::ability::{Ability, Status};
use crate::movement::abilities::motion::Motion;
use crate::movement::tuning::JumpCount;
use crate::movement::world::World;
use crate::time::count_down;

#[derive(Debug, Clone)]
pub struct Dash {
    pub distance: Metres,
    pub duration: Seconds,
    pub cooldown: Seconds,
    pub air_dashes: JumpCount,
    /// The direction, and the seconds that are left.
    under_way: Option<(Vec3, f64)>,
    /// Seconds until the next one.
    wait: f64,
    air_dashes_used: u8,
}

impl Default for Dash {
    fn default() -> Self {
        Self {
            distance: Metres(3.0),
            duration: Seconds(0.2),
            cooldown: Seconds(0.5),
            air_dashes: JumpCount(1.0),
            under_way: None,
            wait: 0.0,
            air_dashes_used: 0,
        }
    }
}

impl Ability for Dash {
    fn run(&mut self, status: &mut Status, motion: &mut Motion, _world: &mut dyn World) {
        if motion.grounded() || motion.is_holding() {
            self.air_dashes_used = 0;
        }
        match self.under_way {
            Some((direction, left)) if status.active => self.advance(motion, direction, left),
            Some((direction, _)) => {
                let rise = motion.velocity().project_onto_normalized(motion.up());
                motion.set_velocity(exit_velocity(motion, direction) + rise);
                self.finish();
            }
            // A script's `start()` is as good as a press.
            None if (status.just_pressed || status.active) && self.is_ready(motion) => {
                self.set_out(status, motion);
            }
            None => self.wait = count_down(self.wait, motion.delta()),
        }
        status.set_active(self.under_way.is_some());
    }

    fn save(&self) -> Vec<u8> {
        stored::write(&v2::Dash {
            under_way: (self.under_way).map(|(direction, left)| (direction.into(), left)),
            wait: self.wait,
            air_dashes_used: self.air_dashes_used,
        })
    }

    fn load(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        let saved: v2::Dash = stored::read(bytes)?;
        let check = |(direction, left)| Ok((stored::direction(direction)?, stored::timer(left)?));
        *self = Self {
            under_way: saved.under_way.map(check).transpose()?,
            wait: stored::timer(saved.wait)?,
            air_dashes_used: saved.air_dashes_used,
            ..*self
        };
        Ok(())
    }
}

impl Dash {
    fn is_ready(&self, motion: &Motion) -> bool {
        let has_one = motion.grounded() || self.air_dashes_used < self.air_dashes.get() as u8;
        self.wait == 0.0 && has_one
    }

    fn set_out(&mut self, status: &mut Status, motion: &mut Motion) {
        let level = |it: Vec3| it.reject_from_normalized(motion.up());
        let choices = [status.aim, motion.move_direction(), motion.facing()].map(level);
        let choice = choices.into_iter().find(|it| it.length_squared() > 1e-8);
        let Some(direction) = choice.and_then(Vec3::try_normalize) else {
            return;
        };
        if self.drive(motion, direction, self.length()) {
            self.air_dashes_used += u8::from(!motion.grounded());
            status.start();
        }
    }

    fn advance(&mut self, motion: &mut Motion, direction: Vec3, left: f64) {
        if !self.drive(motion, direction, left) {
            self.finish();
        }
    }

    /// The last step covers only what is left, so that the distance is that at every tick rate.
    fn drive(&mut self, motion: &mut Motion, direction: Vec3, left: f64) -> bool {
        let share = (left / motion.delta()).min(1.0);
        let speed = self.distance.get() / self.length() * share;
        if !motion.drive(direction * speed as f32) {
            return false;
        }
        motion.face(direction);
        let left = count_down(left, motion.delta());
        self.under_way = Some((direction, left));
        if left == 0.0 {
            motion.set_velocity(exit_velocity(motion, direction));
            self.finish();
        }
        true
    }

    /// A dash that takes no time is made in one step.
    fn length(&self) -> f64 {
        self.duration.get().max(1e-3)
    }

    fn finish(&mut self) {
        (self.under_way, self.wait) = (None, self.cooldown.get());
    }
}

/// As much of a walk as goes the dash's way, so that none of the burst stays as momentum.
fn exit_velocity(motion: &Motion, direction: Vec3) -> Vec3 {
    let stick = motion.move_direction();
    let agreement = stick.normalize_or_zero().dot(direction).max(0.0);
    stick * agreement * motion.walk_speed() * motion.plan.speed_scale
}
