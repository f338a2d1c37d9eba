//! The route finder's whole command, against that of an earlier commit on that commit's sample.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;

use crate::godot::{Godot, log};
use crate::library::{self, Profile};
use crate::platform::Platform;
use crate::project::{self, Physics};
use crate::{files, process};

const LEVELS: &str = "bench/routes";
const SAMPLE: &str = "game/main.tscn --goal=Moonstone --unseen --avoid-group=hazards";

const VIA: &str = "--via=Door:Interact";
/// Each with its arguments, the hints that the earlier finder and today's get, and how many times
/// as fast today's is to be.
const CASES: [(&str, &str, [&str; 2], f64); 4] = [
    ("the sample, unseen, with a via", SAMPLE, [VIA, VIA], 5.0),
    ("the same, with none today", SAMPLE, [VIA, ""], 5.0),
    (
        "3,072 boxes",
        "bench/routes/boxes.tscn --goal=Exit",
        [""; 2],
        5.0,
    ),
    (
        "a scripted glide",
        "bench/routes/glide.tscn --goal=Exit",
        [""; 2],
        1.0,
    ),
];

pub fn run(commit: &str, engines: &[Physics]) -> Result<()> {
    let (godot, scratch) = (Godot::find()?, files::scratch()?);
    let [earlier, today] = ["earlier", "today"].map(|it| scratch.path().join(it));
    let [old, new] = [check_out(commit, &earlier)?, check_out(commit, &today)?];
    files::remove(&new.join(files::ADDON))?;
    copy_from_sample(files::ADDON, &new)?;
    library::install(&library::build(Profile::Release)?, &new)?;
    library::install(&build(&earlier)?, &old)?;
    for &physics in engines {
        println!("Against {commit}, on {}", physics.name());
        for folder in [&old, &new] {
            copy_from_sample(LEVELS, folder)?;
            project::set(folder, &[physics.setting()])?;
            project::run_editor(&godot, folder, &["--import"])?;
        }
        for (name, arguments, hints, target) in CASES {
            let before = time(&godot, &old, &[arguments, hints[0]])?;
            let now = time(&godot, &new, &[arguments, hints[1]])?;
            let verdict = if before / now >= target {
                "met"
            } else {
                "MISSED"
            };
            println!(
                "  {name:<32} {before:6.1} s / {now:5.1} s = {:4.1} times   at least {target}: {verdict}",
                before / now
            );
        }
    }
    Ok(())
}

/// Returns the folder of its project.
fn check_out(commit: &str, folder: &Path) -> Result<PathBuf> {
    let archive = folder.with_extension("zip");
    let mut git = process::in_checkout("git");
    git.arg("archive")
        .arg(process::with_path("--output=", &archive));
    process::run(git.args(["--end-of-options", commit]))?;
    zip::ZipArchive::new(std::fs::File::open(archive)?)?.extract(folder)?;
    Ok(folder.join("godot_project"))
}

fn copy_from_sample(folder: &str, project: &Path) -> Result<()> {
    let from = files::sample_project().join(folder);
    let mut names = files::list(&from)?
        .into_iter()
        .filter(|it| !it.starts_with("bin/"));
    names.try_for_each(|it| files::copy(&from.join(&it), &project.join(folder).join(&it)))
}

/// In a folder of its own, or Cargo might take today's library for fresh.
fn build(checkout: &Path) -> Result<PathBuf> {
    let (mut cargo, target) = (process::cargo(), files::target().join("bench/earlier"));
    cargo.args([
        "build",
        "--release",
        "--package",
        "lightfoot",
        "--target-dir",
    ]);
    process::run(cargo.arg(&target).current_dir(checkout))?;
    Ok(target.join("release").join(Platform::host()?.file_name()))
}

/// In seconds. A search that does not pass is an error.
fn time(godot: &Godot, project: &Path, arguments: &[&str]) -> Result<f64> {
    let home = files::scratch()?;
    let mut command = godot.isolated_on(project, home.path());
    let script = format!("res://{}/level_check/find.gd", files::ADDON);
    command.args(["--headless", "--fixed-fps", "60", "--script", &script, "--"]);
    command.args(arguments.iter().flat_map(|it| it.split_whitespace()));
    let start = Instant::now();
    log::run_clean(command)?;
    Ok(start.elapsed().as_secs_f64())
}
