//! Running Windows programs on Linux, in a Windows installation that is thrown away.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::setup::zig::Zig;
use crate::{files, process};

/// No offer to download .NET or a browser, and no entries in the user's menus. No desktop either,
/// which would hold the log of the first program open until the last had ended.
const DISABLED: &str = "mscoree,mshtml,winemenubuilder.exe,explorer.exe";

/// Rust's standard library takes its random numbers from this file, which Wine 8 lacks.
const RANDOM_LIBRARY: &str = "drive_c/windows/system32/bcryptprimitives.dll";
const RANDOM_SOURCE: &str = "\
unsigned char SystemFunction036(void *bytes, unsigned long count);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) {
    return SystemFunction036(bytes, count);
}
";

pub struct Wine {
    prefix: TempDir,
}

impl Wine {
    pub fn start() -> Result<Self> {
        let version = process::output(Command::new("wine").arg("--version"))
            .context("to run Windows programs here, install Wine 8 or newer")?;
        println!("Under {version}");
        let wine = Self {
            prefix: files::scratch()?,
        };
        // Wine's own services take over the streams of whichever program starts them, and a log
        // would not end until they do. So they start here, and stay until this is dropped.
        let detached = |command: &mut Command| {
            process::run(command.stdout(Stdio::null()).stderr(Stdio::null()))
        };
        detached(wine.tool("wineserver").arg("--persistent"))?;
        detached(wine.tool("wine").args(["wineboot", "--init"]))?;
        wine.add_random_library()?;
        Ok(wine)
    }

    pub fn command(&self, program: &Path) -> Command {
        let mut command = self.tool("wine");
        command.arg(program);
        command
    }

    /// An absolute path, as Windows programs spell it.
    pub fn path(path: &Path) -> OsString {
        OsString::from_iter(["Z:".as_ref(), path.as_os_str()])
    }

    fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command
            .env("WINEPREFIX", self.prefix.path())
            .env("WINEDEBUG", "-all")
            .env("WINEDLLOVERRIDES", format!("{DISABLED}="))
            // Wine reads file names in the locale's encoding.
            .env("LC_ALL", "C.UTF-8")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    fn add_random_library(&self) -> Result<()> {
        let library = self.prefix.path().join(RANDOM_LIBRARY);
        if library.exists() {
            return Ok(());
        }
        let source = self.prefix.path().join("random.c");
        files::write(&source, RANDOM_SOURCE)?;
        let mut compile = Zig::install()?.command("cc");
        compile.args([
            "--target=x86_64-windows-gnu",
            "-O2",
            "-shared",
            "-ladvapi32",
        ]);
        process::output(compile.arg(source).arg("-o").arg(library)).map(drop)
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        // Both fail only if it has already ended.
        let _ = self.tool("wineserver").arg("--kill").status();
        let _ = self.tool("wineserver").arg("--wait").status();
    }
}
