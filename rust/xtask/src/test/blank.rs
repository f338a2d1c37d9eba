//! A user's folder, outside the checkout, in which the zip was unpacked into a new project.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use tempfile::TempDir;
use zip::ZipArchive;

use super::system::System;
use crate::{files, project};

pub struct Blank(TempDir);

impl Blank {
    pub fn with(zip: &Path) -> Result<Self> {
        let blank = Self::empty()?;
        ZipArchive::new(File::open(zip)?)?.extract(blank.project())?;
        Ok(blank)
    }

    pub fn empty() -> Result<Self> {
        let blank = Self(tempfile::Builder::new().prefix("Zoë's games ").tempdir()?);
        files::write(&blank.project().join("project.godot"), "config_version=5\n")?;
        project::set(
            &blank.project(),
            &[("application/config/name", "\"Lightfoot\"")],
        )?;
        Ok(blank)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn project(&self) -> PathBuf {
        self.path("jeu d'été")
    }

    pub fn headless(&self, system: System, arguments: &[&str]) -> Result<Command> {
        let mut command = system.on(&self.project(), &self.path("home"))?;
        command.arg("--headless").args(arguments);
        Ok(command)
    }
}
