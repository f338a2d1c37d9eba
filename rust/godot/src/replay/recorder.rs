//! The `LightfootRecorder` node.

use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::classes::object::ConnectFlags;
use godot::global::Error;
use godot::prelude::*;

use super::resource::LightfootReplay;
use super::saving;
use super::session::{Mode, Owner, PlaybackSettings, Session};
use super::start::{self, Autostart, Failure, NO_MOVER};
use crate::movers::{AnyMover, StepObserver};
use crate::support::{KeepAlive, NodeRef, emit, error, in_editor, may_call, node_class};

node_class! {
    /// Records a mover's input as a LightfootReplay, and plays one back, for ghosts, demos and
    /// tests of a level. Add it as a child of the mover, or set `mover`.
    ///
    /// It follows the mover's own steps, so it pauses when the mover does and works with `step`.
    pub struct LightfootRecorder: Node {
        chosen_mover: NodeRef<Node3D>,
        loaded: Option<Gd<LightfootReplay>>,
        on_ready: Autostart,
        file: GString,
        settings: PlaybackSettings,
        session: Option<Rc<Session>>,
        /// Those of the last session, once it has ended.
        ticks: u32,
        keep_alive: KeepAlive,
    }

    properties {
        /// The DoubleJumpCharacter, VariableJumpBody or ArcJumpMover to record or drive. Empty
        /// means the recorder's parent. A change counts from the next `record` or `play`.
        #[export]
        mover: Option<Gd<Node3D>> => chosen_mover;
        /// What `play` plays. When a recording stops, a new replay is put here.
        #[export]
        replay: Option<Gd<LightfootReplay>> => loaded;
        /// Records or plays from the scene's first tick, with no script.
        #[export(enum = (Off = 0, Record = 1, Play = 2))]
        autostart: i64 => on_ready;
        /// A `.tres` or `.res` file that each recording is saved to when it stops, or when the game
        /// closes. A recording with no input replaces nothing, and a file that is replaced is kept
        /// beside the new one, as `run.1.tres` for `run.tres`. Empty saves nothing.
        #[export]
        save_path: GString [hint = SAVE_FILE, hint_string = "*.tres,*.res"] => file;

        /// How far from the recorded path the mover may be before `diverged` is emitted.
        #[export_group(name = "Playback")]
        #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
        tolerance: f64 => settings.tolerance;
        /// Puts the mover back on the recorded path after every tick. For a ghost, which should
        /// show the run even if a platform is elsewhere this time.
        #[export]
        follow_path: bool => settings.follows_path;
    }

    read_only {
        /// How many ticks the current or the last run has recorded or played. Read-only.
        current_tick: i64;
    }

    impl {
        /// Waits for a script to call `record` or `play`.
        #[constant]
        const AUTOSTART_OFF: i64 = Autostart::Off as i64;
        /// Records from the first tick.
        #[constant]
        const AUTOSTART_RECORD: i64 = Autostart::Record as i64;
        /// Plays from the first tick.
        #[constant]
        const AUTOSTART_PLAY: i64 = Autostart::Play as i64;

        /// Playback has played its last tick, a recording could not go on, or a change of
        /// tick rate has stopped either. `stop` does not emit it.
        #[signal]
        fn finished();

        /// Playback left the recorded path: `tick`, counted from 1, ended `distance` metres from its
        /// checkpoint. It is emitted once for each playback, which goes on.
        #[signal]
        fn diverged(tick: i64, distance: f64);

        /// Starts a new recording from the mover's next step, and stops what was running.
        #[func(gd_self)]
        fn record(this: Gd<Self>) -> Error {
            Self::start(this, "record()", Self::begin_recording)
        }

        /// Puts the mover where `replay` began, and from its next step gives it the recorded input
        /// in place of the player's. It stops what was running, so after `record` it plays that
        /// recording. If it cannot play, an error says why.
        #[func(gd_self)]
        fn play(this: Gd<Self>) -> Error {
            Self::start(this, "play()", Self::begin_playback)
        }

        /// Ends a recording, which becomes `replay`, or ends playback, which gives the mover back
        /// to the player.
        #[func(gd_self)]
        fn stop(mut this: Gd<Self>) {
            if may_call(this.upcast_ref(), "stop()") {
                this.bind_mut().end_session();
            }
        }

        /// Whether a recording is running.
        #[func]
        fn is_recording(&self) -> bool {
            self.session.as_deref().is_some_and(Session::is_recording)
        }

        /// Whether playback is running. It is not once the mover has been freed.
        #[func]
        fn is_playing(&self) -> bool {
            self.session.as_deref().is_some_and(Session::is_playing)
        }

        #[func]
        fn get_current_tick(&self) -> i64 {
            self.session.as_deref().map_or(self.ticks, Session::ticks).into()
        }
    }
}

#[godot_api]
impl INode for LightfootRecorder {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::READY if !in_editor() => self.queue_autostart(),
            NodeNotification::PREDELETE => {
                self.end_session();
                self.keep_alive.on_predelete(self);
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let lacks_replay = self.on_ready == Autostart::Play && self.loaded.is_none();
        let warnings = [
            self.find_mover()
                .is_none()
                .then(|| format!("This recorder {NO_MOVER}.")),
            lacks_replay.then(|| "There is nothing to play. Load a file into `replay`.".into()),
        ];
        warnings.iter().flatten().map(GString::from).collect()
    }
}

