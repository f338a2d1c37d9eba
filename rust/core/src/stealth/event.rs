//! What a guard has to tell.

use glam::Vec3;

use super::AlertLevel;

/// A change in what a guard knows. `K` names a target or the source of a noise.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Event<K> {
    SightGained(K),
    Spotted(K),
    SightLost(K),
    Lost(K),
    NoiseHeard(Vec3, K),
    AlertChanged(AlertLevel),
}
