//! What the editor shows of movers, their abilities and the springs that throw them.

mod ability_preview;
mod height_note;
mod jump_preview;
mod plot;
mod spring_preview;
mod takeoff;

pub(super) use ability_preview::mover_drawn_for;
pub(super) use height_note::LightfootHeightNotes;
pub(super) use jump_preview::JumpPreview;
pub(super) use spring_preview::SpringPreview;
