//! A whole replay, and its stored form.

use super::changes::Changes;
use super::track::Track;
use crate::format::{self, Kind, Payload, Refusal, Version, require, v1, v2};
use crate::movement::bridge::SavedMover;

#[derive(Debug, Clone, PartialEq)]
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
        format::encode(Kind::LightfootReplay, self)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Refusal> {
        format::decode(Kind::LightfootReplay, bytes)
    }

    /// The class of the mover that was recorded.
    pub fn mover_class(&self) -> Result<Kind, Refusal> {
        self.start().map(|(kind, _)| kind)
    }

    /// What each ability that has input is called now.
    pub(super) fn ability_names(&self) -> Vec<String> {
        let at_start = self.start().map(|it| it.1.abilities).unwrap_or_default();
        let stored = at_start.iter().map(|ability| &ability.name);
        let stored = stored.chain(&self.track.changes.abilities);
        format::ability_names(stored.map(String::as_str)).split_off(at_start.len())
    }

    fn start(&self) -> Result<(Kind, SavedMover), Refusal> {
        let open = |kind| Ok((kind, format::decode(kind, &self.snapshot)?));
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
    fn write(&self, bytes: Vec<u8>) -> Vec<u8> {
        format::append(&v2::Replay::from(self.clone()), bytes)
    }

    fn read(version: Version, payload: &[u8]) -> Result<Self, Refusal> {
        match version {
            Version::V1 => format::parse::<v1::Replay>(payload).map(Self::from),
            Version::V2 => format::parse::<v2::Replay>(payload).map(Self::from),
        }
    }

    fn validate(&self) -> Result<(), Refusal> {
        require((1..=i32::MAX as u32).contains(&self.tick_rate), "tick rate")?;
        require(self.start_tick <= i64::MAX as u64, "start tick")?;
        self.mover_class()?;
        self.track.validate()
    }
}

impl From<v1::Replay> for Replay {
    fn from(stored: v1::Replay) -> Self {
        Self {
            tick_rate: stored.tick_rate,
            start_tick: stored.start_tick,
            snapshot: stored.snapshot,
            track: Track {
                ticks: stored.tick_count,
                packed: stored.packed_ticks,
                changes: Changes::default(),
            },
        }
    }
}

impl From<v2::Replay> for Replay {
    fn from(stored: v2::Replay) -> Self {
        let mut replay = Self::from(stored.base);
        replay.track.changes = Changes {
            abilities: stored.abilities,
            packed: stored.packed_changes,
        };
        replay
    }
}

impl From<Replay> for v2::Replay {
    fn from(replay: Replay) -> Self {
        Self {
            abilities: replay.track.changes.abilities,
            packed_changes: replay.track.changes.packed,
            base: v1::Replay {
                tick_rate: replay.tick_rate,
                start_tick: replay.start_tick,
                snapshot: replay.snapshot,
                tick_count: replay.track.ticks,
                packed_ticks: replay.track.packed,
            },
        }
    }
}
