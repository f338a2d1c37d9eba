//! The ticks of a recording at which the game saved its state, so that the recording can go back
//! with the game.

use std::hash::{DefaultHasher, Hash, Hasher};

/// `M` is how far the recording had got.
#[derive(Debug, Default)]
pub(super) struct Bookmarks<M> {
    /// Each with a hash of the bytes that were saved. The earliest comes first.
    marks: Vec<(u64, M)>,
    place: Place,
}

/// Where the mover is in the recording. Only the next tick acts on it: until then the game may go
/// elsewhere again, or stop the recording and have all of it.
#[derive(Debug, Default, Clone, Copy)]
enum Place {
    #[default]
    End,
    /// With its index in the marks.
    Mark(usize),
    Elsewhere,
}

/// The mover is in a state that the recording never had.
pub(super) struct Lost;

impl<M: Clone> Bookmarks<M> {
    pub fn add(&mut self, saved: &[u8], end: M) {
        match self.place {
            Place::End => self.marks.push((hash(saved), end)),
            Place::Mark(index) => {
                let mark = self.marks[index].1.clone();
                self.marks.insert(index + 1, (hash(saved), mark));
                self.place = Place::Mark(index + 1);
            }
            Place::Elsewhere => {}
        }
    }

    /// Goes to the latest mark of the first of `saved` that has any.
    pub fn go_to(&mut self, saved: &[&[u8]]) {
        let mut hashes = saved.iter().map(|bytes| hash(bytes));
        let index = hashes.find_map(|hash| self.marks.iter().rposition(|mark| mark.0 == hash));
        self.place = index.map_or(Place::Elsewhere, Place::Mark);
    }

    /// Before a tick: the mark to cut the recording back to, if any. Later ones are forgotten.
    pub fn resume(&mut self, tick_of: impl Fn(&M) -> u32) -> Result<Option<M>, Lost> {
        let mark = match self.place {
            Place::End => return Ok(None),
            Place::Mark(index) => self.marks[index].1.clone(),
            Place::Elsewhere => return Err(Lost),
        };
        let kept = self
            .marks
            .partition_point(|it| tick_of(&it.1) <= tick_of(&mark));
        self.marks.truncate(kept);
        self.place = Place::End;
        Ok(Some(mark))
    }
}

fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    hasher.finish()
}
