//! What the editor shows of movers.

mod height_note;
mod jump_preview;

pub(super) use height_note::LightfootHeightNotes;
pub(super) use jump_preview::JumpPreview;
