//! The notices that the licences of the code in the library ask for.

use anyhow::{Context, Result};

use crate::platform::Platform;
use crate::setup::cargo;
use crate::setup::zig::Zig;
use crate::{files, process};

const CARGO_ABOUT_VERSION: &str = "0.9.3";

pub fn text(platforms: &[Platform]) -> Result<String> {
    let targets: Vec<&str> = (platforms.iter().flat_map(|it| it.targets()).copied()).collect();
    let mut text = of_crates(&targets).context("cannot write the third-party notices")?;
    // Zig links in this start-up code, of which Cargo knows nothing.
    if targets.iter().any(|it| it.ends_with("windows-gnu")) {
        text += &format!("{}\n\n", "=".repeat(100));
        text += "The mingw-w64 runtime, in lightfoot.dll: https://www.mingw-w64.org\n\n";
        text += &files::read(&Zig::install()?.source("libc/mingw/COPYING"))?;
    }
    Ok(text)
}

fn of_crates(targets: &[&str]) -> Result<String> {
    let folder = files::scratch()?;
    let notices = folder.path().join("notices.txt");
    // Offline, it reads only the crates' own files, and so gives the same text each time.
    process::output(process::cargo().arg("fetch"))?;
    let program = cargo::install("cargo-about", CARGO_ABOUT_VERSION, &["--features=cli"])?;
    let mut command = process::in_checkout(program);
    command
        .args(["generate", "--offline", "--fail"])
        .args(["--manifest-path", "rust/godot/Cargo.toml"])
        .args(["--config", "rust/xtask/notices/about.toml"])
        .args(targets.iter().flat_map(|target| ["--target", target]))
        .arg("--output-file")
        .arg(&notices);
    process::output(command.arg("rust/xtask/notices/notices.hbs"))?;
    files::read(&notices)
}
