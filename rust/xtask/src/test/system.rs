//! Where a test's Godot runs: on this machine, as a Windows program under Wine, or in Chromium.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use sha2::{Digest, Sha256};
use tempfile::TempDir;
use zip::ZipArchive;

use super::Options;
use crate::godot::wine::Wine;
use crate::godot::{self, Godot};
use crate::library::{self, Profile};
use crate::package::portable;
use crate::platform::Platform;
use crate::project::{self, Setting, Stage};
use crate::{browser, files};

/// Tests and examples, by a part of their names, and what each needs.
type Needs = &'static [(&'static str, &'static str)];

const ONLY_ON_THIS_MACHINE: Needs = &[
    ("editor/", "the editor"),
    ("examples/multiplayer.tscn", "ENet"),
    ("multiplayer/test_session.gd", "ENet"),
    ("stealth/test_memory.gd", "the debug library"),
];
/// A test that calls `start_godot` skips itself.
const NOT_ON_THE_WEB: Needs = &[
    ("test_wrong_thread.gd", "threads"),
    ("replay/test_threads.gd", "threads"),
    ("test_in_a_thread_group_it_and_a_model", "threads"),
    ("test_threads_that_save_at_once", "threads"),
    ("harness/test_failures.gd", "another process"),
    ("test_a_script_error_", "another process"),
    (
        "test_the_mover_goes_on_after_a_script_error",
        "another process",
    ),
    ("test_a_running_scene_keeps_its_world", "another process"),
    ("test_a_paused_game_can_search", "another process"),
    // Godot's `set_uid` does nothing in a game that runs from a pack.
    ("test_a_file_keeps_its_id", "a project that is not packed"),
];

/// What the system under test lacks for a test or an example of this name.
pub fn unmet_need(options: &Options, name: &str) -> Option<&'static str> {
    let lists: &[Needs] = match options.other_platform()? {
        Platform::Web => &[ONLY_ON_THIS_MACHINE, NOT_ON_THE_WEB],
        _ => &[ONLY_ON_THIS_MACHINE],
    };
    let mut listed = lists.iter().copied().flatten();
    listed.find(|(part, _)| name.contains(part)).map(|it| it.1)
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

/// Godot's debug template for the web, unpacked, and the library that the zip has for it.
pub struct Web {
    template: TempDir,
    library: PathBuf,
}

impl Web {
    pub fn start(godot: &Godot) -> Result<Self> {
        println!("In {}", browser::version()?);
        let library = portable::build(Platform::Web)?;
        let (zip, template) = (godot.web_template(Profile::Debug)?, files::scratch()?);
        ZipArchive::new(File::open(zip)?)?.extract(template.path())?;
        Ok(Self { template, library })
    }
}

#[derive(Clone, Copy)]
pub enum System<'a> {
    Host(&'a Godot),
    Windows(&'a Windows),
    Web(&'a Web),
}

impl System<'_> {
    pub fn name(self) -> &'static str {
        match self {
            Self::Host(_) => "this machine",
            Self::Windows(_) => "Windows",
            Self::Web(_) => "the web",
        }
    }

    /// A copy of the sample that has this system's library.
    pub fn stage(self, settings: &[Setting]) -> Result<Stage> {
        let stage = Stage::new(settings)?;
        let (platform, built) = match self {
            Self::Host(_) => return Ok(stage),
            Self::Windows(windows) => (Platform::WindowsX86_64, &windows.library),
            Self::Web(web) => (Platform::Web, &web.library),
        };
        library::install_for(platform, built, &stage.project())?;
        Ok(stage)
    }

    /// A command that runs Godot on a throwaway project, with a `user://` for each `home`. On the
    /// web each run has its own.
    pub fn on(self, project: &Path, home: &Path) -> Result<Command> {
        match self {
            Self::Host(godot) => Ok(godot.isolated_on(project, home)),
            Self::Web(web) => browser::headless::command(web.template.path(), project),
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
            Self::Host(_) | Self::Web(_) => path.into(),
            Self::Windows(_) => Wine::path(path),
        }
    }
}
