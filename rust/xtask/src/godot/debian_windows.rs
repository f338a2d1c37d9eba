//! A Godot for Windows, compiled from Debian's source packages.
//!
//! It has only what the engine tests use. That also makes it the trimmed template in which the
//! library has to load.

use std::path::PathBuf;

use anyhow::Result;

use super::debian_source::Build;
use crate::setup::cache::Cache;

pub const ENTRY: &str = "godot-debian-windows";

pub fn program(cache: &Cache) -> Result<PathBuf> {
    let build = Build {
        entry: ENTRY,
        platform: "windows",
        compiler: "x86_64-w64-mingw32-g++-posix",
        compiler_package: "g++-mingw-w64-x86-64-posix",
        libraries: &[],
        options: "arch=x86_64 use_mingw=yes windows_subsystem=console disable_path_overrides=no \
            brotli=no opengl3=no",
        built: "godot.windows.template_debug.x86_64.exe",
        kept_as: "godot.exe",
    };
    build.run(cache)
}
