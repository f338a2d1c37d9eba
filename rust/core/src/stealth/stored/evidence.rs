//! The snapshot of a piece of evidence.

use crate::format::{self, Payload, Refusal, Version, v2};
use crate::stealth::evidence::Finders;

/// An empty path stands for a guard that had already gone.
impl Payload for Finders<String> {
    fn write(&self, bytes: Vec<u8>) -> Vec<u8> {
        let finders = self.0.clone();
        format::append(&v2::Evidence { finders }, bytes)
    }

    fn read(_version: Version, payload: &[u8]) -> Result<Self, Refusal> {
        format::parse(payload).map(|stored: v2::Evidence| Self(stored.finders))
    }

    fn validate(&self) -> Result<(), Refusal> {
        Ok(())
    }
}
