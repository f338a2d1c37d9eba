//! The order in which a tour makes its stops.
//!
//! A key changes nothing until its door is tried, so it goes round again for as long as the scripts
//! remember something new. Things that never settle, as the plates of a lock, are tried in each state
//! that their scripts can get into.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::rc::Rc;

use super::findings::Reason;
use super::search::Subject;
use super::stage::Stage;
use super::stops::Stop;
use super::tour::{Call, Halt, Tour};
use crate::rollout::Level;
use crate::timeline::SETTLING_TICKS;

const MOST_ROUNDS: usize = 6;
/// For a claim, each stop is made this many times more, whatever the variables do.
const BLIND_REPEATS: usize = 8;
/// Seconds in which a variable that the player has no part in is taken to change.
const NOISE_TIME: f32 = 1.2;
/// The calls that the things of one script get, to show all that they can do: this many for each
/// pair of them, within these bounds.
const CALLS_FOR_A_PAIR: usize = 12;
const CALLS: (usize, usize) = (30, 600);

/// For each state of the scripts' variables, where each stop that has been tried there has led.
type Transitions = HashMap<u64, Vec<u64>>;

impl<S: Stage> Tour<'_, '_, S> {
    pub async fn go_round(&mut self, level: &Level, stops: &[Rc<Stop>]) -> Result<(), Halt> {
        let (mut plain, others): (Vec<_>, Vec<_>) = stops.iter().partition(|it| it.is_plain(level));
        let is_claim = self.session.request.is_claim();
        self.rest(SETTLING_TICKS).await?;
        for stop in &plain {
            if self.has(stop) {
                self.call(stop, None).await?;
            }
        }
        self.settle(NOISE_TIME).await?;
        let (mut restless, mut memory) = (HashSet::new(), self.memory().await?);
        for _ in 1..MOST_ROUNDS {
            self.look_for_marks()?;
            plain.retain(|it| self.has(it));
            plain.reverse();
            let first = memory;
            for stop in &plain {
                self.call(stop, None).await?;
                let before = std::mem::replace(&mut memory, self.memory().await?);
                restless.extend((memory != before).then(|| family_of(level, stop)));
            }
            if memory == first {
                break;
            }
        }
        self.look_for_marks()?;
        // A script may keep its count in a node, as in the turn of a wheel.
        for stop in plain.iter().filter(|_| is_claim) {
            for _ in 0..BLIND_REPEATS {
                if self.has(stop) {
                    self.call(stop, None).await?;
                }
            }
        }
        let mut families = BTreeMap::<_, Vec<_>>::new();
        for stop in plain.into_iter().filter(|it| self.has(it)) {
            families
                .entry(family_of(level, stop))
                .or_default()
                .push(stop);
        }
        for (_, family) in families.iter().filter(|it| restless.contains(it.0)) {
            if let Some(mark) = self.exhaust(family).await? {
                let subject = Subject::Mark(mark);
                self.session.doubt_at(level, subject, Reason::KeepsCounting);
            }
        }
        for stop in others {
            if self.has(stop) {
                self.call(stop, None).await?;
            }
        }
        self.rest(1).await
    }

    /// Makes the `calls` of another tour. If it `lingers`, the game gets time to end afterwards.
    pub async fn repeat(
        &mut self,
        calls: &[Call],
        is_late: bool,
        lingers: bool,
    ) -> Result<(), Halt> {
        if is_late || calls.is_empty() {
            self.settle(0.0).await?;
        }
        for (index, call) in calls.iter().enumerate() {
            // The last may have finished what an earlier call began.
            let ticks = if index + 1 == calls.len() {
                u32::MAX
            } else {
                call.ticks
            };
            self.call(&call.stop, Some(ticks)).await?;
        }
        match lingers {
            true => self.settle(NOISE_TIME).await,
            false => Ok(()),
        }
    }

    /// Tries each of `family` in each state. If they never run out, it returns the mark of the last.
    async fn exhaust(&mut self, family: &[&Rc<Stop>]) -> Result<Option<usize>, Halt> {
        let (mut known, mut state, mut last) = (Transitions::new(), self.memory().await?, None);
        for _ in 0..(CALLS_FOR_A_PAIR * family.len().pow(2)).clamp(CALLS.0, CALLS.1) {
            let Some(choice) = towards_untried(&known, state, family.len()) else {
                return Ok(None);
            };
            self.call(family[choice], None).await?;
            let (tried, next) = (known.entry(state).or_default(), self.memory().await?);
            match tried.get_mut(choice) {
                Some(earlier) => *earlier = next,
                None => tried.push(next),
            }
            last = family[choice].mark().filter(|_| next != state).or(last);
            state = next;
        }
        Ok(last)
    }
}

fn family_of(level: &Level, stop: &Stop) -> Option<u64> {
    Some(level.first_mark(stop.mark()?)?.family)
}

/// The first choice on the shortest way from `start` to one that has not been tried.
fn towards_untried(known: &Transitions, start: u64, choices: usize) -> Option<usize> {
    let (mut frontier, mut seen) = (VecDeque::from([(start, None)]), HashSet::from([start]));
    while let Some((state, first)) = frontier.pop_front() {
        let tried = known.get(&state).map_or(&[][..], Vec::as_slice);
        if tried.len() < choices {
            return first.or(Some(tried.len()));
        }
        let unseen = tried.iter().enumerate().filter(|it| seen.insert(*it.1));
        frontier.extend(unseen.map(|(choice, &next)| (next, first.or(Some(choice)))));
    }
    None
}
