//! The zip and exported games, used as their users would.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use memchr::memmem;

use super::blank::Blank;
use super::system::{self, System};
use super::{Suite, once, tally};
use crate::export::{self, Game};
use crate::godot::log;
use crate::library::Profile;
use crate::package::{inspect, portable};
use crate::platform::Platform;
use crate::{files, process, project};

/// Nearly 2 MB is gdext's table of the engine's methods, and each of our own methods adds to it.
const LARGEST_LINUX_LIBRARY: u64 = 10_000_000;
pub const SCRIPTS: &str = "tests/shipping";

pub fn run_zip(suite: &Suite) {
    if suite.options.release || suite.options.other_platform().is_some() {
        suite.check(
            "package::the_library_is_small_and_needs_only_the_system",
            || library(suite.platform()?),
        );
    }
    suite.check("package::the_asset_library_installs_into_addons", || {
        asset_library(suite)
    });
    suite.check("package::git_keeps_the_libraries", || git(suite));
    suite.check(
        "package::the_zip_opens_cleanly_and_its_examples_run",
        || examples(suite),
    );
    suite.check("package::the_zips_kit_plays_in_a_blank_project", || {
        kit(suite)
    });
}

pub fn run_exports(suite: &Suite) {
    for template in [Profile::Debug, Profile::Release] {
        let game = OnceLock::new();
        let game = || once(&game, || blank_game(suite, template));
        let name = |what| format!("package::a_{}_export_{what}", template.name());
        suite.check(&name("of_a_blank_project_jumps_spots_and_saves"), || {
            plays(game()?, template)
        });
        suite.check(
            &name("stops_only_at_a_missing_method_that_it_calls"),
            || lacks_methods(game()?),
        );
    }
    suite.check("package::the_exported_sample_plays_to_its_goal", || {
        sample(suite)
    });
    suite.check("package::the_exported_sample_endures_reloads", || {
        endurance(suite)
    });
}

fn library(platform: Platform) -> Result<String> {
    let library = portable::build(platform)?;
    let size = library.metadata()?.len();
    ensure!(
        platform != Platform::LinuxX86_64 || size < LARGEST_LINUX_LIBRARY,
        "it has grown to {size} bytes"
    );
    inspect::check(platform, &library)
}

fn asset_library(suite: &Suite) -> Result<String> {
    let (godot, blank) = (suite.godot()?, Blank::empty()?);
    copy_from_sample(&format!("{SCRIPTS}/asset_library.gd"), &blank.project())?;
    let plugin = format!("{SCRIPTS}/plugin.cfg");
    let text = "[plugin]\nscript=\"asset_library.gd\"\n";
    files::write(&blank.project().join(&plugin), text)?;
    let enabled = format!("PackedStringArray(\"res://{plugin}\")");
    project::set(&blank.project(), &[("editor_plugins/enabled", &enabled)])?;
    let mut editor = blank.headless(System::Host(godot), &["--editor", "--"])?;
    editor.arg(suite.zip()?);
    let log = log::run_clean(editor)?;
    let manifest = format!("installs res://{}/{}\n", files::ADDON, files::MANIFEST);
    ensure!(log.contains(&manifest), "it goes elsewhere:\n{log}");
    Ok(String::new())
}

fn git(suite: &Suite) -> Result<String> {
    let blank = Blank::with(suite.zip()?)?;
    let template = "[Bb]in/\n*.so\n*.dll\n*.dylib\n";
    files::write(&blank.project().join(".gitignore"), template)?;
    let git = |arguments: &[&str]| {
        process::output(
            Command::new("git")
                .current_dir(blank.project())
                .args(arguments),
        )
    };
    git(&["init"])?;
    let ignored = git(&["ls-files", "--others", "--ignored", "--exclude-standard"])?;
    ensure!(ignored.is_empty(), "git would leave out {ignored}");
    Ok(String::new())
}

fn examples(suite: &Suite) -> Result<String> {
    let (godot, blank) = (suite.godot()?, suite.blank()?);
    let packed = files::list(&blank.project())?;
    let is_inside = |name: &String| name.starts_with(files::ADDON) || name == "project.godot";
    ensure!(packed.iter().all(is_inside), "files land outside the addon");
    // Opened as a user opens it, with nothing prepared, and left until the editor has settled.
    let editor = ["--editor", "--quit-after", "600"];
    log::run_clean(blank.headless(System::Host(godot), &editor)?)
        .context("the first opening was not clean")?;
    let mut made = files::list(&blank.project())?;
    made.retain(|name| !name.starts_with(".godot/") && !packed.contains(name));
    ensure!(
        made.is_empty(),
        "the editor had to add files; commit them: {made:?}"
    );

    let mut scenes: Vec<&String> = packed
        .iter()
        // The parts of the kit's player do not run by themselves.
        .filter(|name| name.ends_with(".tscn") && !name.contains("/kit/player/"))
        .collect();
    scenes.retain(|scene| !tally::skips(scene, system::unmet_need(suite.options, scene)));
    ensure!(!scenes.is_empty(), "the zip holds no example");
    for scene in &scenes {
        let play = [
            "--fixed-fps",
            "60",
            "--quit-after",
            "120",
            &format!("res://{scene}"),
        ];
        log::run_clean(blank.headless(suite.system_with(godot)?, &play)?)
            .with_context(|| format!("{scene} does not run in a blank project"))?;
    }
    Ok(format!("{} scenes", scenes.len()))
}

