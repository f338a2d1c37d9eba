//! Compiling a debug export template from Debian's source packages, for machines that cannot reach
//! the official builds.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;

use anyhow::{Context, Result};

use super::debian;
use crate::setup::apt;
use crate::setup::cache::Cache;
use crate::{files, process};

/// A source package, the suite whose version of it Godot compiles with, the folder to take from it,
/// and where that belongs.
type Source = (&'static str, &'static str, &'static str, &'static str);

/// Godot, and the libraries that Debian takes out of its source.
const SOURCES: [Source; 6] = [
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

const QUICKLY: &str = "optimize=debug debug_symbols=no lto=none scu_build=yes warnings=no";
const LEFT_OUT: &str = "modules_enabled_by_default=no disable_advanced_gui=yes \
    disable_navigation_2d=yes disable_physics_2d=yes disable_xr=yes accesskit=no \
    builtin_certs=no d3d12=no sdl=no vulkan=no";
const MODULES: &str =
    "csg gdscript godot_physics_3d gridmap jolt_physics multiplayer navigation_3d text_server_fb";

/// What differs between platforms.
pub struct Build {
    /// The result's name in the cache.
    pub entry: &'static str,
    /// As SCons names it.
    pub platform: &'static str,
    pub compiler: &'static str,
    /// What to install to have that compiler.
    pub compiler_package: &'static str,
    /// Those that it needs beyond the usual ones.
    pub libraries: &'static [Source],
    pub options: &'static str,
    /// The file that SCons writes.
    pub built: &'static str,
    pub kept_as: &'static str,
}

impl Build {
    pub fn run(&self, cache: &Cache) -> Result<PathBuf> {
        let (platform, package) = (self.platform, self.compiler_package);
        let folder = cache.entry(self.entry, |folder| {
            for tool in ["scons", self.compiler] {
                process::output(Command::new(tool).arg("--version")).with_context(|| {
                    format!("to compile Godot's {platform} template, install scons and {package}")
                })?;
            }
            // An entry of its own outlives an interrupted build, which then resumes.
            let source = format!("godot-{platform}-source");
            let source = cache.entry(&source, |root| self.fetch_source(root))?;
            files::copy(&self.compile(&source)?, &folder.join(self.kept_as))?;
            files::remove(&source)
        })?;
        Ok(folder.join(self.kept_as))
    }

    fn fetch_source(&self, root: &Path) -> Result<()> {
        for (package, suite, part, place) in SOURCES.iter().chain(self.libraries) {
            let scratch = files::scratch_in(root)?;
            apt::unpack_source(suite, package, scratch.path())?;
            let from = scratch.path().join(part);
            for name in files::list(&from)? {
                files::link(&from.join(&name), &root.join(place).join(&name))?;
            }
        }
        configure_libraries(&root.join("thirdparty"))
    }

    fn compile(&self, source: &Path) -> Result<PathBuf> {
        let platform = self.platform;
        eprintln!(
            "Compiling Godot's {platform} template, once. It takes about 40 minutes on two cores."
        );
        let jobs = thread::available_parallelism().map_or(1, NonZero::get);
        let options = [self.options, QUICKLY, LEFT_OUT].into_iter();
        let modules = MODULES.split(' ');
        process::run(
            Command::new("scons")
                .current_dir(source)
                .args([format!("--jobs={jobs}"), format!("platform={platform}")])
                .arg("target=template_debug")
                .args(options.flat_map(str::split_whitespace))
                .args(modules.map(|name| format!("module_{name}_enabled=yes"))),
        )?;
        Ok(source.join("bin").join(self.built))
    }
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
