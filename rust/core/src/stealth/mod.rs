//! What a guard sees and hears, and what it makes of it.
//!
//! Each tick, [`Grid`] and [`Cone`] find the targets worth a ray, [`share_rays`] picks those that
//! get one, [`look`] judges them, and [`Mind::advance`] turns the verdicts into [`Event`]s.

mod alert;
mod budget;
mod event;
mod evidence;
mod exposure;
mod grid;
mod hearing;
mod listen;
mod meter;
mod mind;
mod patrol;
mod perception;
mod sight;
mod stored;
mod tuning;

pub use alert::AlertLevel;
pub use budget::{RayRequest, share_rays};
pub use event::Event;
pub use grid::Grid;
pub use hearing::{Noise, noise_radius};
pub use meter::Glance;
pub use mind::Mind;
pub use perception::Perception;
pub use sight::{
    Beam, Cone, Eye, Lamp, Sight, SightTarget, Surroundings, Verdict, light_level, look,
};
pub use tuning::{ConeAngle, Stretch, Tuning, VerticalAngle};

/// What the nodes for sound, cover, evidence and cones, and the floor map, need. It may change in any release.
#[doc(hidden)]
pub mod bridge {
    pub use super::evidence::{Evidence, Finders};
    pub use super::exposure::Exposure;
    pub use super::hearing::{Acoustics, Soundscape, Stride, WALL_GAP, Wall, Way};
    pub use super::patrol::{Corner, Gait, Stance, stances};
    pub use super::sight::{Cover, FloorView, Obstacles, Patch};
    pub use super::tuning::Segments;
}
