//! `cargo xtask test`.

mod blank;
mod engine;
mod exchange;
mod imports;
mod lint;
mod method_table;
mod needed_classes;
mod plan;
mod rust;
mod shipping;
mod snippets;
mod system;
mod tally;
mod web;

use std::path::PathBuf;
use std::sync::OnceLock;
use std::thread;

use anyhow::{Result, anyhow, ensure};
use clap::{Args, ValueEnum};
use tempfile::TempDir;

use crate::godot::Godot;
use crate::library::{self, Profile};
use crate::package::{notices, portable};
use crate::platform::Platform;
use crate::project::{self, Physics};
use crate::{files, package};
use blank::Blank;
use system::{System, Web, Windows};
pub use tally::Failed;
use tally::Tally;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Formatting, lints, GDScript's types, the manual's snippets and the public surface
    Lint,
    /// The unit and property tests of core and xtask
    Rust,
    /// The GDScript tests, in Godot
    Engine,
    /// The zip in a blank project, and exported games
    Package,
}

#[derive(Args)]
pub struct Options {
    /// Run only the tests whose name contains this, such as `stealth/` or `coyote`
    filter: Option<String>,
    /// Run only this part
    #[arg(long, value_name = "PART")]
    only: Option<Part>,
    /// Test another library: `web` in Chromium, or on Linux `windows-x86_64` under Wine
    #[arg(long)]
    platform: Option<Platform>,
    /// Run engine tests on one physics engine, not on both
    #[arg(long)]
    physics: Option<Physics>,
    /// Test the package as it ships: build the optimised library and the notices for it
    #[arg(long)]
    release: bool,
    /// Run the long form of the soaks
    #[arg(long)]
    long: bool,
    /// Seed the random tests with this
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Leave out the engine tests that need real rendering
    #[arg(long)]
    headless: bool,
    /// Show what passing tests print too
    #[arg(long)]
    verbose: bool,
}

impl Options {
    fn check(&self) -> Result<()> {
        let Some(platform) = self.other_platform() else {
            return Ok(());
        };
        let can_run = match platform {
            Platform::WindowsX86_64 => Platform::host()? == Platform::LinuxX86_64,
            Platform::Web => cfg!(unix),
            _ => false,
        };
        ensure!(
            can_run,
            "this machine cannot run the {platform} library: run `cargo xtask test` on one that \
             can. Only two run on another system: windows-x86_64 under Wine on linux-x86_64, and \
             web in Chromium on Linux or macOS"
        );
        ensure!(
            !matches!(self.only, Some(Part::Lint | Part::Rust)),
            "that part runs only for this machine: leave out --platform"
        );
        Ok(())
    }

    /// The platform under test, unless that is this machine's.
    fn other_platform(&self) -> Option<Platform> {
        self.platform
            .filter(|&it| Some(it) != Platform::host().ok())
    }

    /// Whether this machine's library is to run a whole part's tests.
    fn runs_many_tests(&self) -> bool {
        self.filter.is_none() && self.only != Some(Part::Lint) && self.other_platform().is_none()
    }

    /// Wine has only the library that ships.
    fn builds_package(&self) -> bool {
        self.release || self.other_platform() == Some(Platform::WindowsX86_64)
    }

    /// The user arguments that tell a test script about these options.
    fn for_scripts(&self) -> impl Iterator<Item = String> {
        let long = self.long.then(|| "--long".to_owned());
        long.into_iter()
            .chain(self.seed.map(|seed| format!("--seed={seed}")))
    }
}

/// What the parts of one run share.
struct Suite<'a> {
    options: &'a Options,
    tally: Tally,
    godot: OnceLock<Result<Godot>>,
    sample: OnceLock<Result<()>>,
    windows: OnceLock<Result<Windows>>,
    web: OnceLock<Result<Web>>,
    zip: OnceLock<Result<(TempDir, PathBuf)>>,
}

