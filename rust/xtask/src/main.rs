//! `cargo xtask`: builds, runs, tests and packages Lightfoot.

mod files;
mod godot;
mod library;
mod process;
mod project;
mod test;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::library::Profile;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Task {
    /// Build the library into godot_project/addons/lightfoot
    Build {
        /// Optimise it, for the editor too
        #[arg(long)]
        release: bool,
    },
    /// Run the lints and every test
    Test(test::Options),
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Build { release } => {
            let profile = if release {
                Profile::Release
            } else {
                Profile::Debug
            };
            library::build_into(&files::sample_project(), profile)?;
            println!(
                "Built {}",
                files::sample_project().join(files::ADDON).display()
            );
            Ok(())
        }
        Task::Test(options) => test::run(&options),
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
