//! Running the addon's commands in another Godot, on a copy of a scene. The level's scripts may
//! reload, pause or quit their game, and that must not be the editor or the game that asks.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use godot::classes::resource_loader::CacheMode;
use godot::classes::{
    DirAccess, Engine, GDExtensionManager, Os, ProjectSettings, ResourceLoader, ResourceSaver,
    SceneTree,
};
use godot::global::Error;
use godot::prelude::*;
use lightfoot_core::route::Problem;

use super::report::Report;
use super::stage::{Autoloads, Teller};
use super::task;
use crate::judge::{Options, Tool, Verdict};
use crate::replay::LightfootReplay;

/// What a line of progress starts with, to tell it from the report and from the level's own output.
pub(super) const PROGRESS: &str = "... ";
/// The metadata by which a copy of a scene takes its game's tick rate to another process.
pub(super) const TICK_RATE: &str = "lightfoot_tick_rate";
/// Each look at the output waits this long, so that a headless game does not spin meanwhile.
const WAIT: Duration = Duration::from_millis(1);
const LEVEL: &str = "level.scn";

/// A scene in a temporary folder, which goes with this.
pub(crate) struct SceneCopy {
    folder: Gd<DirAccess>,
}

/// It is ended when this is dropped.
pub(crate) struct Process {
    child: Child,
    lines: Receiver<Line>,
    readers: Vec<JoinHandle<()>>,
    copy: SceneCopy,
}

struct Line {
    text: String,
    is_error: bool,
}

pub(crate) struct SearchProcess(Process);

/// An export template runs no script from the command line. The web's library so leaves this out.
pub(super) fn is_possible() -> bool {
    !cfg!(target_family = "wasm") && Os::singleton().has_feature("editor")
}

pub(super) async fn search(
    tree: &SceneTree,
    scene: &Gd<PackedScene>,
    options: &Options,
    tell: Teller,
) -> Report {
    let mut scene = scene.duplicate_resource();
    Autoloads::capture(tree).send_with(&mut scene);
    scene.set_meta(
        TICK_RATE,
        &Engine::singleton()
            .get_physics_ticks_per_second()
            .to_variant(),
    );
    let mut search = match SceneCopy::of(&scene).and_then(|it| SearchProcess::start(it, options)) {
        Ok(search) => search,
        Err(problem) => return Report::of_problem(&problem),
    };
    loop {
        task::next_moment().await;
        task::until_between_frames().await;
        if let Some(report) = search.poll(&tell) {
            return report;
        }
    }
}

impl SceneCopy {
    pub fn of(scene: &Gd<PackedScene>) -> Result<Self, Problem> {
        let folder = DirAccess::create_temp_ex().prefix("lightfoot").done();
        let copy = Self {
            folder: folder.ok_or("no temporary folder could be made")?,
        };
        copy.add(&scene.clone().upcast(), LEVEL)?;
        Ok(copy)
    }

    /// Returns the file's path.
    pub fn add(&self, resource: &Gd<Resource>, name: &str) -> Result<String, Problem> {
        let path = self.path(name);
        match ResourceSaver::singleton()
            .save_ex(resource)
            .path(&path)
            .done()
        {
            Error::OK => Ok(path),
            error => Err(format!("{path} could not be written ({error:?})")),
        }
    }

    fn path(&self, name: &str) -> String {
        self.folder.get_current_dir().path_join(name).to_string()
    }
}

impl Process {
    /// `switches` are Godot's own, and `arguments` follow the scene.
    pub fn start(
        copy: SceneCopy,
        tool: Tool,
        switches: &[&str],
        arguments: &[String],
    ) -> Result<Self, Problem> {
        let project = ProjectSettings::singleton().globalize_path("res://");
        let script = format!("{}/level_check/{}", addon_folder(), tool.script());
        let spawned = Command::new(Os::singleton().get_executable_path().to_string())
            .args(switches)
            .args([
                "--no-header",
                "--path",
                &project.to_string(),
                "--script",
                &script,
            ])
            .args(["--", &copy.path(LEVEL)])
            .args(arguments)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn();
        let mut child = spawned.map_err(|why| format!("Godot could not be started: {why}"))?;
        let (sender, lines) = mpsc::channel();
        let readers = [
            (child.stdout.take()).map(|it| read_lines(it, false, sender.clone())),
            (child.stderr.take()).map(|it| read_lines(it, true, sender)),
        ];
        Ok(Self {
            child,
            lines,
            readers: readers.into_iter().flatten().collect(),
            copy,
        })
    }

