//! What the route bar offers and draws, for the selection and the last search.

use godot::classes::{Control, EditorInterface};
use godot::global::Error;
use godot::prelude::*;

use super::bar::{Click, RouteBar};
use super::drawing;
use super::playback::Playback;
use crate::debug_draw::{Canvas, Sketch};
use crate::editor::style::GIZMO_LAYER;
use crate::judge::Options;
use crate::movers::AnyMover;
use crate::replay::{LightfootRecorder, LightfootReplay};
use crate::route::{LightfootRouteFinder, Report, SceneCopy, SearchProcess};
use crate::support::lineage;

pub(crate) struct RoutePanel {
    bar: RouteBar,
    canvas: Canvas,
    search: Option<Search>,
    playback: Option<Playback>,
    /// The replay that is drawn and its length, or else whether the search's report is.
    drawn: (Option<(InstanceId, u32)>, bool),
}

struct Search {
    /// The root of the scene that it is for.
    scene: InstanceId,
    options: Options,
    state: State,
}

enum State {
    /// With the last word on its progress.
    Running(SearchProcess, String),
    Done(Report),
}

impl RoutePanel {
    pub fn under(plugin: &mut Node) -> Self {
        Self {
            bar: RouteBar::new(),
            canvas: Canvas::under(plugin, "LightfootRoutes", GIZMO_LAYER),
            search: None,
            playback: None,
            drawn: (None, false),
        }
    }

    pub fn row(&self) -> Gd<Control> {
        self.bar.row.clone()
    }

    pub fn status(&self) -> Gd<Control> {
        self.bar.status.clone().upcast()
    }

    /// On each frame. `nodes` are Lightfoot's own in the edited scene.
    pub fn update(&mut self, nodes: &[Gd<Node>]) {
        let editor = EditorInterface::singleton();
        let root = editor.get_edited_scene_root();
        let selection = editor.get_selection().map(|it| it.get_selected_nodes());
        let selected: Vec<_> = selection.iter().flat_map(Array::iter_shared).collect();
        let has_mover =
            (nodes.iter()).any(|it| it.is_instance_valid() && AnyMover::of(it.clone()).is_some());
        let replay = inspected_replay(&selected);
        if let Some((click, root)) = self.bar.take_click().zip(root.as_ref()) {
            self.obey(click, root, &selected, replay.as_ref());
        }
        self.poll_search();
        self.playback.take_if(Playback::poll);

        let scene = root.as_ref().map(Gd::instance_id);
        let state = (self.search.as_ref().filter(|it| Some(it.scene) == scene)).map(|it| &it.state);
        let (mut offered, report, lines) = match state {
            Some(State::Running(_, progress)) => {
                (vec![Click::Cancel], None, vec![progress.clone()])
            }
            Some(State::Done(report)) => (vec![Click::Clear], Some(report), report.lines.clone()),
            None => (Vec::new(), None, Vec::new()),
        };
        let has_goal = selected
            .iter()
            .any(|it| Some(it) != root.as_ref() && is_goal_or_finder(it));
        let has_route = replay.is_some() || report.is_some_and(|it| it.routes().next().is_some());
        offered.extend(
            (has_mover && has_goal && !offered.contains(&Click::Cancel)).then_some(Click::Find),
        );
        offered.extend(match self.playback {
            Some(_) => Some(Click::Stop),
            None => (has_mover && has_route).then_some(Click::Play),
        });
        self.bar.show(&offered, &lines);

        let length =
            |replay: &Gd<LightfootReplay>| replay.bind().content().map_or(0, |it| it.track.ticks());
        let wanted = (
            replay.as_ref().map(|it| (it.instance_id(), length(it))),
            report.is_some(),
        );
        if std::mem::replace(&mut self.drawn, wanted) != wanted {
            let mut sketch = Sketch::default();
            match (&replay, report) {
                (Some(replay), _) => drawing::add_replay(&mut sketch, replay),
                (None, Some(report)) => drawing::add_report(&mut sketch, report),
                (None, None) => {}
            }
            self.canvas.show(&sketch);
        }
        if let Some(viewport) = editor
            .get_editor_viewport_3d()
            .filter(|_| wanted != (None, false))
        {
            self.canvas
                .fit_captions(&viewport, editor.get_editor_scale());
            self.canvas
                .separate_captions(&viewport, editor.get_editor_scale());
        }
    }

