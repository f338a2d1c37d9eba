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
