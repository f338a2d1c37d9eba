//! `cargo xtask`: builds, runs, tests and packages Lightfoot.

mod bench;
mod demo;
mod export;
mod files;
mod godot;
mod library;
mod process;
mod project;
mod setup;
mod style;
mod test;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::library::Profile;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Task {
    /// Build the library and play the sample
    Demo(demo::Options),
    /// Build the library into godot_project/addons/lightfoot
    Build {
        /// Optimise it, for the editor too
        #[arg(long)]
        release: bool,
    },
    /// Run the lints and every test
    Test(test::Options),
    /// Format all Rust and GDScript
    Fmt,
    /// Run the benchmarks in a release export
    Bench(bench::Options),
    /// Export the sample as a game, into target/export
    Export,
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Build { release } => {
            library::build_into(&files::sample_project(), Profile::release_if(release))?;
            println!(
                "Built {}",
                files::sample_project().join(files::ADDON).display()
            );
            Ok(())
        }
        Task::Demo(options) => demo::run(&options),
        Task::Test(options) => test::run(&options),
        Task::Fmt => style::format(),
        Task::Bench(options) => bench::run(&options),
        Task::Export => export::run(),
    }
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            if !error.is::<test::Failed>() {
                eprintln!("error: {error:#}");
            }
            ExitCode::FAILURE
        }
    }
}
