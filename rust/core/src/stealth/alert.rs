//! How alarmed a guard is, and for how much longer.

use glam::Vec3;

use crate::time::count_down;

/// Seconds that suspicion outlasts its cause, so that a meter at the threshold does not flicker.
const SUSPICION_HOLD: f64 = 0.1;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum AlertLevel {
    #[default]
    Calm = 0,
    Suspicious = 1,
    Spotted = 2,
    Searching = 3,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Alert {
    pub level: AlertLevel,
    pub interest: Vec3,
    pub search_left: f64,
    pub suspicion_left: f64,
}

impl Alert {
    #[inline]
    pub fn pass_time(&mut self, delta: f64) {
        self.search_left = count_down(self.search_left, delta);
        self.suspicion_left = count_down(self.suspicion_left, delta);
    }

    /// Stays suspicious for at least `seconds`, and never for less than the hold.
    #[inline]
    pub fn suspect(&mut self, seconds: f64) {
        self.suspicion_left = self.suspicion_left.max(seconds).max(SUSPICION_HOLD);
    }

    pub fn search(&mut self, location: Vec3, seconds: f64) {
        self.interest = location;
        self.search_left = seconds;
    }

    /// Brings the level up to date, and returns it if that changed it.
    #[inline]
    pub fn settle(&mut self, spotted: bool) -> Option<AlertLevel> {
        let level = if spotted {
            self.search_left = 0.0;
            self.suspicion_left = 0.0;
            AlertLevel::Spotted
        } else if self.search_left > 0.0 {
            AlertLevel::Searching
        } else if self.suspicion_left > 0.0 {
            AlertLevel::Suspicious
        } else {
            AlertLevel::Calm
        };
        (std::mem::replace(&mut self.level, level) != level).then_some(level)
    }
}
