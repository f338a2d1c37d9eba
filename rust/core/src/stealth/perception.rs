//! What a guard's mind asks of its senses.

use glam::Vec3;

use super::{Glance, Noise};
use crate::bounded::Seconds;

/// What reached a guard in one tick.
pub trait Perception<K> {
    fn ear(&self) -> Vec3;

    /// A target that is left out is unseen.
    fn glances(&self) -> &[(K, Glance)];

    /// False once a target has left the game.
    fn is_present(&self, target: &K) -> bool;

    /// The sound of everyone who is walking now.
    fn footsteps(&self) -> &[Noise<K>];

    fn is_behind_wall(&self, noise: &Noise<K>) -> bool;

    /// In a world with acoustics, which replace [`Self::is_behind_wall`]: how loud `noise` is at the
    /// ear, from 0 to 1, and for how long it would hold the guard's attention.
    fn loudness(&self, noise: &Noise<K>) -> Option<(f32, Seconds)>;
}
