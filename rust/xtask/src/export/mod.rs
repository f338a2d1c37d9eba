//! Exporting a project as a game for this platform.

pub mod web;

use std::env::consts::OS;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::files;
use crate::godot::{self, Godot};
use crate::library::{self, Profile};
use crate::package::portable;
use crate::platform::{self, Platform};
use crate::project::{self, Setting, Stage};

/// Godot's name for the platform, the file to export to, and the program that results.
const HOST: (&str, &str, &str) = if cfg!(windows) {
    ("Windows Desktop", "lightfoot.exe", "lightfoot.exe")
} else if cfg!(target_os = "macos") {
    (
        "macOS",
        "lightfoot.app",
        "lightfoot.app/Contents/MacOS/Lightfoot",
    )
} else {
    ("Linux", "lightfoot", "lightfoot")
};

/// The folder of an exported game.
pub struct Game(pub PathBuf);

impl Game {
    pub fn program(&self) -> PathBuf {
        self.0.join(HOST.2)
    }

    /// Runs it with no window, as fast as the machine can, with `home` for its `user://`.
    pub fn headless(&self, home: &Path) -> Command {
        let mut command = Command::new(self.program());
        godot::isolate(&mut command, home);
        godot::limit_backtraces(&mut command);
        command
            .current_dir(&self.0)
            .args(["--headless", "--fixed-fps", "60"]);
        command
    }
}

/// A release template otherwise holds its output back until it exits.
pub const PRINT_AT_ONCE: Setting = ("application/run/flush_stdout_on_print", "true");

/// The folders of the sample project that its players do not need.
const NOT_THE_GAME: [&str; 3] = ["tests", "bench", "examples"];

/// `cargo xtask export`.
pub fn run() -> Result<()> {
    let godot = Godot::find()?;
    let stage = game_stage(&portable::build(Platform::host()?)?, &[])?;
    let game = export(
        &godot,
        &stage.project(),
        Profile::Release,
        &files::target().join("export"),
    )?;
    println!("Exported {}", game.program().display());
    Ok(())
}

/// The sample as it is shipped: the game alone.
pub fn game_stage(library: &Path, settings: &[Setting]) -> Result<Stage> {
    stage_with(library, settings, &NOT_THE_GAME)
}

/// A copy of the sample with another library, and without some of its folders.
pub fn stage_with(library: &Path, settings: &[Setting], without: &[&str]) -> Result<Stage> {
    let stage = Stage::new(settings)?;
    // The editor's cache would name what is removed.
    for folder in without.iter().chain(&[".godot"]) {
        files::remove(&stage.project().join(folder))?;
    }
    library::install(library, &stage.project())?;
    Ok(stage)
}

/// Exports a throwaway project, whose presets it replaces, into an emptied folder.
pub fn export(godot: &Godot, project: &Path, template: Profile, to: &Path) -> Result<Game> {
    if OS == "macos" {
        // Godot exports for Apple silicon only with this texture format.
        project::set(
            project,
            &[(
                "rendering/textures/vram_compression/import_etc2_astc",
                "true",
            )],
        )?;
    }
    let architecture = if OS == "macos" {
        "universal"
    } else {
        platform::host_architecture()
    };
    let preset = Preset {
        platform: HOST.0,
        template,
        template_file: godot.template(template)?,
        options: format!(
            r#"binary_format/architecture="{architecture}"
application/bundle_identifier="org.example.lightfoot"
application/modify_resources=false
debug/export_console_wrapper=0
"#
        ),
        file_name: HOST.1,
    };
    preset.export(godot, project, to)?;
    Ok(Game(to.to_owned()))
}

struct Preset {
    /// As Godot names it.
    platform: &'static str,
    template: Profile,
    template_file: PathBuf,
    /// The lines of those that differ from Godot's defaults.
    options: String,
    file_name: &'static str,
}

impl Preset {
    fn export(&self, godot: &Godot, project: &Path, to: &Path) -> Result<()> {
        let (platform, template, options) = (self.platform, self.template.name(), &self.options);
        // Godot reads a JSON string's escapes.
        let path = serde_json::to_string(&self.template_file.to_string_lossy())?;
        let text = format!(
            r#"[preset.0]
name="Game"
platform="{platform}"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""

[preset.0.options]
custom_template/{template}={path}
{options}"#
        );
        files::write(&project.join("export_presets.cfg"), text)?;
        files::make_empty(to)?;
        let mut arguments = vec![format!("--export-{template}").into(), "Game".into()];
        arguments.push(to.join(self.file_name).into_os_string());
        project::run_editor(godot, project, &arguments).context("the export failed")?;
        Ok(())
    }
}
