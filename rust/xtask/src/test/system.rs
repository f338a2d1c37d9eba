//! Where a test's Godot runs: on this machine, or as a Windows program under Wine.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use sha2::{Digest, Sha256};

use super::Options;
use crate::godot::wine::Wine;
use crate::godot::{self, Godot};
use crate::library;
use crate::package::portable;
use crate::platform::Platform;
use crate::project::{self, Setting, Stage};

/// The tests and examples that cannot run under Wine, by a part of their names, and what each needs.
const NOT_UNDER_WINE: [(&str, &str); 4] = [
    ("editor/", "the editor"),
    ("examples/multiplayer.tscn", "ENet"),
    ("multiplayer/test_session.gd", "ENet"),
    ("stealth/test_memory.gd", "the debug library"),
];

/// What the system under test lacks for a test or an example of this name.
pub fn unmet_need(options: &Options, name: &str) -> Option<&'static str> {
    let listed = NOT_UNDER_WINE.iter().find(|(part, _)| name.contains(part));
    listed.filter(|_| options.is_under_wine()).map(|it| it.1)
}

/// A Godot for Windows, and the library that the zip has for it.
pub struct Windows {
    wine: Wine,
    program: PathBuf,
    library: PathBuf,
}

impl Windows {
    pub fn start() -> Result<Self> {
        Ok(Self {
            wine: Wine::start()?,
            program: godot::for_windows()?,
            library: portable::build(Platform::WindowsX86_64)?,
        })
    }
}

#[derive(Clone, Copy)]
pub enum System<'a> {
    Host(&'a Godot),
    Windows(&'a Windows),
}

impl System<'_> {
    pub fn name(self) -> &'static str {
        match self {
            Self::Host(_) => "this machine",
            Self::Windows(_) => "Windows",
        }
    }

    /// A copy of the sample that has this system's library.
    pub fn stage(self, settings: &[Setting]) -> Result<Stage> {
        let stage = Stage::new(settings)?;
        if let Self::Windows(windows) = self {
            library::install_for(Platform::WindowsX86_64, &windows.library, &stage.project())?;
        }
        Ok(stage)
    }

    /// A command that runs Godot on a throwaway project, with a `user://` for each `home`.
    pub fn on(self, project: &Path, home: &Path) -> Result<Command> {
        match self {
            Self::Host(godot) => Ok(godot.isolated_on(project, home)),
            Self::Windows(windows) => {
                // Wine sets `APPDATA` itself, so each home is a folder within that.
                let digest = Sha256::digest(home.as_os_str().as_encoded_bytes());
                let folder = format!("\"{digest:.16x}\"");
                let settings = [
                    ("application/config/use_custom_user_dir", "true"),
                    ("application/config/custom_user_dir_name", &folder),
                ];
                project::set(project, &settings)?;
                let mut command = windows.wine.command(&windows.program);
                command.arg("--path").arg(Wine::path(project));
                Ok(command)
            }
        }
    }

    /// The argument `--name=path`, with the path as this system spells it.
    pub fn option(self, name: &str, path: &Path) -> OsString {
        OsString::from_iter([format!("--{name}=").into(), self.path(path)])
    }

    pub fn path(self, path: &Path) -> OsString {
        match self {
            Self::Host(_) => path.into(),
            Self::Windows(_) => Wine::path(path),
        }
    }
}
