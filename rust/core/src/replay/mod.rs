//! A recorded run of one mover: where it began, then each tick's input and where that took it.

mod playback;
mod track;

use serde::{Deserialize, Serialize};

use crate::movement::bridge::SavedMover;
use crate::snapshot::{self, Kind, Payload, Refusal, require};

pub use playback::{Divergence, Playback};
pub use track::{Frame, MAX_TICKS, Track, TrackWriter, Unrecordable};

/// Its fields are the stored format: changing one needs a new format version.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    /// Ticks per second.
    pub tick_rate: u32,
    /// How many steps the mover had made before the recording began.
    pub start_tick: u64,
    /// The mover's snapshot, in its own envelope.
    pub snapshot: Vec<u8>,
    pub track: Track,
}

impl Replay {
    pub fn encode(&self) -> Vec<u8> {
        snapshot::encode(Kind::LightfootReplay, self)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Refusal> {
        snapshot::decode(Kind::LightfootReplay, bytes)
    }

    /// The class of the mover that was recorded.
    pub fn mover_class(&self) -> Result<Kind, Refusal> {
        let open = |kind| snapshot::decode::<SavedMover>(kind, &self.snapshot).map(|_| kind);
        match open(Kind::DoubleJumpCharacter) {
            Err(Refusal::OtherClass { found, .. }) => match found {
                Kind::VariableJumpBody | Kind::ArcJumpMover => open(found),
                _ => Err(Refusal::Damaged(
                    "it does not begin with a mover's snapshot",
                )),
            },
            verdict => verdict,
        }
    }
}

impl Payload for Replay {
    fn validate(&self) -> Result<(), Refusal> {
        require((1..=i32::MAX as u32).contains(&self.tick_rate), "tick rate")?;
        require(self.start_tick <= i64::MAX as u64, "start tick")?;
        self.mover_class()?;
        self.track.validate()
    }
}
