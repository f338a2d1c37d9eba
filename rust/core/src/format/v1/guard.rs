//! The snapshot of a guard. Nodes go by their paths from it, and one that had gone by an empty one.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Guard {
    pub meters: Vec<Meter>,
    /// Noises that wait for the guard's next tick.
    pub pending: Vec<Noise>,
    pub alert_level: AlertLevel,
    pub interest: [f32; 3],
    pub search_left: f64,
    pub suspicion_left: f64,
    pub footstep_wait: f64,
    pub awareness: f64,
    pub last_seen_position: [f32; 3],
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Meter {
    pub target: String,
    pub level: f64,
    pub seen: bool,
    pub spotted: bool,
    pub last_seen: [f32; 3],
    /// For how many ticks in a row the ray budget passed the target over.
    pub skipped_ticks: u32,
    /// Seconds skipped since the target was last seen.
    pub unconfirmed: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Noise {
    pub location: [f32; 3],
    pub radius: f64,
    pub source: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum AlertLevel {
    Calm,
    Suspicious,
    Spotted,
    Searching,
}
