//! Stored state as bytes, in an envelope that has its kind, its format version and a checksum.

pub use crate::format::{Kind, Payload, Refusal, decode, encode};
