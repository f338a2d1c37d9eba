//! Reading and writing a built-in's state, and the checks that they share.

use glam::Vec3;
use serde::{Serialize, de::DeserializeOwned};

use crate::bounded::{Bounded, Seconds};
use crate::format::{self, Refusal, require};

/// A state at rest takes no bytes.
pub(super) fn write<T: Serialize + Default + PartialEq>(state: &T) -> Vec<u8> {
    if *state == T::default() {
        return Vec::new();
    }
    format::append(state, Vec::new())
}

pub(super) fn read<T: DeserializeOwned + Default>(bytes: &[u8]) -> Result<T, Refusal> {
    if bytes.is_empty() {
        return Ok(T::default());
    }
    format::parse(bytes)
}

pub(super) fn timer(seconds: f64) -> Result<f64, Refusal> {
    require(Seconds::new(seconds).is_ok(), "ability's timer").map(|()| seconds)
}

pub(super) fn direction(stored: [f32; 3]) -> Result<Vec3, Refusal> {
    let direction = Vec3::from(stored);
    require(direction.is_normalized(), "ability's direction").map(|()| direction)
}

/// A length or a speed.
pub(super) fn measure(value: f32) -> Result<f32, Refusal> {
    require((0.0..1e9).contains(&value), "ability's distance").map(|()| value)
}
