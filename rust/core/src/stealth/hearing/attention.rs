//! The noise that holds a guard's interest against fainter ones.

use crate::time::{count_down, reached};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Attention {
    pub loudness: f32,
    pub time_left: f64,
}

impl Attention {
    #[inline]
    pub fn pass_time(&mut self, delta: f64) {
        self.time_left = count_down(self.time_left, delta);
    }

    /// Whether a noise of this `loudness` takes it. It then holds it for `seconds`.
    pub fn turns_to(&mut self, loudness: f32, seconds: f64) -> bool {
        let is_taken = self.time_left == 0.0 || reached(loudness.into(), self.loudness.into());
        if is_taken {
            (self.loudness, self.time_left) = (loudness, seconds);
        }
        is_taken
    }
}
