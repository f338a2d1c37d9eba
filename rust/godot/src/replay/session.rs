//! Starting and ending a recording or a playback, and what each of the mover's steps does to it.

use std::rc::Rc;

use glam::Vec3;
use godot::classes::{Engine, ResourceSaver};
use godot::global::Error;
use godot::prelude::*;
use lightfoot_core::movement::Input;
use lightfoot_core::replay::{Divergence, Frame, Playback, Replay, TrackWriter};

use super::observer::SessionObserver;
use super::recorded_mover::RecordedMover;
use super::recorder::{LightfootRecorder, NO_MOVER};
use super::resource::LightfootReplay;
use crate::movers::StepObserver;
use crate::support::{error, in_editor};

/// A recording or a playback that is running.
pub(super) struct Session {
    mover: Gd<Node3D>,
    mode: Mode,
    /// The mover holds it weakly, so dropping the session lets the mover go.
    link: Rc<SessionObserver>,
    news: News,
}

enum Mode {
    Recording { head: Replay, track: TrackWriter },
    Playing(Playback),
}

/// What a step leaves to do once the mover may be called again.
#[derive(Default)]
pub(super) struct News {
    pub correction: Option<Vec3>,
    pub divergence: Option<Divergence>,
    pub is_over: bool,
}

impl Session {
    pub fn is_recording(&self) -> bool {
        matches!(self.mode, Mode::Recording { .. })
    }

    pub fn is_playing(&self) -> bool {
        !self.is_recording() && self.mover.is_instance_valid()
    }

    pub fn next_input(&self) -> Option<Input> {
        match &self.mode {
            Mode::Playing(playback) => playback.upcoming().map(|frame| frame.input),
            Mode::Recording { .. } => None,
        }
    }

    pub fn take_news(&mut self) -> (Gd<Node3D>, News) {
        (self.mover.clone(), std::mem::take(&mut self.news))
    }
}

/// An error's code, and its text after the method's name.
type Failure = (Error, String);

impl LightfootRecorder {
    pub(super) fn begin_recording(&mut self) -> Error {
        let mut mover = match self.usable_mover() {
            Ok(mover) => mover,
            Err(failure) => return self.report("record", failure),
        };
        self.end_session();
        let head = Replay {
            tick_rate: tick_rate(),
            start_tick: mover.with_motor(|motor| motor.steps),
            snapshot: mover.capture(),
            track: Default::default(),
        };
        let track = TrackWriter::default();
        self.attach(mover, Mode::Recording { head, track });
        Error::OK
    }

    pub(super) fn begin_playback(&mut self) -> Error {
        self.end_session();
        let (mut mover, playback) = match self.cue() {
            Ok(cued) => cued,
            Err(failure) => return self.report("play", failure),
        };
        let reentrant = self.base_mut();
        let restored = mover.restore(playback.snapshot());
        drop(reentrant);
        if restored != Error::OK {
            return restored;
        }
        // Or the recorded player's stick would stay held once playback ends.
        mover.with_motor(|motor| motor.controls = Default::default());
        if playback.upcoming().is_some() {
            self.attach(mover, Mode::Playing(playback));
        } else {
            self.ticks = 0;
            self.base_mut()
                .call_deferred("emit_signal", vslice!["finished"]);
        }
        Error::OK
    }

    pub(super) fn end_session(&mut self) {
        let Some(Session { mode, link, .. }) = self.session.take() else {
            return;
        };
        link.cut();
        let Mode::Recording { head, track } = mode else {
            return;
        };
        let track = track.finish();
        let replay = LightfootReplay::holding(Replay { track, ..head });
        if !self.file.is_empty() {
            let saved = ResourceSaver::singleton()
                .save_ex(&replay)
                .path(&self.file)
                .done();
            if saved != Error::OK {
                let message = format!(
                    "the recording could not be saved to \"{}\" ({saved:?}), and is only in \
                     `replay`. Set `save_path` to a .tres or .res file in a folder that exists.",
                    self.file
                );
                error(&self.base(), &message);
            }
        }
        self.loaded = Some(replay);
    }

    fn usable_mover(&self) -> Result<RecordedMover, Failure> {
        let unconfigured = |why: &str| (Error::ERR_UNCONFIGURED, why.to_owned());
        let mover = self.find_mover().ok_or_else(|| unconfigured(NO_MOVER))?;
        if in_editor() || !mover.node.is_inside_tree() {
            return Err(unconfigured(
                "needs the mover to be in a running game's scene tree. Add it there first",
            ));
        }
        Ok(mover)
    }

    fn cue(&self) -> Result<(RecordedMover, Playback), Failure> {
        let mut mover = self.usable_mover()?;
        let Some(replay) = self.loaded.as_ref().and_then(|it| it.bind().content()) else {
            let why = "has nothing to play. Set `replay`, or record first";
            return Err((Error::ERR_UNCONFIGURED, why.into()));
        };
        if replay.tick_rate != tick_rate() {
            let why = format!(
                "has a replay of {0} ticks a second, and the game runs at {1}. Set \
                 Engine.physics_ticks_per_second to {0}, or record it again",
                replay.tick_rate,
                tick_rate()
            );
            return Err((Error::ERR_INVALID_DATA, why));
        }
        if mover.with_motor(|motor| motor.observers.feed().is_some()) {
            let why = "cannot drive a mover that another recorder is playing. Stop that one first";
            return Err((Error::ERR_BUSY, why.into()));
        }
        Ok((mover, Playback::new(replay)))
    }

    fn report(&self, method: &str, (code, why): Failure) -> Error {
        error(&self.base(), &format!("{method}() {why}."));
        code
    }

    fn attach(&mut self, mut mover: RecordedMover, mode: Mode) {
        // Restoring the mover notifies it, and its script may have started a session since.
        self.end_session();
        let link = SessionObserver::to(self.to_gd());
        let observer: Rc<dyn StepObserver> = link.clone();
        mover.with_motor(|motor| motor.observers.add(&observer));
        self.ticks = 0;
        self.session = Some(Session {
            mover: mover.node,
            mode,
            link,
            news: News::default(),
        });
    }

    pub(super) fn take_step(&mut self, frame: Frame) {
        let Some(Session { mode, news, .. }) = &mut self.session else {
            return;
        };
        match mode {
            Mode::Recording { track, .. } => {
                let pushed = track.push(frame);
                self.ticks = track.ticks();
                if let Err(why) = pushed {
                    news.is_over = true;
                    error(&self.base(), &format!("the recording has stopped: {why}."));
                }
            }
            Mode::Playing(playback) => {
                let checkpoint = playback.upcoming().map(|recorded| recorded.position);
                news.correction =
                    checkpoint.filter(|&at| self.holds_to_path && at != frame.position);
                let divergence = playback.advance(frame.position, self.leeway);
                news.divergence = news.divergence.or(divergence);
                news.is_over = playback.upcoming().is_none();
                self.ticks = playback.ticks();
            }
        }
    }
}

fn tick_rate() -> u32 {
    Engine::singleton().get_physics_ticks_per_second() as u32
}