    fn obey(
        &mut self,
        click: Click,
        root: &Gd<Node>,
        selected: &[Gd<Node>],
        replay: Option<&Gd<LightfootReplay>>,
    ) {
        let done = match click {
            Click::Find => self.find(root, selected),
            Click::Play => self.play(root, replay),
            Click::Stop => {
                self.playback = None;
                Ok(())
            }
            Click::Cancel | Click::Clear => {
                self.search = None;
                Ok(())
            }
        };
        if let Err(why) = done {
            godot_error!("Lightfoot: {why}.");
        }
    }

    /// A finder in the scene gives the options, and the goals too unless others are selected.
    fn find(&mut self, root: &Gd<Node>, selected: &[Gd<Node>]) -> Result<(), String> {
        let in_scene = root
            .find_children_ex("*")
            .type_("LightfootRouteFinder")
            .done();
        let mut finders = selected.iter().cloned().chain(in_scene.iter_shared());
        let finder = finders.find_map(|node| node.try_cast::<LightfootRouteFinder>().ok());
        let goals = selected
            .iter()
            .filter(|it| it.is_class("Node3D") && is_goal_or_finder(it));
        let goals: PackedStringArray =
            (goals.map(|it| GString::from(&root.get_path_to(it)))).collect();
        let mut options = finder.map_or_else(Options::default, |it| it.bind().options());
        if !goals.is_empty() {
            (options.goals, options.goal_group) = (goals, StringName::default());
        }
        self.bar.apply_switches(&mut options);
        let process = SearchProcess::start(copy_of(root)?, &options)?;
        self.search = Some(Search {
            scene: root.instance_id(),
            options,
            state: State::Running(process, "Loading the level.".into()),
        });
        Ok(())
    }

    /// The inspected `replay`, or else the first route of the search.
    fn play(
        &mut self,
        root: &Gd<Node>,
        replay: Option<&Gd<LightfootReplay>>,
    ) -> Result<(), String> {
        let found = self.search.as_ref().and_then(|search| match &search.state {
            State::Done(report) => Some((report.routes().next()?, search.options.clone())),
            State::Running(..) => None,
        });
        if let Some((replay, options)) = replay.map(|it| (it, Options::default())).or(found) {
            self.playback = Some(Playback::start(copy_of(root)?, replay, &options)?);
        }
        Ok(())
    }

    fn poll_search(&mut self) {
        if let Some(Search { state, .. }) = &mut self.search
            && let State::Running(process, progress) = state
            && let Some(report) = process.poll(|sentence| *progress = sentence)
        {
            godot_print!("{}", report.lines.join("\n"));
            *state = State::Done(report);
        }
    }
}

/// With its unsaved changes.
fn copy_of(root: &Gd<Node>) -> Result<SceneCopy, String> {
    let mut scene = PackedScene::new_gd();
    match scene.pack(root) {
        Error::OK => SceneCopy::of(&scene),
        error => Err(format!("the scene could not be packed ({error:?})")),
    }
}

fn is_goal_or_finder(node: &Gd<Node>) -> bool {
    node.is_class("LightfootRouteFinder")
        || node.is_class("Node3D") && lineage(node).all(|it| AnyMover::of(it).is_none())
}

/// The one that is open in the inspector, or that a selected recorder holds.
fn inspected_replay(selected: &[Gd<Node>]) -> Option<Gd<LightfootReplay>> {
    let inspected = EditorInterface::singleton()
        .get_inspector()
        .and_then(|it| it.get_edited_object());
    let mut recorders = selected
        .iter()
        .filter_map(|it| it.clone().try_cast::<LightfootRecorder>().ok());
    let held = || recorders.find_map(|recorder| recorder.bind().loaded_replay());
    inspected.and_then(|it| it.try_cast().ok()).or_else(held)
}
