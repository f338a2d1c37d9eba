//! A recording or a playback that is running, and what each of the mover's steps does to it.

use std::cell::{Cell, RefCell};

use glam::Vec3;
use godot::classes::Engine;
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Metres};
use lightfoot_core::movement::AbilityInput;
use lightfoot_core::movement::Input;
use lightfoot_core::replay::{Divergence, Frame, Playback, Replay, TrackWriter, Turn};

use super::turns::Turns;
use crate::movers::{AnyMover, StepObserver};
use crate::support::{KeepAlive, ToGodotType, emit, error};

pub(super) enum Mode {
    Recording { head: Replay, track: TrackWriter },
    Playing(Playback),
}

impl Mode {
    pub fn recording(head: Replay) -> Self {
        let mut track = TrackWriter::default();
        track.note_capture(&head.snapshot);
        Self::Recording { head, track }
    }
}

#[derive(Clone, Copy)]
pub(super) struct PlaybackSettings {
    pub tolerance: Metres,
    pub follows_path: bool,
}

impl Default for PlaybackSettings {
    fn default() -> Self {
        Self {
            tolerance: Metres::new(0.05).expect("within the range"),
            follows_path: false,
        }
    }
}

/// The recorder that a session belongs to.
pub(super) struct Owner {
    pub node: Gd<Node>,
    pub keep_alive: KeepAlive,
    /// Makes the recorder end the session.
    pub stop: fn(Gd<Node>),
}

/// What a step leaves to do once the mover has emitted its own signals.
#[derive(Default)]
struct Pending {
    correction: Option<Vec3>,
    divergence: Option<Divergence>,
    is_over: bool,
}

/// The mover holds it weakly, so dropping it lets the mover go.
pub(super) struct Session {
    owner: Owner,
    mover: AnyMover,
    node: Gd<Node3D>,
    turns: Cell<Turns>,
    /// What scripts turned before the step that is being recorded.
    turn: Cell<Turn>,
    tick_rate: u32,
    /// `None` once it has ended, which a signal handler may do in the middle of a step.
    mode: RefCell<Option<Mode>>,
    pending: RefCell<Pending>,
    pub settings: Cell<PlaybackSettings>,
}

impl Session {
    pub fn new(owner: Owner, mover: AnyMover, mode: Mode, settings: PlaybackSettings) -> Self {
        Self {
            owner,
            node: mover.as_node_3d(),
            turns: Cell::new(Turns::default().settled(&mover)),
            turn: Cell::default(),
            mover,
            tick_rate: tick_rate(),
            mode: RefCell::new(Some(mode)),
            pending: RefCell::default(),
            settings: Cell::new(settings),
        }
    }

    pub fn is_recording(&self) -> bool {
        matches!(*self.mode.borrow(), Some(Mode::Recording { .. }))
    }

    pub fn is_playing(&self) -> bool {
        !self.is_recording() && self.node.is_instance_valid()
    }

    pub fn ticks(&self) -> u32 {
        match &*self.mode.borrow() {
            Some(Mode::Recording { track, .. }) => track.ticks(),
            Some(Mode::Playing(playback)) => playback.ticks(),
            None => 0,
        }
    }

    /// Returns the replay, if it was a recording.
    pub fn end(&self) -> Option<Replay> {
        let Mode::Recording { head, track } = self.mode.take()? else {
            return None;
        };
        let track = track.finish();
        Some(Replay { track, ..head })
    }

    fn has_ended(&self) -> bool {
        self.mode.borrow().is_none()
    }

    /// Adds a step to the recording, or compares it with the one that is played.
    fn follow(
        &self,
        mode: &mut Mode,
        frame: Frame,
        abilities: &[(String, AbilityInput)],
    ) -> Result<(), String> {
        let (before, now) = (self.tick_rate, tick_rate());
        if now != before {
            return Err(format!(
                "a replay has one tick rate, and the game went from {before} ticks a second to \
                 {now}; set Engine.physics_ticks_per_second before record() or play()"
            ));
        }
        match mode {
            Mode::Recording { track, .. } => track
                .push_with(frame, abilities, self.turn.take())
                .map_err(|why| why.to_string())?,
            Mode::Playing(playback) => {
                check_abilities(playback, abilities)?;
                let (settings, mut pending) = (self.settings.get(), self.pending.borrow_mut());
                let checkpoint = playback.upcoming().map(|recorded| recorded.position);
                pending.correction =
                    checkpoint.filter(|&at| settings.follows_path && at != frame.position);
                let divergence = playback.advance(frame.position, settings.tolerance);
                pending.divergence = pending.divergence.or(divergence);
                pending.is_over = playback.upcoming().is_none();
            }
        }
        Ok(())
    }
}

