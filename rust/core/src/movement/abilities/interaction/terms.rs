//! What an interactable asks of its user, and gives.

use crate::bounded::{Seconds, bounded};

bounded! {
    /// How far an interactor reaches, in metres.
    Reach: 0.0..=100.0;
    /// The whole width of the side from which a thing can be used, in degrees.
    ApproachAngle: 0.0..=360.0;
}

#[derive(Debug, Clone, PartialEq)]
pub struct Terms {
    pub enabled: bool,
    /// An item, or empty.
    pub needs: String,
    /// An item, or empty.
    pub gives: String,
    pub hold_time: Seconds,
    pub once: bool,
    pub by_touch: bool,
    /// About its +Z.
    pub approach_angle: ApproachAngle,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Used,
    Refused,
}

impl Default for Terms {
    fn default() -> Self {
        Self {
            enabled: true,
            needs: String::new(),
            gives: String::new(),
            hold_time: Seconds::ZERO,
            once: false,
            by_touch: false,
            approach_angle: ApproachAngle(360.0),
        }
    }
}

impl Terms {
    pub fn admits(&self, items: &[String]) -> bool {
        self.needs.is_empty() || items.contains(&self.needs)
    }

    /// An attempt by a user who has these `items`. `None` while it is switched off.
    pub fn answer(&mut self, items: &mut Vec<String>) -> Option<Answer> {
        self.enabled.then(|| {
            if !self.admits(items) {
                return Answer::Refused;
            }
            if !self.gives.is_empty() && !items.contains(&self.gives) {
                items.push(self.gives.clone());
            }
            self.enabled = !self.once;
            Answer::Used
        })
    }
}
