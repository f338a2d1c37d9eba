//! Rust's standard library for other systems.

use std::path::Path;

use anyhow::{Context, Result};

use crate::process;

pub fn add_target(target: &str) -> Result<()> {
    let question = ["--print", "target-libdir", "--target", target];
    let folder = process::output(process::in_checkout("rustc").args(question))?;
    if Path::new(&folder).is_dir() {
        return Ok(());
    }
    eprintln!("Adding Rust's standard library for {target}");
    process::run(process::in_checkout("rustup").args(["target", "add", target])).with_context(
        || format!("Rust has no standard library for {target}, and rustup could not add it"),
    )
}

/// The standard library's source, for a build that compiles it anew.
pub fn add_source() -> Result<()> {
    let root = process::output(process::in_checkout("rustc").args(["--print", "sysroot"]))?;
    if Path::new(&root)
        .join("lib/rustlib/src/rust/library")
        .is_dir()
    {
        return Ok(());
    }
    eprintln!("Adding the source of Rust's standard library");
    process::run(process::in_checkout("rustup").args(["component", "add", "rust-src"]))
        .context("Rust lacks its standard library's source, and rustup could not add it")
}
