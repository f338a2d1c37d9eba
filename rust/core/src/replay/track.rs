//! The ticks of a replay, packed. They stay packed in memory, so a replay takes no more room there
//! than its file.

use glam::Vec3;

use super::bookmarks::Bookmarks;
use super::changes::{ChangeMark, ChangeWriter, Changes, Turn};
use crate::format::v1::Tick;
use crate::format::{Refusal, require};
use crate::movement::AbilityInput;
use crate::movement::Input;
use crate::movement::bridge::{MAX_ABILITIES, is_sane};

/// Over 11 hours at 60 Hz. This many ticks of the largest size fit [`MAX_BYTES`].
pub const MAX_TICKS: u32 = 2_500_000;
/// For ticks and changes. The rest of a replay's limit is for its snapshot and its abilities' names.
const MAX_BYTES: usize = 62 << 20;

/// One tick: what the player did, and the global position that it led to.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Frame {
    pub input: Input,
    pub position: Vec3,
}

impl From<Tick> for Frame {
    fn from(tick: Tick) -> Self {
        Self {
            input: Input {
                direction: tick.direction.into(),
                jump_held: tick.jump_held,
                jump_pressed: tick.jump_pressed,
                crouch: tick.crouch,
                sprint: tick.sprint,
            },
            position: tick.position.into(),
        }
    }
}

impl From<Frame> for Tick {
    fn from(Frame { input, position }: Frame) -> Self {
        Self {
            direction: input.direction.into(),
            jump_held: input.jump_held,
            jump_pressed: input.jump_pressed,
            crouch: input.crouch,
            sprint: input.sprint,
            position: position.into(),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Track {
    pub(super) ticks: u32,
    pub(super) packed: Vec<u8>,
    pub(super) changes: Changes,
}

impl Track {
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    pub fn frames(&self) -> impl Iterator<Item = Frame> {
        let mut cursor = Cursor::default();
        std::iter::from_fn(move || cursor.advance(self))
    }

    /// Whether the player ever touched the stick or a button. Aiming and looking around do not count.
    pub fn has_input(&self) -> bool {
        self.frames().any(|frame| frame.input != Input::default()) || self.changes.has_button()
    }

    pub(super) fn validate(&self) -> Result<(), Refusal> {
        require(self.ticks <= MAX_TICKS, "number of ticks")?;
        self.changes.validate(self.ticks)?;
        let misfit = Refusal::Damaged("its ticks do not fit the format");
        let mut cursor = Cursor::default();
        for _ in 0..self.ticks {
            let frame = cursor.advance(self).ok_or(misfit.clone())?;
            require(is_sane(frame.input.direction), "input")?;
            require(is_sane(frame.position), "checkpoint")?;
        }
        if cursor.offset == self.packed.len() {
            Ok(())
        } else {
            Err(misfit)
        }
    }
}

/// A place in a track.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Cursor {
    offset: usize,
    last: Tick,
}

impl Cursor {
    /// `None` at the end, and at bytes that are no tick.
    pub fn advance(&mut self, track: &Track) -> Option<Frame> {
        let mut rest = track.packed.get(self.offset..)?;
        self.last = Tick::unpack(&self.last, &mut rest)?;
        self.offset = track.packed.len() - rest.len();
        Some(self.last.into())
    }
}

/// Why a tick was not added to a track.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Unrecordable {
    #[error(
        "a replay holds at most {MAX_TICKS} ticks and 64 MiB; call record() again to begin another"
    )]
    Full,
    #[error(
        "a replay holds at most {MAX_ABILITIES} abilities, with names of at most 255 bytes; give \
         the abilities short names that stay the same"
    )]
    TooManyAbilities,
    #[error(
        "the mover's position or input is NaN or out of range; check the scripts that set them"
    )]
    BadValue,
    #[error(
        "the mover was restored to a state that was not saved during this recording, and no input \
         could take it there; call record() again after such a restore"
    )]
    Restored,
}

/// Builds a track that will always pass validation.
#[derive(Debug, Default)]
pub struct TrackWriter {
    track: Track,
    last: Tick,
    changes: ChangeWriter,
    bookmarks: Bookmarks<Mark>,
}

/// How far a [`TrackWriter`] had got.
#[derive(Debug, Clone, Default)]
struct Mark {
    ticks: u32,
    size: usize,
    last: Tick,
    changes: ChangeMark,
}

impl TrackWriter {
    pub fn ticks(&self) -> u32 {
        self.track.ticks
    }

    /// The game has saved the present state as these bytes.
    pub fn note_capture(&mut self, saved: &[u8]) {
        let mark = Mark {
            ticks: self.track.ticks,
            size: self.track.packed.len(),
            last: self.last,
            changes: self.changes.mark(),
        };
        self.bookmarks.add(saved, mark);
    }

    /// The game has restored a state, which any of `saved` may name. The next tick follows the one at
    /// which that was captured.
    pub fn note_restore(&mut self, saved: &[&[u8]]) {
        self.bookmarks.go_to(saved);
    }

    pub fn push(&mut self, frame: Frame) -> Result<(), Unrecordable> {
        self.push_with(frame, &[], Turn::default())
    }

    /// An ability that is not among `abilities` had no input. `turn` came before the tick.
    pub fn push_with(
        &mut self,
        frame: Frame,
        abilities: &[(String, AbilityInput)],
        turn: Turn,
    ) -> Result<(), Unrecordable> {
        let mark = self.bookmarks.resume(|mark| mark.ticks);
        if let Some(mark) = mark.map_err(|_| Unrecordable::Restored)? {
            self.track.packed.truncate(mark.size);
            (self.track.ticks, self.last) = (mark.ticks, mark.last);
            self.changes.cut_back(mark.changes);
        }
        let Frame { input, position } = frame;
        let size = self.track.packed.len() + self.changes.size();
        if self.track.ticks == MAX_TICKS || size > MAX_BYTES {
            return Err(Unrecordable::Full);
        }
        let aims_are_sane = abilities.iter().all(|(_, input)| is_sane(input.aim));
        if !is_sane(input.direction) || !is_sane(position) || !aims_are_sane {
            return Err(Unrecordable::BadValue);
        }
        if !self.changes.enlist(abilities) {
            return Err(Unrecordable::TooManyAbilities);
        }
        self.changes.push(self.track.ticks, abilities, turn);
        let tick = Tick::from(frame);
        tick.pack(&self.last, &mut self.track.packed);
        self.track.ticks += 1;
        self.last = tick;
        Ok(())
    }

    pub fn finish(self) -> Track {
        Track {
            changes: self.changes.finish(),
            ..self.track
        }
    }
}
