//! `cargo xtask test`.

mod engine;
mod lint;
mod plan;
mod rust;
mod tally;

use std::sync::OnceLock;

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
    /// Formatting, clippy, gdlint and GDScript's types
    Lint,
    /// The unit and property tests of core and xtask
    Rust,
    /// The GDScript tests, in Godot
    Engine,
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
    /// Show what passing tests print too
    #[arg(long)]
    verbose: bool,
}

/// What the parts of one run share.
struct Suite<'a> {
    options: &'a Options,
    tally: Tally,
    engine: OnceLock<Result<Godot>>,
}

impl Suite<'_> {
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

    /// Godot, with the sample built and imported. Nothing is fetched or built until a test asks.
    fn engine(&self) -> Result<&Godot> {
        let prepared = self.engine.get_or_init(|| {
            let godot = Godot::find()?;
            library::build_into(&files::sample_project(), Profile::Debug)?;
            if let Err(error) = project::import(&godot, &files::sample_project()) {
                self.tally.fail("import", &format!("{error:#}"));
            }
            Ok(godot)
        });
        prepared.as_ref().map_err(|error| anyhow!("{error:#}"))
    }
}

pub fn run(options: &Options) -> Result<()> {
    let suite = Suite {
        options,
        tally: Tally::new(options.verbose),
        engine: OnceLock::new(),
    };
    for &part in Part::value_variants() {
        match part {
            _ if options.only.is_some_and(|only| only != part) => {}
            Part::Lint => lint::run(&suite),
            Part::Rust => rust::run(&suite),
            Part::Engine => engine::run(&suite)
                .unwrap_or_else(|error| suite.tally.fail("engine tests", &format!("{error:#}"))),
        }
    }
    suite.tally.conclude()
}
