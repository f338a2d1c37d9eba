//! Somewhere for Godot to draw.

use std::env;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::process::Running;

/// Whether a window can be opened.
pub fn exists() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// Keeps a virtual display alive, if one was needed.
pub struct Screen {
    _server: Option<Running>,
}

/// Makes `godot` render with no sound: on a virtual display if Xvfb is there, else on the real one.
pub fn render_unattended(godot: &mut Command) -> Result<Screen> {
    godot.args(["--rendering-driver", "opengl3", "--audio-driver", "Dummy"]);
    let mut xvfb = Command::new("Xvfb");
    xvfb.args([
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1280x720x24",
    ]);
    xvfb.stdout(Stdio::piped()).stderr(Stdio::null());
    let started = cfg!(target_os = "linux").then(|| Running::start(&mut xvfb));
    let Some(Ok(mut server)) = started else {
        ensure!(
            exists(),
            "rendering needs a display, and there is none: install Xvfb (the package `xvfb`)"
        );
        return Ok(Screen { _server: None });
    };
    let mut number = String::new();
    BufReader::new(server.0.stdout.as_mut().context("Xvfb has no output")?)
        .read_line(&mut number)?;
    ensure!(
        !number.trim().is_empty(),
        "Xvfb could not open a virtual display"
    );
    godot
        .env("DISPLAY", format!(":{}", number.trim()))
        .env_remove("WAYLAND_DISPLAY");
    Ok(Screen {
        _server: Some(server),
    })
}
