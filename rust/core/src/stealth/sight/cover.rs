//! Places to hide.

use crate::bounded::{Bounded, Factor};

/// Each field is the `LightfootCover` property of the same name.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Cover {
    pub visibility_scale: Factor,
    pub crouch_only: bool,
    pub hides_when_spotted: bool,
    pub blocks_sight: bool,
    pub noise_scale: Factor,
}

impl Default for Cover {
    fn default() -> Self {
        Self {
            visibility_scale: Factor(0.0),
            crouch_only: false,
            hides_when_spotted: false,
            blocks_sight: false,
            noise_scale: Factor(1.0),
        }
    }
}

impl Cover {
    /// A target is inside if its middle is, or the point this many metres above its origin.
    pub const FOOT_HEIGHT: f32 = 0.05;

    /// What it leaves of the fill rate for a target inside. `saw_enter` tells whether the guard has
    /// the target spotted and watched it go in.
    pub fn visibility(&self, is_crouching: bool, saw_enter: impl FnOnce() -> bool) -> f64 {
        let scale = self.visibility_scale.get();
        if self.crouch_only && !is_crouching {
            1.0
        } else if !self.hides_when_spotted && saw_enter() {
            scale.max(1.0)
        } else {
            scale
        }
    }
}
