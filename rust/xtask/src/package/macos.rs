//! Linking for macOS without Xcode. Zig's own linker signs for Apple silicon only, so this uses
//! Rust's, with Zig's description of the system library.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use fat_macho::FatWriter;

use crate::files;
use crate::platform::Platform;
use crate::process::with_path;
use crate::setup::cache::Cache;
use crate::setup::zig::Zig;

/// The names under which Rust asks for the one system library. It uses nothing of iconv.
const SYSTEM_LIBRARIES: [&str; 4] = ["System", "c", "m", "iconv"];

pub fn linked(mut rustc: Command) -> Result<Command> {
    let zig = Zig::install()?;
    let stubs = Cache::of_user()?.entry("macos-libraries", |folder| {
        SYSTEM_LIBRARIES.iter().try_for_each(|name| {
            let stub = folder.join(format!("lib{name}.tbd"));
            files::copy(&zig.source("libc/darwin/libSystem.tbd"), &stub)
        })
    })?;
    // The default install name is the path of this build.
    let install_name = format!("-install_name @rpath/{}", Platform::Macos.file_name());
    // Not through `SDKROOT`: on a Mac, build scripts and macros would be linked with that too.
    rustc
        .arg(with_path("-Lnative=", &stubs))
        .args(["-Clinker=rust-lld", "-Clink-arg=-adhoc_codesign"])
        .arg(format!("-Clink-args={install_name}"));
    Ok(rustc)
}

/// Puts the libraries of both processors into one file. Each keeps its signature.
pub fn join(parts: &[PathBuf]) -> Result<PathBuf> {
    let parts: Result<Vec<_>> = parts.iter().map(|part| files::read_bytes(part)).collect();
    let folder = files::target().join("universal");
    let joined = folder.join(Platform::Macos.file_name());
    files::write(&joined, universal(parts?)?)?;
    Ok(joined)
}

pub fn universal(parts: impl IntoIterator<Item = Vec<u8>>) -> Result<Vec<u8>> {
    let (mut writer, mut bytes) = (FatWriter::new(), Vec::new());
    parts.into_iter().try_for_each(|part| writer.add(part))?;
    writer.write_to(&mut bytes)?;
    Ok(bytes)
}