impl Suite<'_> {
    fn run(&self, part: Part) {
        let other_platform = self.options.other_platform();
        match part {
            Part::Lint | Part::Rust if other_platform.is_some() => {}
            Part::Lint => lint::run(self),
            Part::Rust => rust::run(self),
            Part::Engine => engine::run(self)
                .unwrap_or_else(|error| self.tally.fail("engine tests", &format!("{error:#}"))),
            Part::Package if other_platform.is_some() => {
                shipping::run_zip(self);
                exchange::run(self);
                if other_platform == Some(Platform::Web) {
                    web::run(self);
                }
            }
            Part::Package => {
                shipping::run_zip(self);
                shipping::run_exports(self);
            }
        }
    }

    /// The other parts mostly keep one core busy, so they run beside the engine tests. Many of
    /// both copy the sample, which has been built and imported by then.
    fn run_all(&self) {
        // A failure shows in each test that needs it.
        let _ = self.system();
        thread::scope(|scope| {
            scope.spawn(|| self.run(Part::Engine));
            for part in [Part::Lint, Part::Rust, Part::Package] {
                self.run(part);
            }
        });
    }

    fn filter(&self) -> &str {
        self.options.filter.as_deref().unwrap_or_default()
    }

    /// Runs one named check, if the filter takes it. It returns what it has to say.
    fn check(&self, name: &str, body: impl FnOnce() -> Result<String>) {
        self.judge(name, body, Tally::pass);
    }

    /// A check whose findings are always shown.
    fn report(&self, name: &str, body: impl FnOnce() -> Result<String>) {
        self.judge(name, body, Tally::pass_aloud);
    }

    fn judge(
        &self,
        name: &str,
        body: impl FnOnce() -> Result<String>,
        pass: fn(&Tally, &str, &str),
    ) {
        if name.contains(self.filter()) {
            match body() {
                Ok(output) => pass(&self.tally, name, &output),
                Err(error) => self.tally.fail(name, &format!("{error:#}")),
            }
        }
    }

    /// Nothing is fetched or built until a test asks.
    fn godot(&self) -> Result<&Godot> {
        once(&self.godot, Godot::find)
    }

    /// Godot, with the sample built and imported.
    fn engine(&self) -> Result<&Godot> {
        let godot = self.godot()?;
        once(&self.sample, || {
            let built = if self.options.runs_many_tests() {
                library::build_for_many_tests()?
            } else {
                library::build(Profile::Debug)?
            };
            library::install(&built, &files::sample_project())?;
            if let Err(error) = project::import(godot, &files::sample_project()) {
                self.tally.fail("import", &format!("{error:#}"));
            }
            Ok(())
        })?;
        Ok(godot)
    }

    /// The system under test. This machine's editor imports the sample for any.
    fn system(&self) -> Result<System<'_>> {
        self.system_with(self.engine()?)
    }

    fn system_with<'a>(&'a self, godot: &'a Godot) -> Result<System<'a>> {
        Ok(match self.options.other_platform() {
            None => System::Host(godot),
            Some(Platform::Web) => System::Web(once(&self.web, || Web::start(godot))?),
            Some(_) => System::Windows(once(&self.windows, Windows::start)?),
        })
    }

    fn platform(&self) -> Result<Platform> {
        self.options.platform.map_or_else(Platform::host, Ok)
    }

    /// The library for this machine that the package's tests run on.
    fn shipped_library(&self) -> Result<PathBuf> {
        if self.options.builds_package() {
            return portable::build(Platform::host()?);
        }
        self.engine()?;
        let addon = files::sample_project().join(files::ADDON);
        Ok(addon.join(Platform::host()?.library()))
    }

    /// One zip, with the libraries of this machine and of the platform under test.
    fn zip(&self) -> Result<&PathBuf> {
        let write = || {
            let folder = files::scratch()?;
            let mut platforms = vec![Platform::host()?, self.platform()?];
            platforms.dedup();
            let zip = if self.options.builds_package() {
                let libraries = package::build(&platforms)?;
                package::write(&libraries, &notices::text(&platforms)?, folder.path())?
            } else {
                // The debug library is too large to pack quickly, so it is put in afterwards.
                let empty = folder.path().join("empty");
                files::write(&empty, "")?;
                let mut libraries = package::build(&platforms[1..])?;
                libraries.push((platforms[0], empty));
                package::write(&libraries, "", folder.path())?
            };
            Ok((folder, zip))
        };
        Ok(&once(&self.zip, write)?.1)
    }

    /// A new project with the zip unpacked into it.
    fn blank(&self) -> Result<Blank> {
        let blank = Blank::with(self.zip()?)?;
        library::install(&self.shipped_library()?, &blank.project())?;
        Ok(blank)
    }
}

/// A failure is remembered too, so that it is not retried for every test.
fn once<T>(cell: &OnceLock<Result<T>>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get_or_init(make)
        .as_ref()
        .map_err(|error| anyhow!("{error:#}"))
}

pub fn run(options: &Options) -> Result<()> {
    options.check()?;
    let suite = Suite {
        options,
        tally: Tally::new(options.verbose),
        godot: OnceLock::new(),
        sample: OnceLock::new(),
        windows: OnceLock::new(),
        web: OnceLock::new(),
        zip: OnceLock::new(),
    };
    match options.only {
        Some(part) => suite.run(part),
        None if !suite.filter().is_empty() => {
            (Part::value_variants().iter()).for_each(|&part| suite.run(part));
        }
        None => suite.run_all(),
    }
    suite.tally.conclude()
}
