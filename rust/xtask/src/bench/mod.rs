//! `cargo xtask bench`.

mod against;

use anyhow::{Result, ensure};
use clap::Args;

use crate::godot::{Godot, log};
use crate::library::{self, Profile};
use crate::project::Physics;
use crate::{export, files};

#[derive(Args)]
pub struct Options {
    /// A suite, such as `stealth`, and optionally part of a case's name, such as `stealth/dense`
    filter: Option<String>,
    /// Run on one physics engine, not on both
    #[arg(long)]
    physics: Option<Physics>,
    /// Time the route finder's whole command against that of this commit, in place of the suites
    #[arg(long, value_name = "COMMIT", conflicts_with = "filter")]
    against: Option<String>,
}

pub fn run(options: &Options) -> Result<()> {
    if let Some(commit) = &options.against {
        return against::run(commit, &Physics::chosen(options.physics));
    }
    let filter = options.filter.as_deref().unwrap_or_default();
    let (suite_filter, case_filter) = filter.split_once('/').unwrap_or((filter, ""));
    let names = files::list(&files::sample_project().join("bench"))?;
    let all: Vec<&str> = names
        .iter()
        .filter_map(|name| name.strip_suffix("/bench.gd"))
        .collect();
    let suites: Vec<&str> = all
        .iter()
        .copied()
        .filter(|name| name.contains(suite_filter))
        .collect();
    ensure!(
        !suites.is_empty(),
        "no suite is called \"{suite_filter}\"; there are: {}",
        all.join(", ")
    );

    let godot = Godot::find()?;
    let optimised = library::build(Profile::Release)?;
    let results = files::target().join("bench");
    for physics in Physics::chosen(options.physics) {
        let main_scene = ("application/run/main_scene", "\"res://bench/main.tscn\"");
        let settings = [physics.setting(), main_scene, export::PRINT_AT_ONCE];
        // The game is kept, for running under a profiler.
        let folder = results.join(format!("game-{}", physics.name()));
        let stage = export::stage_with(&optimised, &settings, &["tests"])?;
        // The sample's HUD would watch the benchmark's guards.
        stage.remove_autoloads()?;
        let game = export::export(&godot, &stage.project(), Profile::Release, &folder)?;
        for suite in &suites {
            let file = results.join(format!("{suite}-{}.json", physics.name()));
            files::remove(&file)?;
            let home = files::scratch()?;
            let mut command = game.headless(home.path());
            command
                .args(["--no-header", "--", &format!("{suite}/{case_filter}")])
                .arg(&file);
            log::run_aloud(command, log::is_fault)?;
            ensure!(file.exists(), "the {suite} suite ended with no result");
            println!("Saved {}\n", file.display());
        }
    }
    Ok(())
}
