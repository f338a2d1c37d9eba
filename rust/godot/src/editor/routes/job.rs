//! A search in another process, on a copy of the edited scene.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use godot::classes::resource_loader::CacheMode;
use godot::classes::{
    DirAccess, FileAccess, GDExtensionManager, Json, Os, ProjectSettings, ResourceLoader,
    ResourceSaver,
};
use godot::global::Error;
use godot::prelude::*;

use crate::replay::LightfootReplay;

/// A copy of the edited scene, unsaved changes included, in a folder that goes with this.
pub(super) struct SceneCopy {
    folder: Gd<DirAccess>,
}

pub(super) struct Job {
    copy: SceneCopy,
    child: Child,
    last_line: Arc<Mutex<String>>,
    reader: Option<JoinHandle<()>>,
}

#[derive(Default)]
pub(super) struct Outcome {
    pub lines: Vec<String>,
    pub routes: Vec<Gd<LightfootReplay>>,
    /// For each goal that was not reached, its name and the closest place.
    pub misses: Vec<(String, Vector3)>,
    pub floor: Vec<Vector3>,
    pub traps: Vec<Vector3>,
}

impl SceneCopy {
    pub fn of(root: &Gd<Node>) -> Result<Self, String> {
        let folder = DirAccess::create_temp_ex().prefix("lightfoot").done();
        let copy = Self {
            folder: folder.ok_or("No temporary folder could be made.")?,
        };
        let mut scene = PackedScene::new_gd();
        match scene.pack(root) {
            Error::OK => copy.save(scene.upcast(), "level.scn").map(|()| copy),
            error => Err(format!("The scene could not be packed: {error:?}.")),
        }
    }

    /// Runs the level check in a window. It takes those of the search's `arguments` that it shares.
    pub fn play(&self, replay: &Gd<LightfootReplay>, arguments: &[String]) -> Result<(), String> {
        self.save(replay.duplicate_resource().upcast(), "played.res")?;
        let shared = (arguments.iter())
            .filter(|it| it.starts_with("--mover=") || it.starts_with("--without="));
        let all = self
            .arguments("run.gd")
            .into_iter()
            .chain([self.path("played.res")])
            .chain(shared.cloned());
        let all: PackedStringArray = all.map(|it| GString::from(&it)).collect();
        let mut os = Os::singleton();
        let program = os.get_executable_path();
        match os.create_process(&program, &all) {
            -1 => Err("Godot could not be started.".into()),
            _ => Ok(()),
        }
    }

    fn path(&self, name: &str) -> String {
        self.folder.get_current_dir().path_join(name).to_string()
    }

    fn save(&self, resource: Gd<Resource>, name: &str) -> Result<(), String> {
        match ResourceSaver::singleton()
            .save_ex(&resource)
            .path(&self.path(name))
            .done()
        {
            Error::OK => Ok(()),
            error => Err(format!(
                "{} could not be written: {error:?}.",
                self.path(name)
            )),
        }
    }

    /// Godot's, to run one of the addon's commands on this scene.
    fn arguments(&self, command: &str) -> [String; 6] {
        let extensions = GDExtensionManager::singleton().get_loaded_extensions();
        let manifest =
            (extensions.as_slice().iter()).find(|it| it.ends_with("/lightfoot.gdextension"));
        let addon = manifest.map_or("res://addons/lightfoot".into(), GString::get_base_dir);
        let project = ProjectSettings::singleton()
            .globalize_path("res://")
            .to_string();
        let script = format!("{addon}/level_check/{command}");
        [
            "--path".into(),
            project,
            "--script".into(),
            script,
            "--".into(),
            self.path("level.scn"),
        ]
    }
}

impl Job {
    pub fn start(copy: SceneCopy, arguments: &[String]) -> Result<Self, String> {
        let mut command = Command::new(Os::singleton().get_executable_path().to_string());
        command
            .args(["--headless", "--no-header", "--fixed-fps", "60"])
            .args(copy.arguments("find.gd"));
        command
            .args(arguments)
            .arg("--floor")
            .arg(format!("--save={}", copy.path("routes")));
        command.arg(format!("--json={}", copy.path("report.json")));
        let spawned = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.map_err(|why| format!("Godot could not be started: {why}."))?;
        let last_line = Arc::new(Mutex::new("Loading the level.".to_owned()));
        let (output, shared) = (child.stdout.take(), last_line.clone());
        let reader = std::thread::spawn(move || {
            let lines = output
                .into_iter()
                .flat_map(|it| BufReader::new(it).split(b'\n').map_while(Result::ok));
            for line in lines.filter(|line| !line.is_empty()) {
                drop(
                    shared
                        .lock()
                        .map(|mut last| *last = String::from_utf8_lossy(&line).trim().into()),
                );
            }
        });
        Ok(Self {
            copy,
            child,
            last_line,
            reader: Some(reader),
        })
    }

    pub fn progress(&self) -> String {
        self.last_line
            .lock()
            .map(|line| line.clone())
            .unwrap_or_default()
    }

    /// `None` while it runs.
    pub fn outcome(&mut self) -> Option<Outcome> {
        let status = self.child.try_wait().transpose()?;
        let failure = || Outcome {
            lines: vec![format!(
                "The search ended with no report ({status:?}). Its last words: {}",
                self.progress()
            )],
            ..Outcome::default()
        };
        Some(self.read_report().unwrap_or_else(failure))
    }

    fn read_report(&self) -> Option<Outcome> {
        let file = self.copy.path("report.json");
        let text = FileAccess::file_exists(&file).then(|| FileAccess::get_file_as_string(&file))?;
        let report: VarDictionary = Json::parse_string(&text).try_to().ok()?;
        let list = |key: &str| report.get(key)?.try_to::<VarArray>().ok();
        let points = |key| {
            Some(
                list(key)?
                    .iter_shared()
                    .filter_map(|it| point(&it))
                    .collect(),
            )
        };
        let mut outcome = Outcome {
            lines: list("lines")?
                .iter_shared()
                .map(|line| line.to_string())
                .collect(),
            floor: points("floor")?,
            traps: points("traps")?,
            ..Outcome::default()
        };
        for goal in list("goals")?.iter_shared() {
            let goal: VarDictionary = goal.try_to().ok()?;
            match goal.get("file").filter(|file| !file.is_nil()) {
                Some(file) => outcome.routes.push(load_replay(&file.to_string())?),
                None => (outcome.misses)
                    .push((goal.get("name")?.to_string(), point(&goal.get("closest")?)?)),
            }
        }
        Some(outcome)
    }
}

/// The thread ends with the process, and must not outlive the library.
impl Drop for Job {
    fn drop(&mut self) {
        drop((
            self.child.kill(),
            self.child.wait(),
            self.reader.take().map(JoinHandle::join),
        ));
    }
}

fn point(value: &Variant) -> Option<Vector3> {
    let numbers: VarArray = value.try_to().ok()?;
    let number = |index| numbers.get(index)?.try_to::<real>().ok();
    Some(Vector3::new(number(0)?, number(1)?, number(2)?))
}

fn load_replay(file: &str) -> Option<Gd<LightfootReplay>> {
    let loaded = ResourceLoader::singleton()
        .load_ex(file)
        .cache_mode(CacheMode::IGNORE)
        .done();
    loaded?.try_cast().ok()
}
