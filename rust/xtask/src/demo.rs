//! `cargo xtask demo`.

use std::ffi::OsString;
use std::path::{self, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use crate::godot::{Godot, display, log};
use crate::library::{self, Profile};
use crate::{files, process, project};

#[derive(Args)]
pub struct Options {
    /// Open the editor instead
    #[arg(long, conflicts_with_all = ["autoplay", "screenshot"])]
    editor: bool,
    /// Play the level to its goal, print the events and exit
    #[arg(long)]
    autoplay: bool,
    /// Save a picture of the game as a PNG file
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// Use the optimised library, as a game that you play does anyway
    #[arg(long)]
    release: bool,
    /// Play on the unoptimised library, which builds sooner and may miss 60 frames a second
    #[arg(long, conflicts_with = "release")]
    debug: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let has_display = display::exists();
    ensure!(
        has_display || !options.editor,
        "the editor needs a display, and there is none"
    );
    if let Some(file) = &options.screenshot {
        let is_png = file
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
        ensure!(
            is_png,
            "a screenshot is a PNG file: end {} with .png",
            file.display()
        );
    }
    let sample = files::sample_project();
    let godot = Godot::find()?;
    let is_played =
        has_display && !(options.editor || options.autoplay || options.screenshot.is_some());
    let is_optimised = options.release || (is_played && !options.debug);
    library::build_for_sample(Profile::release_if(is_optimised))?;
    let imported = project::import(&godot, &sample);

    let mut command = godot.on(&sample);
    if options.editor {
        // The editor is where a project that does not import gets mended.
        imported.unwrap_or_else(|error| eprintln!("warning: {error:#}"));
        return process::run(command.arg("--editor"));
    }
    imported?;

    let mut autoplay = options.autoplay;
    let mut _screen = None;
    match (has_display, &options.screenshot) {
        (true, None) if !autoplay => return process::run(&mut command),
        (true, _) => {}
        (false, Some(_)) => {
            println!("There is no display, so the picture is taken on a virtual one.");
            _screen = Some(display::render_unattended(&mut command)?);
            command.args(["--fixed-fps", "60"]);
        }
        (false, None) => {
            println!("There is no display, so the level is played by script, headless.");
            command.args(["--headless", "--fixed-fps", "60"]);
            autoplay = true;
        }
    }
    command.arg("--").args(autoplay.then_some("--autoplay"));

    // A real desktop's drivers may log errors that are none of the game's.
    let is_fault = if has_display {
        log::is_fatal
    } else {
        log::is_fault
    };
    let Some(file) = &options.screenshot else {
        return log::run_aloud(command, is_fault);
    };
    // Taken elsewhere first, so that an older file cannot pass for the new picture.
    let scratch = files::scratch()?;
    let taken = scratch.path().join("screenshot.png");
    let mut argument = OsString::from("--screenshot=");
    argument.push(&taken);
    command.arg(argument);
    log::run_aloud(command, is_fault)?;
    ensure!(taken.exists(), "the game ended before it took the picture");
    files::copy(&taken, &path::absolute(file)?)?;
    println!("Saved {}", file.display());
    Ok(())
}
