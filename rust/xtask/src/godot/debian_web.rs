//! Godot's web template with extensions and no threads, compiled from Debian's source packages.

use std::path::PathBuf;

use anyhow::Result;

use super::debian;
use super::debian_source::Build;
use crate::setup::cache::Cache;

pub const ENTRY: &str = "godot-debian-web";

pub fn template(cache: &Cache) -> Result<PathBuf> {
    let build = Build {
        entry: ENTRY,
        platform: "web",
        compiler: "emcc",
        compiler_package: "Emscripten 4.0",
        // This one draws, so it has to read Godot's default font.
        libraries: &[
            ("brotli", debian::SUITE, "c", "thirdparty/brotli"),
            ("freetype", "trixie", "", "thirdparty/freetype"),
        ],
        options: "threads=no dlink_enabled=yes module_freetype_enabled=yes",
        built: "godot.web.template_debug.wasm32.nothreads.dlink.zip",
        kept_as: "template.zip",
    };
    build.run(cache)
}
