//! What lasts from one load of a level to the next.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use lightfoot_core::route::{Phase, Progress};

use super::differences::Differences;
use crate::judge::{Options, words};
use crate::route::scene::Upright;

const TELLING_PAUSE: Duration = Duration::from_secs(1);

/// Takes a sentence on progress.
pub(crate) type Teller = Box<dyn Fn(String)>;

pub(super) struct Shared {
    pub options: Options,
    pub upright: Cell<Upright>,
    pub differences: RefCell<Differences>,
    /// The paths of areas that a route broke in. They are avoided from then on.
    pub suspects: RefCell<BTreeSet<String>>,
    /// The options ask for that, or a route broke once a guard had noticed the player.
    pub minds_guards: Cell<bool>,
    pub tell: Teller,
    last_told: Cell<Option<Instant>>,
}

impl Shared {
    pub fn new(options: Options, tell: Teller) -> Self {
        Self {
            differences: RefCell::new(Differences::new(options.unseen)),
            minds_guards: Cell::new(options.unseen),
            options,
            upright: Cell::default(),
            suspects: RefCell::default(),
            tell,
            last_told: Cell::new(None),
        }
    }

    pub fn note_progress(&self, Progress { phase, steps }: Progress, seconds: f32) {
        if self
            .last_told
            .get()
            .is_some_and(|it| it.elapsed() < TELLING_PAUSE)
        {
            return;
        }
        self.last_told.set(Some(Instant::now()));
        let (work, rest) = match phase {
            Phase::Searching(Some(metres)) => ("Searching", format!(", {metres:.0} m from a goal")),
            Phase::Searching(None) => ("Searching", String::new()),
            Phase::Straightening => ("Straightening a route", String::new()),
            Phase::Timing => ("Timing its jumps", String::new()),
        };
        (self.tell)(format!(
            "{work}: {} steps, {seconds:.0} s into the level{rest}.",
            words::count(steps)
        ));
    }
}
