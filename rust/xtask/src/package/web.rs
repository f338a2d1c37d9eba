//! The web's libraries: side modules, which Godot's page links with itself as it loads.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::platform::Platform;
use crate::setup::rustup;
use crate::{files, process};

/// The one that `Cargo.toml` has for the web.
const PROFILE: &str = "web";

/// For every crate, the standard library's too.
const CODE: [&str; 3] = [
    "-Crelocation-model=pic",
    // All extensions share one namespace, so two that are written in Rust would mix their symbols.
    "-Zdefault-visibility=hidden",
    // The template brings the C library.
    "-Zlink-native-libraries=no",
];
const THREADS: [&str; 2] = [
    "-Ctarget-feature=+atomics,+bulk-memory,+mutable-globals",
    "-Clink-arg=-pthread",
];
const LINKING: [&str; 3] = [
    "-Clink-arg=-sSIDE_MODULE=2",
    // Higher levels run Binaryen, which has to be as new as Rust's LLVM.
    "-Clink-arg=-O1",
    "-Clink-arg=-Wl,--compress-relocations,--strip-all",
];

pub fn build(platform: Platform) -> Result<PathBuf> {
    process::output(Command::new("emcc").arg("--version"))
        .context("to build for the web, install Emscripten 4.0, and put its emcc on the PATH")?;
    rustup::add_source()?;
    let target = platform.targets()[0];
    let mut flags = CODE.to_vec();
    if platform == Platform::WebThreads {
        flags.extend(THREADS);
    }
    let mut cargo = process::cargo();
    cargo
        // The standard library that Rust ships unwinds, so it is built anew, by unstable options.
        .env("RUSTC_BOOTSTRAP", "1")
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .args(["rustc", "--profile", PROFILE, "--package", "lightfoot"])
        .args(["-Zbuild-std=std,panic_abort", "-Zbuild-std-features="])
        .args(["--target", target, "--target-dir"])
        .arg(files::target());
    process::run(cargo.arg("--").args(LINKING))?;
    // Cargo writes both libraries to one place.
    let built = files::target().join(target).join(PROFILE);
    let kept = files::target().join(platform.library());
    files::copy(&built.join(platform.file_name()), &kept)?;
    Ok(kept)
}