impl StepObserver for Session {
    fn feed(&self) -> Option<Input> {
        match self.mode.borrow().as_ref()? {
            Mode::Playing(playback) => playback.upcoming().map(|frame| frame.input),
            Mode::Recording { .. } => None,
        }
    }

    fn feed_ability(&self, name: &str) -> Option<AbilityInput> {
        let Some(Mode::Playing(playback)) = &*self.mode.borrow() else {
            return None;
        };
        let recorded = playback.upcoming_abilities().find(|it| it.0 == name);
        Some(recorded.map(|it| it.1).unwrap_or_default())
    }

    fn before_step(&self) {
        let recorded = match &*self.mode.borrow() {
            Some(Mode::Playing(playback)) => Some(playback.upcoming_turn()),
            _ => None,
        };
        match recorded {
            Some(turn) => self.turns.update(|turns| turns.replay(&self.mover, turn)),
            None => self.turn.set(self.turns.get().observe(&self.mover)),
        }
    }

    fn is_feeding(&self) -> bool {
        matches!(*self.mode.borrow(), Some(Mode::Playing(_)))
    }

    fn stepped(&self, frame: Frame, abilities: &[(String, AbilityInput)]) {
        self.turns.update(|turns| turns.settled(&self.mover));
        let followed = self
            .mode
            .borrow_mut()
            .as_mut()
            .map(|mode| self.follow(mode, frame, abilities));
        if let Some(Err(why)) = followed {
            self.pending.borrow_mut().is_over = true;
            let what = if self.is_recording() {
                "the recording"
            } else {
                "playback"
            };
            error(&self.owner.node, &format!("{what} has stopped: {why}."));
        }
    }

    fn captured(&self, saved: &[u8]) {
        if let Some(Mode::Recording { track, .. }) = &mut *self.mode.borrow_mut() {
            track.note_capture(saved);
        }
    }

    fn restored(&self, saved: &[u8], snapshot: &[u8]) {
        let mode = &mut *self.mode.borrow_mut();
        let Some(Mode::Recording { head, track }) = mode else {
            return;
        };
        if track.ticks() > 0 {
            track.note_restore(&[saved, snapshot]);
            // How the last step left the nodes turned is no longer what the next one starts from.
            self.turns.take();
        } else {
            head.snapshot = snapshot.to_vec();
            *mode = Some(Mode::recording(head.clone()));
            self.turns.update(|turns| turns.settled(&self.mover));
        }
    }

    fn announce(&self) {
        if self.has_ended() {
            return;
        }
        let _hold = self.owner.keep_alive.hold();
        let (recorder, pending) = (&self.owner.node, self.pending.take());
        if let Some(checkpoint) = pending.correction.filter(|_| self.node.is_inside_tree()) {
            self.node.clone().set_global_position(checkpoint.godot());
        }
        if let Some(Divergence { tick, distance }) =
            pending.divergence.filter(|_| !self.has_ended())
        {
            emit(recorder, "diverged", vslice![tick, distance]);
        }
        if pending.is_over && !self.has_ended() {
            (self.owner.stop)(recorder.clone());
            emit(recorder, "finished", &[]);
        }
    }
}

/// The replay's snapshot names the abilities that the mover began with. This finds those that it
/// gained on the way.
fn check_abilities(playback: &Playback, present: &[(String, AbilityInput)]) -> Result<(), String> {
    let is_missing = |&(name, input): &(&str, AbilityInput)| {
        (input.held || input.pressed) && !present.iter().any(|it| it.0 == name)
    };
    match playback.upcoming_abilities().find(is_missing) {
        Some((name, _)) => Err(format!(
            "the replay uses an ability named {name:?}, which the mover lacks; add a child of that name"
        )),
        None => Ok(()),
    }
}

pub(crate) fn tick_rate() -> u32 {
    Engine::singleton().get_physics_ticks_per_second() as u32
}
