//! A Godot for Windows, compiled from Debian's source packages, for machines that cannot reach the
//! official builds.
//!
//! It is a debug export template with only what the engine tests use. That also makes it the
//! trimmed template in which the library has to load.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;

use anyhow::{Context, Result};

use super::debian;
use crate::setup::apt;
use crate::setup::cache::Cache;
use crate::{files, process};

pub const ENTRY: &str = "godot-debian-windows";
const TOOLS: [&str; 2] = ["scons", "x86_64-w64-mingw32-g++-posix"];

/// Debian takes these libraries out of Godot's source. Each row has a source package, the suite
/// whose version of it Godot compiles with, the folder to take from it, and where that belongs.
const SOURCES: [(&str, &str, &str, &str); 6] = [
    ("godot", debian::SUITE, "", ""),
    ("libpng1.6", "trixie", "", "thirdparty/libpng"),
    ("libzstd", "trixie", "lib", "thirdparty/zstd"),
    ("mbedtls", "trixie", "", "thirdparty/mbedtls"),
    (
        "recastnavigation",
        debian::SUITE,
        "",
        "thirdparty/recastnavigation",
    ),
    ("zlib", "trixie", "", "thirdparty/zlib"),
];
/// The parts of Mbed TLS behind Godot's hashes, ciphers and random bytes.
const CRYPTOGRAPHY: &str = "AES_C BASE64_C CIPHER_MODE_CBC CIPHER_MODE_CFB CTR_DRBG_C ENTROPY_C \
    MD_C MD5_C NO_DEFAULT_ENTROPY_SOURCES PLATFORM_C SHA1_C SHA256_C";

const TARGET: &str = "platform=windows arch=x86_64 target=template_debug use_mingw=yes \
    windows_subsystem=console disable_path_overrides=no";
const QUICKLY: &str = "optimize=debug debug_symbols=no lto=none scu_build=yes warnings=no";
const LEFT_OUT: &str = "modules_enabled_by_default=no disable_advanced_gui=yes \
    disable_navigation_2d=yes disable_physics_2d=yes disable_xr=yes accesskit=no brotli=no \
    builtin_certs=no d3d12=no opengl3=no sdl=no vulkan=no";
const MODULES: &str =
    "csg gdscript godot_physics_3d gridmap jolt_physics multiplayer navigation_3d text_server_fb";

pub fn program(cache: &Cache) -> Result<PathBuf> {
    let folder = cache.entry(ENTRY, |folder| {
        for tool in TOOLS {
            process::output(Command::new(tool).arg("--version")).context(
                "to compile Godot for Windows, install scons and g++-mingw-w64-x86-64-posix",
            )?;
        }
        // An entry of its own outlives an interrupted build, which then resumes.
        let source = cache.entry("godot-windows-source", fetch_source)?;
        files::copy(&compile(&source)?, &folder.join("godot.exe"))?;
        files::remove(&source)
    })?;
    Ok(folder.join("godot.exe"))
}

fn fetch_source(root: &Path) -> Result<()> {
    for (package, suite, part, place) in SOURCES {
        let scratch = files::scratch_in(root)?;
        apt::unpack_source(suite, package, scratch.path())?;
        let from = scratch.path().join(part);
        for name in files::list(&from)? {
            files::link(&from.join(&name), &root.join(place).join(&name))?;
        }
    }
    configure_libraries(&root.join("thirdparty"))
}

/// Stands in for the files that Godot keeps among those libraries' own.
fn configure_libraries(libraries: &Path) -> Result<()> {
    files::copy(
        &libraries.join("libpng/scripts/pnglibconf.h.prebuilt"),
        &libraries.join("libpng/pnglibconf.h"),
    )?;
    let switches: String = (CRYPTOGRAPHY.split_whitespace())
        .flat_map(|name| ["#define MBEDTLS_", name, "\n"])
        .collect();
    let platform = "#include \"platform.c\"\n#include \"platform_util.c\"\n";
    [
        ("mbedtls/include/godot_core_mbedtls_config.h", &*switches),
        ("mbedtls/library/godot_core_mbedtls_platform.c", platform),
        ("certs/ca-bundle.crt", ""),
    ]
    .into_iter()
    .try_for_each(|(name, text)| files::write(&libraries.join(name), text))
}

fn compile(source: &Path) -> Result<PathBuf> {
    eprintln!("Compiling Godot for Windows, once. It takes about 40 minutes on two cores.");
    let jobs = thread::available_parallelism().map_or(1, NonZero::get);
    let options = [TARGET, QUICKLY, LEFT_OUT].into_iter();
    let modules = MODULES.split(' ');
    process::run(
        Command::new("scons")
            .current_dir(source)
            .arg(format!("--jobs={jobs}"))
            .args(options.flat_map(str::split_whitespace))
            .args(modules.map(|name| format!("module_{name}_enabled=yes"))),
    )?;
    Ok(source.join("bin/godot.windows.template_debug.x86_64.exe"))
}
