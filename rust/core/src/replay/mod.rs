//! A recorded run of one mover: where it began, then each tick's input and where that took it.

mod bookmarks;
mod changes;
mod landmarks;
mod playback;
mod recording;
mod track;

pub use changes::Turn;
pub use landmarks::{Landmark, landmarks};
pub use playback::{Divergence, Playback};
pub use recording::Replay;
pub use track::{Frame, MAX_TICKS, Track, TrackWriter, Unrecordable};