fn kit(suite: &Suite) -> Result<String> {
    const SCRIPT: &str = "tests/kit/play_example.gd";
    let (godot, blank) = (suite.godot()?, suite.blank()?);
    copy_from_sample(SCRIPT, &blank.project())?;
    project::import(godot, &blank.project())?;
    let scene = format!("res://{}/examples/kit.tscn", files::ADDON);
    let play = ["--fixed-fps", "60", "--script", SCRIPT, "--", &scene];
    let log = log::run_clean(blank.headless(suite.system_with(godot)?, &play)?)?;
    ensure!(
        log.contains("restarted after a fall"),
        "it ended early:\n{log}"
    );
    Ok(log)
}

/// The game is moved, and its project is deleted.
fn blank_game(suite: &Suite, template: Profile) -> Result<(Blank, Game)> {
    let (godot, blank) = (suite.godot()?, suite.blank()?);
    for name in ["first_game.tscn", "first_game.gd", "first_game.gd.uid"] {
        copy_from_sample(&format!("{SCRIPTS}/{name}"), &blank.project())?;
    }
    let main_scene = format!("\"res://{SCRIPTS}/first_game.tscn\"");
    project::set(
        &blank.project(),
        &[("application/run/main_scene", &main_scene)],
    )?;
    let built = export::export(godot, &blank.project(), template, &blank.path("build"))?;

    let game = Game(blank.path("déjà installé"));
    fs::rename(&built.0, &game.0)?;
    files::remove(&blank.project())?;
    Ok((blank, game))
}

fn plays((blank, game): &(Blank, Game), template: Profile) -> Result<String> {
    let log = log::run_clean(game.headless(&blank.path("home")))?;
    let success = format!("jumped and spotted in a {} build", template.name());
    ensure!(
        log.contains(&success),
        "the game never said \"{success}\":\n{log}"
    );
    let again = log::run_clean(game.headless(&blank.path("home")))?;
    ensure!(
        again.contains("loaded the save of another process"),
        "its second run did not load the save:\n{again}"
    );
    Ok(log)
}

/// No trimmed template is at hand, so the library is changed to ask for methods that none has.
fn lacks_methods((blank, game): &(Blank, Game)) -> Result<String> {
    let run_without = |method: &str| {
        let path = game.0.join(Platform::host()?.file_name());
        let mut bytes = files::read_bytes(&path)?;
        for start in memmem::find_iter(&bytes, method).collect::<Vec<_>>() {
            bytes[start] = b'X';
        }
        files::write(&path, bytes)?;
        let mut command = game.headless(&blank.path("home"));
        // A game whose library has not loaded would never quit.
        command.args(["--quit-after", "600"]);
        anyhow::Ok(log::run_clean(command))
    };
    run_without("get_bone_global_rest")?.context("it lacked only an unused method")?;
    let stopped = run_without("set_physics_process")?.err();
    let error = stopped.context("it called a missing method, and said nothing")?;
    ensure!(
        error.to_string().contains("needs Node.Xet_physics_process"),
        error
    );
    Ok(String::new())
}

/// Puts a file of the sample at the same place in another project.
pub fn copy_from_sample(name: &str, project: &Path) -> Result<()> {
    files::copy(&files::sample_project().join(name), &project.join(name))
}

fn sample(suite: &Suite) -> Result<String> {
    let folder = files::scratch()?;
    let stage = export::game_stage(&suite.shipped_library()?, &[])?;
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
    let settings = [("autoload/Endurance", &*driver), export::PRINT_AT_ONCE];
    let stage = export::game_stage(&suite.shipped_library()?, &settings)?;
    copy_from_sample(&format!("{SCRIPTS}/endurance.gd"), &stage.project())?;
    let mut report = String::new();
    // Players get the release template, but only the debug one reports errors in scripts.
    let release = suite.options.release.then_some(Profile::Release);
    for template in [Profile::Debug].into_iter().chain(release) {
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
