//! Importing a Godot project, and throwaway copies of the sample that have other settings.

use std::ffi::OsStr;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use clap::ValueEnum;
use tempfile::TempDir;

use crate::files;
use crate::godot::{self, Godot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Physics {
    Godot,
    Jolt,
}

impl Physics {
    /// The one that was asked for, or both.
    pub fn chosen(choice: Option<Self>) -> Vec<Self> {
        choice.map_or_else(|| vec![Self::Godot, Self::Jolt], |one| vec![one])
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Godot => "godot",
            Self::Jolt => "jolt",
        }
    }

    pub fn setting(self) -> Setting<'static> {
        let engine = match self {
            Self::Godot => "\"GodotPhysics3D\"",
            Self::Jolt => "\"Jolt Physics\"",
        };
        ("physics/3d/physics_engine", engine)
    }
}

/// A project setting's path, and its value as `project.godot` writes it.
pub type Setting<'a> = (&'a str, &'a str);

/// Changes a project's settings by appending to its file, in which the last value wins.
pub fn set(project: &Path, settings: &[Setting]) -> Result<()> {
    let path = project.join("project.godot");
    let mut text = files::read(&path)?;
    for (name, value) in settings {
        let (section, key) = name
            .split_once('/')
            .context("a setting's path has no section")?;
        text += &format!("\n[{section}]\n{key}={value}\n");
    }
    files::write(&path, text)
}

/// Runs the editor headless, with default editor settings, and returns its clean log.
pub fn run_editor(
    godot: &Godot,
    project: &Path,
    arguments: &[impl AsRef<OsStr>],
) -> Result<String> {
    // Godot aborts at the end of a headless run in which it first discovered an extension.
    let list = project.join(".godot/extension_list.cfg");
    if !list.exists() {
        files::write(
            &list,
            format!("res://{}/{}\n", files::ADDON, files::MANIFEST),
        )?;
    }
    let home = files::scratch()?;
    let mut command = godot.isolated_on(project, home.path());
    command.arg("--headless").args(arguments);
    godot::log::run_clean(command)
}

/// Imports a project's resources, unless nothing that the import reads has changed.
pub fn import(godot: &Godot, project: &Path) -> Result<()> {
    let stamp = project.join(".godot/xtask_import_stamp");
    if files::read(&stamp).ok() == Some(import_inputs(godot, project)?) {
        return Ok(());
    }
    run_editor(godot, project, &["--import"]).context("the project did not import cleanly")?;
    files::write(&stamp, import_inputs(godot, project)?)
}

/// A digest of what an import depends on. Of a script, that is only its path and its global name.
fn import_inputs(godot: &Godot, project: &Path) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    godot.hash(&mut hasher);
    for name in files::list(project)?
        .iter()
        .filter(|name| !name.starts_with(".godot/"))
    {
        name.hash(&mut hasher);
        let path = project.join(name);
        if name.ends_with(".gd") {
            let source = files::read(&path)?;
            source
                .lines()
                .find(|line| line.starts_with("class_name"))
                .hash(&mut hasher);
        } else if !is_library(name) {
            path.metadata()?.modified()?.hash(&mut hasher);
        }
    }
    Ok(format!("{:x}", hasher.finish()))
}

pub fn is_library(name: &str) -> bool {
    name.strip_prefix(files::ADDON)
        .is_some_and(|rest| rest.starts_with("/bin/"))
}

/// A copy of the sample with a `user://` of its own. A run's settings and files go here, so that
/// even an interrupted run leaves nothing in the checkout's project.
pub struct Stage(TempDir);

impl Stage {
    pub fn new(settings: &[Setting]) -> Result<Self> {
        let stage = Self(files::scratch()?);
        let sample = files::sample_project();
        for name in files::list(&sample)? {
            if is_library(&name) {
                files::link(&sample.join(&name), &stage.project().join(&name))?;
            } else if !name.starts_with(".godot/shader_cache/") {
                files::copy(&sample.join(&name), &stage.project().join(&name))?;
            }
        }
        set(&stage.project(), settings)?;
        Ok(stage)
    }

    pub fn remove_autoloads(&self) -> Result<()> {
        let text = files::read(&self.project().join("project.godot"))?;
        let section = text
            .lines()
            .skip_while(|line| *line != "[autoload]")
            .skip(1);
        let names: Vec<String> = section
            .take_while(|line| !line.starts_with('['))
            .filter_map(|line| Some(format!("autoload/{}", line.split_once('=')?.0)))
            .collect();
        let unset: Vec<Setting> = names.iter().map(|name| (name.as_str(), "null")).collect();
        set(&self.project(), &unset)
    }

    pub fn project(&self) -> PathBuf {
        self.0.path().join("project")
    }

    pub fn home(&self) -> PathBuf {
        self.0.path().join("home")
    }

    pub fn command(&self, godot: &Godot) -> Command {
        godot.isolated_on(&self.project(), &self.home())
    }
}
