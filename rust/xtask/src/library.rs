//! Building the native library and putting it where the `.gdextension` file looks.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::{files, process};

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Debug,
    Release,
}

impl Profile {
    pub fn release_if(release: bool) -> Self {
        if release { Self::Release } else { Self::Debug }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Debug => "debug",
            Self::Release => "release",
        }
    }
}

/// This machine's processor, as Godot names it.
pub fn host_architecture() -> &'static str {
    if ARCH == "aarch64" { "arm64" } else { ARCH }
}

/// This machine's library, relative to the addon's folder.
fn host_path() -> String {
    let platform = if OS == "macos" {
        OS.to_owned()
    } else {
        format!("{OS}-{}", host_architecture())
    };
    format!("bin/{platform}/{DLL_PREFIX}lightfoot{DLL_SUFFIX}")
}

fn build(profile: Profile) -> Result<PathBuf> {
    let mut cargo = process::cargo();
    cargo
        .args(["build", "--package", "lightfoot", "--target-dir"])
        .arg(files::target());
    if profile == Profile::Release {
        cargo.arg("--release");
    }
    process::run(&mut cargo)?;
    Ok(files::target()
        .join(profile.name())
        .join(format!("{DLL_PREFIX}lightfoot{DLL_SUFFIX}")))
}

/// Builds the library for this machine and installs it in a project's addon folder.
pub fn build_into(project: &Path, profile: Profile) -> Result<()> {
    install(
        &build(profile)?,
        &project.join(files::ADDON).join(host_path()),
    )
}

/// Installs by rename, because overwriting a library crashes an editor that has it loaded.
fn install(built: &Path, installed: &Path) -> Result<()> {
    if fs::read(installed).is_ok_and(|old| fs::read(built).is_ok_and(|new| new == old)) {
        return Ok(());
    }
    let partial = installed.with_extension(format!("{}.partial", std::process::id()));
    files::copy(built, &partial)?;
    fs::rename(&partial, installed).with_context(|| {
        format!(
            "cannot replace {}: close any game that uses it",
            installed.display()
        )
    })
}
