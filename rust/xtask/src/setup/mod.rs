//! Fetching what a machine lacks, once, into a cache that needs no root and touches nothing else.

pub mod apt;
pub mod cache;
pub mod download;
pub mod python;
