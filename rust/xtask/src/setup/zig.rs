//! Zig, which compiles and links C for other systems, and brings their C libraries' interfaces.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use super::python::Package;
use crate::process;

const PACKAGES: [&str; 2] = ["cargo-zigbuild==0.24.1", "ziglang==0.15.2"];

pub struct Zig(PathBuf);

impl Zig {
    pub fn install() -> Result<Self> {
        Ok(Self(Package::install(&PACKAGES)?.folder))
    }

    pub fn command(&self, tool: &str) -> Command {
        let mut command = Command::new(self.program());
        command.arg(tool);
        command
    }

    /// Cargo, with Zig as its linker.
    pub fn cargo(&self) -> Command {
        let mut command = process::in_checkout(self.0.join("bin/cargo-zigbuild"));
        command.env("CARGO_ZIGBUILD_ZIG_PATH", self.program());
        command
    }

    /// A file among the sources that Zig brings.
    pub fn source(&self, name: &str) -> PathBuf {
        self.0.join("ziglang/lib").join(name)
    }

    fn program(&self) -> PathBuf {
        self.0.join(format!("ziglang/zig{EXE_SUFFIX}"))
    }
}
