//! What the two commands share: their arguments, the level's script errors, and how they end.

use godot::classes::node::ProcessMode;
use godot::classes::object::ConnectFlags;
use godot::classes::{Engine, Os, ResourceLoader, SceneTree};
use godot::prelude::*;
use lightfoot_core::route::Problem;

use super::arguments::Tool;
use super::options::Options;
use super::verdict::Verdict;

#[derive(Clone)]
pub(crate) struct Command {
    pub tree: Gd<SceneTree>,
    pub options: Options,
    tool: Tool,
    /// The arguments that are no options.
    files: Vec<String>,
    /// The first thing that is wrong with the options.
    problem: Option<Problem>,
    has_script_failed: Callable,
}

impl Command {
    /// `None` after an error, if the main loop is no scene tree.
    pub fn read(tool: Tool, has_script_failed: Callable) -> Option<Self> {
        let main_loop = Engine::singleton().get_main_loop();
        let Some(tree) = main_loop.and_then(|it| it.try_cast::<SceneTree>().ok()) else {
            let script = tool.script();
            godot_error!("Lightfoot: run_command() needs a scene tree. Run level_check/{script}.");
            return None;
        };
        let (mut options, mut files, mut problem) = (Options::default(), Vec::new(), None);
        // All are read, so that --json gets the report of a mistake that comes before it.
        for argument in Os::singleton().get_cmdline_user_args().as_slice() {
            match argument.to_string() {
                option if option.starts_with("--") => {
                    problem = problem.or(options.read(&option, tool).err());
                }
                file => files.push(file),
            }
        }
        Some(Self {
            tree,
            options,
            tool,
            files,
            problem,
            has_script_failed,
        })
    }

    /// The `N` files, which are `wanted`. It prints the usage if the arguments are wrong.
    pub fn files<const N: usize>(&self, wanted: &str) -> Result<[String; N], Problem> {
        let files = self.files.clone().try_into();
        let files = files.map_err(|_| format!("give {wanted}, after `--`"));
        self.problem.clone().map_or(files, Err).inspect_err(|_| {
            let script = self.tree.get_script().map(|it| it.get_path().to_string());
            godot_print!("{}", self.tool.usage(&script.unwrap_or_default()));
        })
    }

    /// `what` says what the file has to be.
    pub fn load<T: Inherits<Resource>>(path: &str, what: &str) -> Result<Gd<T>, Problem> {
        let mut loader = ResourceLoader::singleton();
        if !loader.exists(path) {
            return Err(format!(
                "{path} is not {what}. Give its path from the project's folder"
            ));
        }
        let loaded = loader.load(path).and_then(|it| it.try_cast().ok());
        loaded.ok_or_else(|| format!("{path} is damaged, or is not {what}"))
    }

    /// Godot runs on after a script's error, with guards that may no longer patrol.
    pub fn check_scripts(&self) -> Result<(), Problem> {
        let is_alive = self.has_script_failed.is_valid();
        match is_alive && self.has_script_failed.call(&[]).booleanize() {
            true => Err("a script failed, so the level did not run as written. See above".into()),
            false => Ok(()),
        }
    }

    /// Waits for the autoloads, which a game's first scene follows too.
    pub fn when_ready(self, begin: fn(&Self)) {
        if let Some(mut root) = self.tree.get_root() {
            let begin = Callable::from_linked_fn("lightfoot_command", &root, move |_| begin(&self));
            root.connect_flags("ready", &begin, ConnectFlags::ONE_SHOT);
        }
    }

    /// Adds the node that does the work. It outlasts a pause and a change of scene.
    pub fn add(&self, mut node: Gd<Node>, name: &str) {
        node.set_name(name);
        node.set_process_mode(ProcessMode::ALWAYS);
        if let Some(mut root) = self.tree.get_root() {
            root.add_child(&node);
        }
    }

    pub fn end(&self, lines: &[String], verdict: Verdict) {
        godot_print!("{}", lines.join("\n"));
        let mut tree = self.tree.clone();
        tree.quit_ex().exit_code(verdict.exit_code()).done();
    }
}
