//! Fetching what a machine lacks, once and without root. All but Rust's targets go into a cache.

pub mod apt;
pub mod cache;
pub mod cargo;
pub mod download;
pub mod python;
pub mod rustup;
pub mod zig;
