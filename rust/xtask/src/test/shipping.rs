//! The zip and exported games, used as their users would.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use zip::ZipArchive;

use super::Suite;
use crate::export::{self, Game};
use crate::godot::{self, Godot, log};
use crate::library::Profile;
use crate::package::{self, portable};
use crate::platform::Platform;
use crate::{files, project};

/// Nearly 2 MB is gdext's table of the engine's methods, and each of our own methods adds to it.
const LARGEST_LINUX_LIBRARY: usize = 10_000_000;
const SCRIPTS: &str = "tests/shipping";

pub fn run(suite: &Suite) {
    if cfg!(target_os = "linux") {
        suite.check(
            "package::the_linux_library_is_small_and_needs_no_new_glibc",
            linux_library,
        );
    }
    suite.check(
        "package::the_zip_opens_cleanly_and_its_examples_run",
        || examples(suite),
    );
    for template in [Profile::Debug, Profile::Release] {
        let name = format!(
            "package::a_{}_export_of_a_blank_project_jumps_and_spots",
            template.name()
        );
        suite.check(&name, || blank_game(suite, template));
    }
    suite.check("package::the_exported_sample_plays_to_its_goal", || {
        sample(suite)
    });
    suite.check("package::the_exported_sample_endures_reloads", || {
        endurance(suite)
    });
}

fn linux_library() -> Result<String> {
    let library = files::read_bytes(&portable::build(Platform::host()?)?)?;
    ensure!(
        library.len() < LARGEST_LINUX_LIBRARY,
        "it has grown to {} bytes",
        library.len()
    );
    let minor = |version: &str| version.split('.').nth(1)?.parse::<u32>().ok();
    let strings = library
        .split(|&byte| byte == 0)
        .filter_map(|bytes| str::from_utf8(bytes).ok());
    let newest = strings
        .filter_map(|text| minor(text.strip_prefix("GLIBC_")?))
        .max();
    let newest = newest.context("it names no version of glibc")?;
    ensure!(
        Some(newest) <= minor(portable::GLIBC),
        "it needs glibc 2.{newest}"
    );
    Ok(format!("{} bytes, glibc 2.{newest}", library.len()))
}

/// A user's folder, outside the checkout, in which the zip was unpacked into a new project.
struct Blank(TempDir);

impl Blank {
    fn new() -> Result<Self> {
        let blank = Self(tempfile::Builder::new().prefix("Zoë's games ").tempdir()?);
        let zip = package::write(&package::build(&[Platform::host()?])?, blank.0.path())?;
        ZipArchive::new(File::open(zip)?)?.extract(blank.project())?;
        files::write(&blank.project().join("project.godot"), "config_version=5\n")?;
        project::set(
            &blank.project(),
            &[("application/config/name", "\"Lightfoot\"")],
        )?;
        Ok(blank)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn project(&self) -> PathBuf {
        self.path("jeu d'été")
    }

    fn headless(&self, godot: &Godot, arguments: &[&str]) -> Command {
        let mut command = godot.on(&self.project());
        godot::isolate(&mut command, &self.path("home"));
        command.arg("--headless").args(arguments);
        command
    }
}

fn examples(suite: &Suite) -> Result<String> {
    let (godot, blank) = (suite.godot()?, Blank::new()?);
    let packed = files::list(&blank.project())?;
    // Opened as a user opens it, with nothing prepared, and left until the editor has settled.
    let editor = ["--editor", "--quit-after", "600"];
    log::run_clean(blank.headless(godot, &editor)).context("the first opening was not clean")?;
    let mut made = files::list(&blank.project())?;
    made.retain(|name| !name.starts_with(".godot/") && !packed.contains(name));
    ensure!(
        made.is_empty(),
        "the editor had to add files; commit them: {made:?}"
    );

    let scenes: Vec<&String> = packed
        .iter()
        // The parts of the kit's player do not run by themselves.
        .filter(|name| name.ends_with(".tscn") && !name.contains("/kit/player/"))
        .collect();
    ensure!(!scenes.is_empty(), "the zip holds no example");
    for scene in &scenes {
        let play = [
            "--fixed-fps",
            "60",
            "--quit-after",
            "120",
            &format!("res://{scene}"),
        ];
        log::run_clean(blank.headless(godot, &play))
            .with_context(|| format!("{scene} does not run in a blank project"))?;
    }
    Ok(format!("{} scenes", scenes.len()))
}

fn blank_game(suite: &Suite, template: Profile) -> Result<String> {
    let (godot, blank) = (suite.godot()?, Blank::new()?);
    add_scripts(
        &blank.project(),
        &["first_game.tscn", "first_game.gd", "first_game.gd.uid"],
    )?;
    let main_scene = format!("\"res://{SCRIPTS}/first_game.tscn\"");
    project::set(
        &blank.project(),
        &[("application/run/main_scene", &main_scene)],
    )?;
    let built = export::export(godot, &blank.project(), template, &blank.path("build"))?;

    let game = Game(blank.path("déjà installé"));
    fs::rename(&built.0, &game.0)?;
    files::remove(&blank.project())?;
    let log = log::run_clean(game.headless(&blank.path("home")))?;
    let success = format!("jumped and spotted in a {} build", template.name());
    ensure!(
        log.contains(&success),
        "the game never said \"{success}\":\n{log}"
    );
    Ok(log)
}

fn add_scripts(project: &Path, names: &[&str]) -> Result<()> {
    let source = files::sample_project().join(SCRIPTS);
    names
        .iter()
        .try_for_each(|name| files::copy(&source.join(name), &project.join(SCRIPTS).join(name)))
}

fn sample(suite: &Suite) -> Result<String> {
    let folder = files::scratch()?;
    let stage = export::game_stage(&[])?;
    let game = export::export(
        suite.godot()?,
        &stage.project(),
        Profile::Release,
        &folder.path().join("game"),
    )?;
    for name in files::list(&game.0)?
        .iter()
        .filter(|name| name.ends_with(".pck"))
    {
        let pack = String::from_utf8_lossy(&files::read_bytes(&game.0.join(name))?).into_owned();
        ensure!(
            !pack.contains("tests/") && !pack.contains("bench/"),
            "it holds tests or benchmarks"
        );
    }
    let mut command = game.headless(&folder.path().join("home"));
    command.args(["--", "--autoplay"]);
    let log = log::run_clean(command)?;
    ensure!(
        log.contains("reached the goal"),
        "it ended without reaching the goal:\n{log}"
    );
    Ok(log)
}

fn endurance(suite: &Suite) -> Result<String> {
    let folder = files::scratch()?;
    let driver = format!("\"res://{SCRIPTS}/endurance.gd\"");
    let stage = export::game_stage(&[("autoload/Endurance", &driver), export::PRINT_AT_ONCE])?;
    add_scripts(&stage.project(), &["endurance.gd"])?;
    let mut report = String::new();
    // Players get the release template, but only the debug one reports errors in scripts.
    for template in [Profile::Debug, Profile::Release] {
        let game = export::export(
            suite.godot()?,
            &stage.project(),
            template,
            &folder.path().join("game"),
        )?;
        let mut command = game.headless(&folder.path().join("home"));
        command.arg("--").args(suite.options.for_scripts());
        let log = log::run_clean(command)?;
        let summary = log.lines().find(|line| line.starts_with("endured"));
        let summary = summary.with_context(|| format!("the game ended early:\n{log}"))?;
        report += &format!("{}: {summary}\n", template.name());
    }
    Ok(report)
}
