//! A mover's snapshot: what it holds, how it is stored, and which values are accepted.

mod abilities;
mod convert;
mod mover;
mod sections;
mod validate;

use crate::format::{self, Payload, Refusal, Version, v1, v2};

pub use abilities::{MAX_ABILITIES, MAX_PIECES, are_ability_names};
pub use mover::SavedMover;
pub use validate::{is_basis, is_sane};

impl Payload for SavedMover {
    fn write(&self, bytes: Vec<u8>) -> Vec<u8> {
        format::append(&v2::Mover::from(self.clone()), bytes)
    }

    fn read(version: Version, payload: &[u8]) -> Result<Self, Refusal> {
        match version {
            Version::V1 => format::parse::<v1::Mover>(payload).map(Self::from),
            Version::V2 => format::parse::<v2::Mover>(payload).map(Self::from),
        }
    }

    fn validate(&self) -> Result<(), Refusal> {
        validate::validate(self)?;
        abilities::validate(&self.abilities)
    }
}
