//! Formatters and linters.

use std::process::Command;

use anyhow::Result;

use crate::setup::python::Package;
use crate::{files, process};

const GDTOOLKIT: &str = "gdtoolkit==4.5.0";

/// Every script, relative to the sample project.
pub fn scripts() -> Result<Vec<String>> {
    let mut names = files::list(&files::sample_project())?;
    names.retain(|name| name.ends_with(".gd") && !name.starts_with(".godot/"));
    Ok(names)
}

fn gdtoolkit(module: &str) -> Result<Command> {
    let mut command = Package::install(&[GDTOOLKIT])?.module(module);
    command
        .current_dir(files::sample_project())
        .args(scripts()?);
    Ok(command)
}

pub fn gdformat() -> Result<Command> {
    gdtoolkit("gdtoolkit.formatter")
}

pub fn gdlint() -> Result<Command> {
    gdtoolkit("gdtoolkit.linter")
}

/// Formats both workspaces: the fuzz targets have one of their own.
pub fn rustfmt(options: &[&str]) -> Result<String> {
    let run = |manifest| {
        let mut command = process::cargo();
        process::output(
            command
                .args(["fmt", "--all", "--manifest-path", manifest])
                .args(options),
        )
    };
    ["Cargo.toml", "rust/fuzz/Cargo.toml"]
        .into_iter()
        .map(run)
        .collect()
}

/// `cargo xtask fmt`.
pub fn format() -> Result<()> {
    rustfmt(&[])?;
    process::run(&mut gdformat()?)
}
