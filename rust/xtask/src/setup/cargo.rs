//! Tools from Rust's package registry, built into the cache.

use std::path::PathBuf;

use anyhow::Result;

use super::cache::Cache;
use crate::process;

/// Returns the program of a crate that has the same name. `options` go to `cargo install`.
pub fn install(name: &str, version: &str, options: &[&str]) -> Result<PathBuf> {
    let root = Cache::of_user()?.entry(&format!("{name}-{version}"), |root| {
        eprintln!("Building {name} {version}, once");
        let mut install = process::cargo();
        // Unoptimised, it builds several times sooner, and has little to do.
        install.env("CARGO_PROFILE_DEV_DEBUG", "false");
        install.args(["install", name, "--version", version, "--locked", "--debug"]);
        process::output(install.args(options).arg("--root").arg(root)).map(drop)
    })?;
    Ok(root.join("bin").join(name))
}
