//! What a guard sees and hears, and what it makes of it.
//!
//! Each tick, [`Grid`] and [`Cone`] find the targets worth a ray, [`share_rays`] picks those that
//! get one, [`look`] judges them, and [`Mind::advance`] turns the verdicts into [`Event`]s.

mod alert;
mod budget;
mod cone;
mod event;
mod grid;
mod hearing;
mod light;
mod meter;
mod mind;
mod sight;
mod stored;
mod tuning;
mod verdict;

pub use alert::AlertLevel;
pub use budget::{RayRequest, share_rays};
pub use cone::{Cone, Eye};
pub use event::Event;
pub use grid::Grid;
pub use hearing::{Noise, noise_radius};
pub use light::{Beam, Lamp, light_level};
pub use meter::Glance;
pub use mind::{Mind, Perception};
pub use sight::{Sight, SightTarget, Surroundings, look};
pub use tuning::{ConeAngle, Stretch, Tuning, VerticalAngle};
pub use verdict::Verdict;

/// The name that [`SightTarget`] was first released under.
pub type Subject<'a> = SightTarget<'a>;
