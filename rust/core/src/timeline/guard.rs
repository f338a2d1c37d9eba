//! A guard at one tick, and the player as guards sense it.

use std::sync::Arc;

use glam::Vec3;

use crate::bounded::Metres;
use crate::geometry::Bounds;
use crate::stealth::{Beam, Cone, Eye, Lamp, SightTarget, Tuning};
use crate::track::{Look, digest};

#[derive(Clone, PartialEq)]
pub struct Guard {
    pub eye: Eye,
    pub is_calm: bool,
    pub senses: Arc<Senses>,
}

#[derive(PartialEq)]
pub struct Senses {
    pub tuning: Tuning,
    pub cone: Cone,
    pub view_mask: u32,
    pub looks_for_player: bool,
    /// The fill rate at even steps from the eye to the end of the view. Empty is 1 throughout.
    pub distance_rates: Vec<f32>,
    pub own_bodies: Vec<usize>,
    /// How far away he can hear the player, at its loudest.
    pub earshot: f32,
    /// The level has acoustics, which the copy does not follow.
    pub hears_round_corners: bool,
}

/// The player, as guards sense it.
#[derive(Clone)]
pub struct Target {
    /// From the mover's position. With none, guards look at the middle of its collider.
    pub sight_points: Vec<Vec3>,
    /// It has no points.
    pub traits: SightTarget<'static>,
    pub footstep_radius: Metres,
    pub landing_radius: Metres,
    pub shadow_mask: u32,
}

impl Target {
    /// For a mover that no guard looks for.
    pub(crate) fn silent() -> Self {
        Self {
            sight_points: Vec::new(),
            traits: SightTarget::plain(&[]),
            footstep_radius: Metres(0.0),
            landing_radius: Metres(0.0),
            shadow_mask: 0,
        }
    }
}

impl Guard {
    pub(crate) fn range(&self) -> Bounds {
        Bounds::at(self.eye.origin()).grown(self.senses.cone.range(false).max(self.senses.earshot))
    }

    /// Whether he is within these metres and radians of `other`.
    pub(crate) fn is_near(&self, other: &Self, (metres, radians): (f32, f32)) -> bool {
        self.eye.origin().distance(other.eye.origin()) < metres
            && self.eye.forward().angle_between(other.eye.forward()) < radians
    }
}

impl Look for Guard {
    fn look(&self) -> u64 {
        let (place, forward) = (self.eye.origin() * 2.0, self.eye.forward() * 3.0);
        digest([place, forward].map(|it| it.round().as_ivec3()))
    }
}

impl Look for Lamp {
    fn look(&self) -> u64 {
        let place = match self.beam {
            Beam::Omni { origin, .. } | Beam::Spot { origin, .. } | Beam::Area { origin, .. } => {
                origin
            }
            Beam::Directional { forward } => forward,
        };
        digest((place.round().as_ivec3(), (self.brightness * 4.0) as i32))
    }
}
