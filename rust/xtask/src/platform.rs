//! The platforms that a package can hold a library for.

use std::env::consts::{ARCH, OS};
use std::fmt;

use anyhow::{Context, Result};
use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Platform {
    #[value(name = "linux-x86_64")]
    LinuxX86_64,
    LinuxArm64,
    #[value(name = "windows-x86_64")]
    WindowsX86_64,
    Macos,
    AndroidArm64,
    Web,
    WebThreads,
}

impl Platform {
    pub fn host() -> Result<Self> {
        let host = match (OS, ARCH) {
            ("linux", "x86_64") => Some(Self::LinuxX86_64),
            ("linux", "aarch64") => Some(Self::LinuxArm64),
            ("windows", "x86_64") => Some(Self::WindowsX86_64),
            ("macos", _) => Some(Self::Macos),
            _ => None,
        };
        host.with_context(|| format!("lightfoot.gdextension has no library for {OS} on {ARCH}"))
    }

    /// Its library, relative to the addon's folder, as the `.gdextension` file has it.
    pub fn library(self) -> &'static str {
        match self {
            Self::LinuxX86_64 => "bin/linux-x86_64/liblightfoot.so",
            Self::LinuxArm64 => "bin/linux-arm64/liblightfoot.so",
            Self::WindowsX86_64 => "bin/windows-x86_64/lightfoot.dll",
            Self::Macos => "bin/macos/liblightfoot.dylib",
            Self::AndroidArm64 => "bin/android-arm64/liblightfoot.so",
            Self::Web => "bin/web/lightfoot.wasm",
            Self::WebThreads => "bin/web-threads/lightfoot.wasm",
        }
    }

    /// The name that cargo gives the library.
    pub fn file_name(self) -> &'static str {
        self.library().rsplit('/').next().unwrap_or_default()
    }

    /// The Rust targets whose code the library holds.
    pub fn targets(self) -> &'static [&'static str] {
        match self {
            Self::LinuxX86_64 => &["x86_64-unknown-linux-gnu"],
            Self::LinuxArm64 => &["aarch64-unknown-linux-gnu"],
            // Microsoft's linker and libraries are on Windows only.
            Self::WindowsX86_64 if cfg!(windows) => &["x86_64-pc-windows-msvc"],
            Self::WindowsX86_64 => &["x86_64-pc-windows-gnu"],
            Self::Macos => &["x86_64-apple-darwin", "aarch64-apple-darwin"],
            Self::AndroidArm64 => &["aarch64-linux-android"],
            Self::Web | Self::WebThreads => &["wasm32-unknown-emscripten"],
        }
    }
}

/// As the command line spells it.
impl fmt::Display for Platform {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

/// This machine's processor, as Godot names it.
pub fn host_architecture() -> &'static str {
    if ARCH == "aarch64" { "arm64" } else { ARCH }
}
