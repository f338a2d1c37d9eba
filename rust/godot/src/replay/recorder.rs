//! The `LightfootRecorder` node.

use godot::classes::notify::NodeNotification;
use godot::classes::object::ConnectFlags;
use godot::global::Error;
use godot::prelude::*;
use lightfoot_core::bounded::{self, Bounded, Metres};

use super::recorded_mover::RecordedMover;
use super::resource::LightfootReplay;
use super::session::Session;
use crate::support::{Field, NodeRef, in_editor, node_class};

pub(super) const NO_MOVER: &str = "has no mover. Set `mover` to a DoubleJumpCharacter, a \
     VariableJumpBody or an ArcJumpMover, or make the recorder a child of one";

node_class! {
    /// Records a mover's input as a LightfootReplay, and plays one back, for ghosts, demos and
    /// tests of a level. Add it as a child of the mover, or set `mover`.
    ///
    /// It follows the mover's own steps, so it pauses when the mover does and works with `step`.
    pub struct LightfootRecorder: Node {
        chosen_mover: NodeRef<Node3D>,
        pub(super) loaded: Option<Gd<LightfootReplay>>,
        on_ready: Autostart,
        pub(super) file: GString,
        #[init(val = Metres::new(0.05).expect("within the range"))]
        pub(super) leeway: Metres,
        pub(super) holds_to_path: bool,
        pub(super) session: Option<Session>,
        pub(super) ticks: u32,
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
        /// closes. It replaces what was there. Empty saves nothing.
        #[export]
        save_path: GString [hint = SAVE_FILE, hint_string = "*.tres,*.res"] => file;

        /// How far from the recorded path the mover may be before `diverged` is emitted.
        #[export_group(name = "Playback")]
        #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
        tolerance: f64 => leeway;
        /// Puts the mover back on the recorded path after every tick. For a ghost, which should
        /// show the run even if a platform is elsewhere this time.
        #[export]
        follow_path: bool => holds_to_path;
    }

    read_only {
        /// How many ticks the current or the last run has recorded or played. Read-only.
        current_tick: i64;
    }

    impl {
        /// Waits for a script to call `record` or `play`.
        #[constant]
        const AUTOSTART_OFF: i64 = 0;
        /// Records from the first tick.
        #[constant]
        const AUTOSTART_RECORD: i64 = 1;
        /// Plays from the first tick.
        #[constant]
        const AUTOSTART_PLAY: i64 = 2;

        /// Playback has played its last tick, or a recording could take no more. `stop` does not
        /// emit it.
        #[signal]
        fn finished();

        /// Playback left the recorded path: `tick`, counted from 1, ended `distance` metres from its
        /// checkpoint. It is emitted once for each playback, which goes on.
        #[signal]
        fn diverged(tick: i64, distance: f64);

        /// Starts a new recording from the mover's next step, and stops what was running.
        #[func]
        fn record(&mut self) -> Error {
            self.begin_recording()
        }

        /// Puts the mover where `replay` began, and from its next step gives it the recorded input
        /// in place of the player's. It stops what was running, so after `record` it plays that
        /// recording. If it cannot play, an error says why.
        #[func]
        fn play(&mut self) -> Error {
            self.begin_playback()
        }

        /// Ends a recording, which becomes `replay`, or ends playback, which gives the mover back
        /// to the player.
        #[func]
        fn stop(&mut self) {
            self.end_session();
        }

        /// Whether a recording is running.
        #[func]
        fn is_recording(&self) -> bool {
            self.session.as_ref().is_some_and(Session::is_recording)
        }

        /// Whether playback is running. It is not once the mover has been freed.
        #[func]
        fn is_playing(&self) -> bool {
            self.session.as_ref().is_some_and(Session::is_playing)
        }

        #[func]
        fn get_current_tick(&self) -> i64 {
            self.ticks.into()
        }
    }
}

#[godot_api]
impl INode for LightfootRecorder {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::READY if !in_editor() => self.queue_autostart(),
            NodeNotification::PREDELETE => self.end_session(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let lacks_replay = self.on_ready.0 == Self::AUTOSTART_PLAY && self.loaded.is_none();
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
    pub(super) fn find_mover(&self) -> Option<RecordedMover> {
        let parent = || self.base().get_parent()?.try_cast().ok();
        RecordedMover::of(self.chosen_mover.get().cloned().or_else(parent)?)
    }

    /// Waits for the tick to begin, since a `_ready` further up may still place the mover.
    fn queue_autostart(&self) {
        if self.on_ready.0 == Self::AUTOSTART_OFF {
            return;
        }
        let mut recorder = self.to_gd();
        let start = Callable::from_linked_fn("lightfoot_autostart", &self.to_gd(), move |_| {
            let mut recorder = recorder.bind_mut();
            if recorder.session.is_none() && recorder.base().is_inside_tree() {
                match recorder.on_ready.0 {
                    Self::AUTOSTART_RECORD => recorder.begin_recording(),
                    Self::AUTOSTART_PLAY => recorder.begin_playback(),
                    _ => Error::OK,
                };
            }
        });
        let mut tree = self.base().get_tree();
        tree.connect_flags("physics_frame", &start, ConnectFlags::ONE_SHOT);
    }

    fn changed(&mut self, _property: &str) {
        if in_editor() {
            self.base_mut().update_configuration_warnings();
        }
    }
}

/// One of the `AUTOSTART_` constants.
#[derive(Default)]
struct Autostart(i64);

impl Field<i64> for Autostart {
    fn read(&self) -> i64 {
        self.0
    }

    fn write(&mut self, value: i64) -> Result<(), String> {
        let last = LightfootRecorder::AUTOSTART_PLAY as f64;
        bounded::check(value as f64, 0.0, last).map_err(|why| why.to_string())?;
        self.0 = value;
        Ok(())
    }
}

impl Field<Option<Gd<LightfootReplay>>> for Option<Gd<LightfootReplay>> {
    fn read(&self) -> Self {
        self.clone()
    }

    fn write(&mut self, value: Self) -> Result<(), String> {
        *self = value;
        Ok(())
    }
}
