//! Godot from Debian's packages, for machines that cannot reach the official builds.
//!
//! Stable Debian has no Godot 4, so it comes from a newer suite together with that suite's C
//! library, and its programs are pointed at those copies.

use std::env::consts::ARCH;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::setup::apt::{self, Suite};
use crate::setup::cache::Cache;
use crate::{files, process};

pub const ENTRY: &str = "godot-debian";
pub const SUITE: &str = "forky";
const PROGRAMS: [&str; 3] = ["godot", "godot-template-debug", "godot-template-release"];
/// The host's OpenGL drivers cannot be loaded beside another C library.
const SUPPORT: [&str; 4] = ["patchelf", "libgl1", "libglx-mesa0", "libgl1-mesa-dri"];

pub fn editor(cache: &Cache) -> Result<PathBuf> {
    let root = cache.entry(ENTRY, |partial| {
        eprintln!(
            "Fetching Godot from Debian's packages into {}",
            cache.0.display()
        );
        let packages = [&PROGRAMS[..], &SUPPORT].concat();
        apt::unpack(&Suite::Debian(SUITE), &packages, partial)?;
        relink(partial, &cache.path(ENTRY))
    })?;
    Ok(root.join("usr/bin/godot"))
}

fn loader(root: &Path) -> PathBuf {
    let name = if ARCH == "aarch64" {
        "ld-linux-aarch64.so.1"
    } else {
        "ld-linux-x86-64.so.2"
    };
    apt::libraries(root).join(name)
}

/// Makes the programs under `root` work once that folder has been renamed to `home`.
fn relink(root: &Path, home: &Path) -> Result<()> {
    let libraries = apt::libraries(root);
    let patchelf = || {
        let mut command = Command::new(loader(root));
        command
            .arg("--library-path")
            .arg(&libraries)
            .arg(root.join("usr/bin/patchelf"));
        command
    };
    let mut search_path = OsString::from(apt::libraries(home));
    search_path.push(":");
    search_path.push(apt::libraries(home).join("pulseaudio"));
    for program in PROGRAMS {
        // Unlike a RUNPATH, an RPATH also holds for the libraries' own dependencies.
        let mut command = patchelf();
        command.arg("--set-interpreter").arg(loader(home));
        command
            .args(["--force-rpath", "--set-rpath"])
            .arg(&search_path);
        process::run(command.arg(root.join("usr/bin").join(program)))?;
    }
    // These have a RUNPATH, which would outrank that and find the host's older libraries.
    for name in files::list(&libraries)? {
        if name.starts_with("libpulse.so") || name.starts_with("libLLVM.so") {
            process::run(patchelf().arg("--remove-rpath").arg(libraries.join(name)))?;
        }
    }
    Ok(())
}
