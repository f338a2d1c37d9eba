//! Files that are written on one system and used on the other.

use std::process::Command;

use anyhow::{Result, ensure};

use super::system::System;
use super::{Suite, engine};
use crate::files;
use crate::godot::log;
use crate::platform::Platform;
use crate::project::{Physics, Stage};

const SCRIPT: &str = "shipping/exchange.gd";
// The sample's way in by the roofs, which is the quickest to find.
const GOAL: &str = "--goal=Moonstone";
const CONDITIONS: [&str; 2] = ["--unseen", "--without=Use"];

pub fn run(suite: &Suite) {
    let systems = || anyhow::Ok((System::Host(suite.engine()?), suite.system()?));
    for physics in Physics::chosen(suite.options.physics) {
        let name = |test: &str| format!("exchange::{test} [{}]", physics.name());
        // No file comes back out of a page.
        if suite.options.other_platform() == Some(Platform::Web) {
            suite.report(&name("snapshots_and_replays_hold_on_the_web"), || {
                let (host, web) = systems()?;
                stored_files(host, web, physics)
            });
            continue;
        }
        suite.report(&name("snapshots_and_replays_cross_both_ways"), || {
            let (host, other) = systems()?;
            Ok(stored_files(host, other, physics)? + &stored_files(other, host, physics)?)
        });
        suite.report(&name("a_route_that_is_found_there_holds_here"), || {
            let (host, other) = systems()?;
            route(other, host, physics)
        });
    }
}

fn stored_files(from: System, to: System, physics: Physics) -> Result<String> {
    let folder = files::scratch()?;
    let run = |system: System, method: &str| {
        let (stage, mut command) = headless(system, physics)?;
        engine::add_plan(&mut command, &stage, &[format!("{SCRIPT}::{method}")])?;
        command.arg(system.option("folder", folder.path()));
        let log = log::run_clean(command)?;
        ensure!(log.contains("@test pass"), "on {}:\n{log}", system.name());
        Ok(log)
    };
    run(from, "write")?;
    let log = run(to, "read")?;
    let (from, to) = (from.name(), to.name());
    let findings = log.lines().filter_map(|line| line.strip_prefix("found: "));
    Ok(findings
        .map(|line| format!("From {from} to {to}: {line}\n"))
        .collect())
}

/// The route finder searches the sample on one system, and the level check plays that on the other.
fn route(from: System, to: System, physics: Physics) -> Result<String> {
    let folder = files::scratch()?;
    let on_the_sample = |script: &str| {
        let script = format!("res://{}/level_check/{script}", files::ADDON);
        ["--script", &script, "--", "game/main.tscn", GOAL].map(str::to_owned)
    };

    let (_stage, mut find) = headless(from, physics)?;
    find.args(on_the_sample("find.gd")).args(CONDITIONS);
    find.arg(from.option("save", folder.path()));
    let search = log::run_clean(find)?;

    let (_stage, mut play) = headless(to, physics)?;
    play.args(on_the_sample("run.gd"));
    play.arg(to.path(&folder.path().join("Moonstone.tres")));
    let check = log::run_clean(play)?;

    let verdicts = (search.lines().chain(check.lines()))
        .filter(|line| line.starts_with("Moonstone: ") || line.starts_with("Route: "));
    Ok(verdicts.flat_map(|line| [line, "\n"]).collect())
}

fn headless(system: System, physics: Physics) -> Result<(Stage, Command)> {
    let stage = system.stage(&[physics.setting()])?;
    let mut command = system.on(&stage.project(), &stage.home())?;
    command.args(["--headless", "--fixed-fps", "60"]);
    Ok((stage, command))
}
