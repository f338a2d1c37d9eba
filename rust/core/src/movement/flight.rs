//! Free flight in closed form, so that the path is the same at every tick rate.

use super::tuning::{Gravity, GravityScale, JumpTuning, Speed};
use crate::bounded::{Bounded, Delta, Metres, OutOfRange};

impl JumpTuning {
    /// How high a held jump goes.
    pub fn height(&self) -> f64 {
        self.speed.0.powi(2) / (2.0 * self.gravity.0)
    }

    /// Sets the speed that reaches `height` under the present gravity.
    pub fn set_height(&mut self, height: f64) -> Result<(), OutOfRange> {
        let height = Metres::new(height)?;
        self.speed = Speed::new(self.speed_to_reach(height.0))?;
        Ok(())
    }

    /// Takes the arc of a controller that moves at `speed` for a whole tick, and loses a tick of
    /// `gravity` before each later one. Its positions lie on a parabola that starts a little faster.
    pub fn match_stepped_jump(
        &mut self,
        speed: Speed,
        gravity: Gravity,
        tick: Delta,
    ) -> Result<(), OutOfRange> {
        self.speed = Speed::new(speed.0 + gravity.0 * tick.0 / 2.0)?;
        (self.gravity, self.fall_gravity_scale) = (gravity, GravityScale(1.0));
        self.max_fall_speed = Speed(self.max_fall_speed.0.max(self.speed.0));
        Ok(())
    }

    /// Seconds from take-off to landing for a held jump on flat ground.
    pub fn flight_time(&self) -> f64 {
        let (gravity, terminal) = (self.fall_gravity(), self.max_fall_speed.0);
        let free_drop = terminal.powi(2) / (2.0 * gravity);
        let fall_time = if self.height() <= free_drop {
            (2.0 * self.height() / gravity).sqrt()
        } else {
            terminal / gravity + (self.height() - free_drop) / terminal
        };
        self.speed.0 / self.gravity.0 + fall_time
    }

    pub(super) fn speed_to_reach(&self, height: f64) -> f64 {
        (2.0 * self.gravity.0 * height.max(0.0)).sqrt()
    }

    /// The height gained in `time`, and the upward speed after it.
    pub(super) fn fly(&self, rise: f64, time: f64) -> (f64, f64) {
        let to_apex = rise.max(0.0) / self.gravity.0;
        if time < to_apex {
            let slowed = rise - self.gravity.0 * time;
            return ((rise + slowed) / 2.0 * time, slowed);
        }
        let terminal = self.max_fall_speed.0;
        let speed = (-rise).clamp(0.0, terminal);
        let falling = time - to_apex;
        let speeding_up = falling.min((terminal - speed) / self.fall_gravity());
        let end_speed = (speed + self.fall_gravity() * speeding_up).min(terminal);
        let drop = (speed + end_speed) / 2.0 * speeding_up + terminal * (falling - speeding_up);
        (rise.max(0.0) / 2.0 * to_apex - drop, -end_speed)
    }

    /// The downward speed on reaching a point `drop` below where the speed was `rise`.
    pub(super) fn speed_after_drop(&self, rise: f64, drop: f64) -> f64 {
        let from_apex = drop + rise.max(0.0).powi(2) / (2.0 * self.gravity.0);
        let squared = rise.min(0.0).powi(2) + 2.0 * self.fall_gravity() * from_apex.max(0.0);
        squared.sqrt().min(self.max_fall_speed.0)
    }

    fn fall_gravity(&self) -> f64 {
        self.gravity.0 * self.fall_gravity_scale.0
    }
}
