//! Finding Godot, running it and reading its log.

pub mod display;
pub mod log;

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

#[derive(Hash)]
pub struct Godot {
    editor: PathBuf,
}

impl Godot {
    pub fn find() -> Result<Self> {
        let editor = env::var_os("GODOT4_BIN").context("set GODOT4_BIN to a Godot 4.5 or newer")?;
        Ok(Self {
            editor: editor.into(),
        })
    }

    /// A command that runs Godot on a project.
    pub fn on(&self, project: &Path) -> Command {
        let mut command = Command::new(&self.editor);
        command.arg("--path").arg(project);
        command
    }
}

/// Keeps a run away from the user's own editor settings and saved games.
pub fn isolate(command: &mut Command, home: &Path) {
    let variables: &[&str] = match env::consts::OS {
        "windows" => &["APPDATA"],
        "macos" => &["HOME"],
        _ => &["XDG_DATA_HOME", "XDG_CONFIG_HOME"],
    };
    command.envs(variables.iter().map(|name| (name, home)));
}
