//! Optimised, stripped libraries that run on other people's machines.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::platform::Platform;
use crate::setup::python::Package;
use crate::{files, process};

/// The oldest C library that Godot's own Linux builds run on.
pub const GLIBC: &str = "2.28";
const ZIGBUILD: [&str; 2] = ["cargo-zigbuild==0.24.1", "ziglang==0.15.2"];
/// Slower to link than the release profile, for a smaller file.
const SMALL: [&str; 3] = ["-Cstrip=symbols", "-Clto=fat", "-Ccodegen-units=1"];
/// Android 7, the oldest that Godot exports for.
const ANDROID_LINKER: &str = "aarch64-linux-android24-clang";

pub fn build(platform: Platform) -> Result<PathBuf> {
    let built = platform
        .targets()
        .iter()
        .map(|target| build_target(platform, target));
    let mut parts = built.collect::<Result<Vec<_>>>()?;
    if parts.len() == 1 {
        return Ok(parts.remove(0));
    }
    let universal = files::target().join("universal").join(platform.file_name());
    files::make_empty(&files::target().join("universal"))?;
    process::run(
        Command::new("lipo")
            .arg("-create")
            .args(parts)
            .arg("-output")
            .arg(&universal),
    )?;
    Ok(universal)
}

fn build_target(platform: Platform, target: &str) -> Result<PathBuf> {
    let is_linux = matches!(platform, Platform::LinuxX86_64 | Platform::LinuxArm64);
    let (mut command, full_target) = if is_linux {
        (zigbuild()?, format!("{target}.{GLIBC}"))
    } else {
        (process::cargo(), target.to_owned())
    };
    command.args([
        "rustc",
        "--release",
        "--package",
        "lightfoot",
        "--target",
        &full_target,
    ]);
    command
        .arg("--target-dir")
        .arg(files::target())
        .arg("--")
        .args(SMALL);
    match platform {
        // Otherwise players need the Visual C++ redistributable.
        Platform::WindowsX86_64 => {
            command.env(
                "CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS",
                "-Ctarget-feature=+crt-static",
            );
        }
        // Devices with 16 KB pages load nothing aligned to less.
        Platform::AndroidArm64 => {
            command.env(
                "CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER",
                android_linker()?,
            );
            command.arg("-Clink-arg=-Wl,-z,max-page-size=16384");
        }
        _ => {}
    }
    process::run(&mut command).with_context(|| {
        format!("cannot build for {target}; if Rust lacks it, run `rustup target add {target}`")
    })?;
    Ok(files::target()
        .join(target)
        .join("release")
        .join(platform.file_name()))
}

/// Cargo, linking with Zig, which can link against an older C library than the machine has.
fn zigbuild() -> Result<Command> {
    let tools = Package::install(&ZIGBUILD)?.folder;
    let mut command = process::in_checkout(tools.join("bin/cargo-zigbuild"));
    command.env("CARGO_ZIGBUILD_ZIG_PATH", tools.join("ziglang/zig"));
    Ok(command)
}

fn android_linker() -> Result<PathBuf> {
    let ndk = env::var_os("ANDROID_NDK_HOME").context("set ANDROID_NDK_HOME to the Android NDK")?;
    let (host, ending) = match env::consts::OS {
        "macos" => ("darwin", ""),
        "windows" => ("windows", ".cmd"),
        other => (other, ""),
    };
    let linker = format!("toolchains/llvm/prebuilt/{host}-x86_64/bin/{ANDROID_LINKER}{ending}");
    Ok(PathBuf::from(ndk).join(linker))
}
