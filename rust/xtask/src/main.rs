//! `cargo xtask`: builds, runs, tests and packages Lightfoot.

mod bench;
mod browser;
mod demo;
mod export;
mod files;
mod godot;
mod library;
mod package;
mod platform;
mod process;
mod project;
mod reference;
mod setup;
mod site;
mod style;
mod surface;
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
    Export {
        /// Export it as a web page
        #[arg(long)]
        web: bool,
    },
    /// Write the addon as a zip, into target/package
    Package(package::Options),
    /// Write docs/reference from the doc comments
    Reference,
    /// Write the manual as a site, into target/site
    Site(site::Options),
    /// Add new classes and members to the list that the compatibility check reads
    Surface {
        /// Accept removals and changes too, which break users' projects
        #[arg(long)]
        breaking: bool,
    },
    /// Run a project on a web template, in Chromium. The tests start this
    #[command(hide = true)]
    WebGodot(browser::headless::Options),
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Build { release } => {
            library::build_for_sample(Profile::release_if(release))?;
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
        Task::Export { web: false } => export::run(),
        Task::Export { web: true } => export::web::run(),
        Task::Package(options) => package::run(&options),
        Task::Reference => reference::update(),
        Task::Site(options) => site::run(&options),
        Task::Surface { breaking } => surface::update(breaking),
        Task::WebGodot(options) => browser::headless::run(&options),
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