impl LightfootRecorder {
    /// A new one, outside the tree, that has begun to play. The caller frees it. `None` after an
    /// error that says why not.
    pub(crate) fn playing(mover: &Gd<Node3D>, replay: &Gd<LightfootReplay>) -> Option<Gd<Self>> {
        let mut this = Self::new_alloc();
        this.set_name("Route");
        this.bind_mut().set_mover(Some(mover.clone()));
        this.bind_mut().loaded = Some(replay.clone());
        if Self::play(this.clone()) == Error::OK {
            return Some(this);
        }
        this.free();
        None
    }

    /// For a scene that is yet to enter the tree: no recorder in it will save over a file.
    pub(crate) fn stop_autostarts(root: &Node) {
        let recorders = root
            .find_children_ex("*")
            .type_("LightfootRecorder")
            .owned(false)
            .done();
        for mut recorder in recorders.iter_shared().map(Gd::cast::<Self>) {
            let mut recorder = recorder.bind_mut();
            if recorder.on_ready == Autostart::Record {
                recorder.on_ready = Autostart::Off;
            }
        }
    }

    pub(crate) fn loaded_replay(&self) -> Option<Gd<LightfootReplay>> {
        self.loaded.clone()
    }

    fn find_mover(&self) -> Option<AnyMover> {
        let chosen = self.chosen_mover.get().cloned().map(Gd::upcast);
        AnyMover::of(chosen.or_else(|| self.base().get_parent())?)
    }

    fn start(
        mut this: Gd<Self>,
        method: &str,
        begin: fn(&mut Gd<Self>) -> Result<(), Failure>,
    ) -> Error {
        let node = this.clone().upcast::<Node>();
        if !may_call(&node, method) {
            return Error::ERR_UNAVAILABLE;
        }
        let _hold = this.bind().keep_alive.hold();
        let Err(Failure(code, why)) = begin(&mut this) else {
            return Error::OK;
        };
        if let Some(why) = why {
            error(&node, &format!("{method} {why}."));
        }
        code
    }

    fn begin_recording(this: &mut Gd<Self>) -> Result<(), Failure> {
        let mut recorder = this.bind_mut();
        let mover = start::usable(recorder.find_mover())?;
        let mode = start::recording(&mover)?;
        recorder.attach(mover, mode);
        Ok(())
    }

    fn begin_playback(this: &mut Gd<Self>) -> Result<(), Failure> {
        let mut recorder = this.bind_mut();
        recorder.end_session();
        let mut mover = start::usable(recorder.find_mover())?;
        let replay = recorder.loaded.as_ref().and_then(|it| it.bind().content());
        let hold = recorder.keep_alive.hold();
        drop(recorder);

        let playback = start::playback(&mut mover, replay)?;
        if playback.upcoming().is_none() {
            this.bind_mut().ticks = 0;
            this.run_deferred_gd(|this| {
                let _hold = this.bind().keep_alive.hold();
                emit(&this, "finished", &[]);
            });
        } else if !hold.is_freed() {
            this.bind_mut().attach(mover, Mode::Playing(playback));
        }
        Ok(())
    }

    fn attach(&mut self, mut mover: AnyMover, mode: Mode) {
        self.end_session();
        let owner = Owner {
            node: self.to_gd().upcast(),
            keep_alive: self.keep_alive.clone(),
            stop: |node| Self::stop(node.cast()),
        };
        let session = Rc::new(Session::new(owner, mover.clone(), mode, self.settings));
        let observer: Rc<dyn StepObserver> = session.clone();
        mover.with_motor(|motor| motor.observers.add(&observer));
        self.session = Some(session);
    }

    fn end_session(&mut self) {
        let Some(session) = self.session.take() else {
            return;
        };
        self.ticks = session.ticks();
        if let Some(replay) = session.end().map(LightfootReplay::holding) {
            if self.ticks > 0
                && !self.file.is_empty()
                && let Err(why) = saving::save_take(&replay, &self.file)
            {
                let message = format!("{why}. The recording is only in `replay`.");
                error(&self.base(), &message);
            }
            self.loaded = Some(replay);
        }
    }

    /// Waits for the tick to begin, since a `_ready` further up may still place the mover.
    fn queue_autostart(&self) {
        if self.on_ready == Autostart::Off {
            return;
        }
        let this = self.to_gd();
        let start = Callable::from_linked_fn("lightfoot_autostart", &self.to_gd(), move |_| {
            let recorder = this.bind();
            let is_due = recorder.session.is_none() && this.is_inside_tree();
            let choice = is_due.then_some(recorder.on_ready);
            drop(recorder);
            match choice {
                Some(Autostart::Record) => Self::record(this.clone()),
                Some(Autostart::Play) => Self::play(this.clone()),
                _ => Error::OK,
            };
        });
        let mut tree = self.base().get_tree();
        tree.connect_flags("physics_frame", &start, ConnectFlags::ONE_SHOT);
    }

    fn changed(&mut self, _property: &str) {
        if let Some(session) = &self.session {
            session.settings.set(self.settings);
        }
        if in_editor() {
            self.base_mut().update_configuration_warnings();
        }
    }
}
