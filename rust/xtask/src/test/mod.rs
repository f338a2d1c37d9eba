//! `cargo xtask test`.

mod engine;
mod imports;
mod lint;
mod plan;
mod rust;
mod shipping;
mod snippets;
mod tally;

use std::sync::OnceLock;
use std::thread;

use anyhow::{Result, anyhow};
use clap::{Args, ValueEnum};

use crate::files;
use crate::godot::Godot;
use crate::library::{self, Profile};
use crate::project::{self, Physics};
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
    /// Run engine tests on one physics engine, not on both
    #[arg(long)]
    physics: Option<Physics>,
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
}

impl Suite<'_> {
    fn run(&self, part: Part) {
        match part {
            Part::Lint => lint::run(self),
            Part::Rust => rust::run(self),
            Part::Engine => engine::run(self)
                .unwrap_or_else(|error| self.tally.fail("engine tests", &format!("{error:#}"))),
            Part::Package => shipping::run(self),
        }
    }

    /// Packaging keeps only one core busy, so it runs beside the engine tests. Both copy the
    /// sample, which the lints have built and imported by then.
    fn run_all(&self) {
        self.run(Part::Lint);
        self.run(Part::Rust);
        thread::scope(|scope| {
            scope.spawn(|| self.run(Part::Package));
            self.run(Part::Engine);
        });
    }

    fn filter(&self) -> &str {
        self.options.filter.as_deref().unwrap_or_default()
    }

    /// Runs one named check, if the filter takes it. It returns what it has to say.
    fn check(&self, name: &str, body: impl FnOnce() -> Result<String>) {
        if name.contains(self.filter()) {
            match body() {
                Ok(output) => self.tally.pass(name, &output),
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
            library::build_for_sample(Profile::Debug)?;
            if let Err(error) = project::import(godot, &files::sample_project()) {
                self.tally.fail("import", &format!("{error:#}"));
            }
            Ok(())
        })?;
        Ok(godot)
    }
}

/// A failure is remembered too, so that it is not retried for every test.
fn once<T>(cell: &OnceLock<Result<T>>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get_or_init(make)
        .as_ref()
        .map_err(|error| anyhow!("{error:#}"))
}

pub fn run(options: &Options) -> Result<()> {
    let suite = Suite {
        options,
        tally: Tally::new(options.verbose),
        godot: OnceLock::new(),
        sample: OnceLock::new(),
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