    /// Gives `take` what it has printed since the last call, and passes its errors on. Once it has
    /// ended and all is read, it returns how it ended.
    pub fn poll(&mut self, mut take: impl FnMut(String)) -> Option<ExitStatus> {
        let first = self.lines.recv_timeout(WAIT);
        let is_all_read = matches!(first, Err(RecvTimeoutError::Disconnected));
        for line in first.into_iter().chain(self.lines.try_iter()) {
            match line.is_error {
                true => godot::global::printerr(vslice![line.text]),
                false => take(line.text),
            }
        }
        self.child.try_wait().ok()?.filter(|_| is_all_read)
    }
}

/// The threads end with the process, and must not outlive the library.
impl Drop for Process {
    fn drop(&mut self) {
        drop((self.child.kill(), self.child.wait()));
        self.readers.drain(..).for_each(|it| drop(it.join()));
    }
}

fn read_lines(
    pipe: impl Read + Send + 'static,
    is_error: bool,
    lines: Sender<Line>,
) -> JoinHandle<()> {
    std::thread::spawn(move || {
        for bytes in BufReader::new(pipe).split(b'\n').map_while(Result::ok) {
            let text = String::from_utf8_lossy(&bytes).trim_end().to_owned();
            drop(lines.send(Line { text, is_error }));
        }
    })
}

fn addon_folder() -> GString {
    let extensions = GDExtensionManager::singleton().get_loaded_extensions();
    let manifest = (extensions.as_slice().iter()).find(|it| it.ends_with("/lightfoot.gdextension"));
    manifest.map_or("res://addons/lightfoot".into(), GString::get_base_dir)
}

impl SearchProcess {
    pub fn start(copy: SceneCopy, options: &Options) -> Result<Self, Problem> {
        let options = Options {
            save_folder: (&copy.path("routes")).into(),
            json_file: (&copy.path("report.json")).into(),
            json_has_floor: true,
            ..options.clone()
        };
        let switches = ["--headless", "--fixed-fps", "60"];
        Process::start(
            copy,
            Tool::Finder,
            &switches,
            &options.arguments(Tool::Finder),
        )
        .map(Self)
    }

    /// Gives `tell` each new sentence on its progress. `None` while it runs.
    pub fn poll(&mut self, mut tell: impl FnMut(String)) -> Option<Report> {
        let status = self.0.poll(|line| {
            // The level's scripts print too.
            if let Some(sentence) = line.strip_prefix(PROGRESS) {
                tell(sentence.to_owned());
            }
        })?;
        let failure = || Report::of_problem(&format!("the search ended with no report ({status})"));
        Some(self.read_report(status).unwrap_or_else(failure))
    }

    fn read_report(&self, status: ExitStatus) -> Option<Report> {
        let bytes = std::fs::read(self.0.copy.path("report.json")).ok()?;
        let mut report: Report = serde_json::from_slice(&bytes).ok()?;
        report.verdict = Verdict::of_exit_code(status.code());
        for goal in &mut report.goals {
            if let Some(file) = goal.file.take() {
                goal.replay = Some(load_replay(&file)?);
            }
        }
        Some(report)
    }
}

/// It has no path, since its file will soon be gone.
fn load_replay(file: &str) -> Option<Gd<LightfootReplay>> {
    let mut loader = ResourceLoader::singleton();
    let loaded = loader.load_ex(file).cache_mode(CacheMode::IGNORE).done();
    loaded?.duplicate_resource().try_cast().ok()
}
