//! Building the native library and putting it where the `.gdextension` file looks.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::platform::Platform;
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

/// Builds the library for this machine.
pub fn build(profile: Profile) -> Result<PathBuf> {
    match profile {
        Profile::Debug => build_with("dev", profile),
        Profile::Release => build_with("release", profile),
    }
}

/// The debug library with light optimisation, which repays its slow build only over many tests.
pub fn build_for_many_tests() -> Result<PathBuf> {
    build_with("test", Profile::Debug)
}

fn build_with(cargo_profile: &str, kind: Profile) -> Result<PathBuf> {
    let mut cargo = process::cargo();
    cargo.args([
        "build",
        "--package",
        "lightfoot",
        "--profile",
        cargo_profile,
    ]);
    process::run(cargo.arg("--target-dir").arg(files::target()))?;
    Ok(files::target()
        .join(kind.name())
        .join(Platform::host()?.file_name()))
}

/// Builds the library and installs it in the sample project.
pub fn build_for_sample(profile: Profile) -> Result<()> {
    install(&build(profile)?, &files::sample_project())
}

pub fn install(built: &Path, project: &Path) -> Result<()> {
    install_for(Platform::host()?, built, project)
}

/// Installs by rename, because overwriting a library crashes an editor that has it loaded.
pub fn install_for(platform: Platform, built: &Path, project: &Path) -> Result<()> {
    let installed = &project.join(files::ADDON).join(platform.library());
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
