//! What a guard sees: the shape of its view, and the light and cover in it.

mod cone;
mod cover;
mod floor_view;
mod light;
mod look;
mod spoke;
mod verdict;

pub use cone::{Cone, Eye};
pub use cover::Cover;
pub use floor_view::{FloorView, Patch};
pub use light::{Beam, Lamp, light_level};
pub use look::{Sight, SightTarget, Surroundings, look};
pub use spoke::Obstacles;
pub use verdict::Verdict;
