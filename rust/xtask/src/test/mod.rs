//! `cargo xtask test`.

mod engine;
mod plan;
mod tally;

use anyhow::Result;
use clap::{Args, ValueEnum};

use crate::project::Physics;
pub use tally::Failed;
use tally::Tally;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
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

pub fn run(options: &Options) -> Result<()> {
    let tally = Tally::default();
    if options.only.is_none_or(|part| part == Part::Engine) {
        engine::run(options, &tally)?;
    }
    tally.conclude()
}
