//! Godot's web template, run like a headless Godot: a project and arguments go in, and its log
//! and exit code come out. So the tests start it as they start any other.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, mem};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::page::{Line, Page, Screen};
use crate::platform::Platform;
use crate::{files, project};

/// The official templates ignore `--script`, so this scene gives the script to the SceneTree.
const LAUNCHER: &str = r#"[gd_scene format=3]

[sub_resource type="GDScript" id="1"]
script/source = "extends Node
func _ready():
	get_tree().set_script(load(ProjectSettings.get_setting('application/run/script')))
	get_tree().unload_current_scene.call_deferred()
	get_tree()._initialize.call_deferred()
"

[node name="Launcher" type="Node"]
script = SubResource("1")
"#;
const LAUNCHER_FILE: &str = "launcher.tscn";
const NO_SCREEN: Screen = Screen {
    width: 1,
    height: 1,
    has_touch: false,
};

#[derive(Args)]
pub struct Options {
    /// A web template's zip, unpacked
    template: PathBuf,
    /// A project that the editor has imported
    project: PathBuf,
    /// Godot's arguments. The page gets a copy of each folder that one of them names
    #[arg(last = true)]
    arguments: Vec<String>,
}

/// A command whose further arguments go to Godot.
pub fn command(template: &Path, project: &Path) -> Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.arg("web-godot").args([template, project]).arg("--");
    Ok(command)
}

pub fn run(options: &Options) -> Result<()> {
    let folder = files::scratch()?;
    write_site(options, folder.path())?;
    let mut page = Page::open(folder.path(), NO_SCREEN)?;
    loop {
        match page.next_line()? {
            Line::Fatal(text) => bail!("the page stopped: {text}"),
            Line::Plain(text) | Line::Error(text) => match text.strip_prefix("@exit ") {
                Some(code) => {
                    ensure!(code == "0", "Godot exited with {code}");
                    return Ok(());
                }
                None => println!("{text}"),
            },
        }
    }
}

fn write_site(options: &Options, site: &Path) -> Result<()> {
    for name in files::list(&options.template)? {
        files::link(&options.template.join(&name), &site.join(name))?;
    }
    let library = Platform::Web.file_name();
    let addon = options.project.join(files::ADDON);
    files::link(&addon.join(Platform::Web.library()), &site.join(library))?;

    let mut arguments = options.arguments.clone();
    let settings = adapt(&mut arguments);
    pack(&options.project, &settings, &site.join("project.zip"))?;
    let copied = copy_named_folders(&arguments, &site.join("files"))?;
    let run = json!({"args": arguments, "library": library, "files": copied});
    files::write(&site.join("run.json"), run.to_string())?;
    files::write(&site.join("index.html"), include_str!("headless.html"))
}

/// Fits the arguments to the web. The script or scene to run comes back as project settings.
fn adapt(arguments: &mut Vec<String>) -> String {
    let (mut settings, mut given) = (String::new(), mem::take(arguments).into_iter());
    let mut set =
        |key, value: &str| settings += &format!("\n[application]\n{key}={}\n", json!(value));
    while let Some(argument) = given.next() {
        match argument.as_str() {
            "--" => arguments.extend([argument].into_iter().chain(&mut given)),
            // With no threads, the dummy driver never mixes, and so never lets go of a sound.
            "--headless" => {
                arguments.extend(["--headless", "--audio-driver", "AudioWorklet"].map(String::from))
            }
            "--script" => {
                set("run/script", &given.next().unwrap_or_default());
                set("run/main_scene", &format!("res://{LAUNCHER_FILE}"));
            }
            scene if scene.ends_with(".tscn") => set("run/main_scene", scene),
            _ => arguments.push(argument),
        }
    }
    settings
}

/// A zip does for a pack, and takes no editor to write.
fn pack(project: &Path, settings: &str, to: &Path) -> Result<()> {
    let mut zip = ZipWriter::new(File::create(to)?);
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for name in files::list(project)? {
        if !project::is_library(&name) {
            zip.start_file(&name, stored)?;
            zip.write_all(&files::read_bytes(&project.join(&name))?)?;
        }
        if name == "project.godot" {
            zip.write_all(settings.as_bytes())?;
        }
    }
    zip.start_file(LAUNCHER_FILE, stored)?;
    zip.write_all(LAUNCHER.as_bytes())?;
    zip.finish().map(drop).context("cannot pack the project")
}

/// Copies the files of each `--name=/folder` by number, and returns their paths in that order.
fn copy_named_folders(arguments: &[String], to: &Path) -> Result<Vec<PathBuf>> {
    let values = arguments.iter().filter_map(|it| it.split_once('='));
    let paths = values.map(|(_, value)| Path::new(value));
    let mut copied = Vec::new();
    for folder in paths.filter(|path| path.is_absolute() && path.is_dir()) {
        for name in files::list(folder)? {
            files::link(&folder.join(&name), &to.join(copied.len().to_string()))?;
            copied.push(folder.join(name));
        }
    }
    Ok(copied)
}
