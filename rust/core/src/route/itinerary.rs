//! The order in which a tour makes its stops.
//!
//! A key changes nothing until its door is tried, so it goes round again for as long as the scripts
//! remember something new. Whatever then goes on counting is repeated, and at last doubted.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::findings::Reason;
use super::memory::{Scope, Variable, Variables};
use super::stage::Stage;
use super::stops::{Purpose, Stop};
use super::tour::{Call, Halt, NOTICE_TICKS, Tour};
use crate::timeline::SETTLING_TICKS;

const MOST_ROUNDS: usize = 6;
/// A stop that still counts after this many uses is a doubt.
const MOST_USES: usize = 30;
const PATIENT_USES: usize = 3;
/// Seconds in which a variable that the player has no part in is taken to change.
pub(super) const NOISE_TIME: f32 = 1.2;
/// Seconds after which a thing that has been used is taken to work again.
const COOLDOWN: f32 = 5.0;

/// How a stop behaves when it is made again and again.
enum Wear {
    Stops,
    /// It goes round some states, which only its nodes show.
    Dial,
    Endless,
}

/// The variables that may be counting a stop's uses, each with the values that it has had.
struct Counters(BTreeMap<u64, Vec<Variable>>);

impl<S: Stage> Tour<'_, '_, S> {
    pub async fn go_round(&mut self, stops: &[Rc<Stop>]) -> Result<(), Halt> {
        let (level, request) = (self.level(), self.session.request);
        let (mut plain, others): (Vec<_>, Vec<_>) = stops.iter().partition(|it| it.is_plain(level));
        let (places, others): (Vec<_>, Vec<_>) =
            (others.into_iter()).partition(|it| it.purpose == Purpose::Place);
        self.rest(SETTLING_TICKS).await?;
        self.call_each(&plain).await?;
        self.settle(NOISE_TIME).await?;
        let is_settled = self.go_to_and_fro(&mut plain).await?;
        self.look_for_marks()?;
        if request.has_scripts && request.is_claim() {
            self.repeat_each(&plain, Scope::Nodes).await?;
        } else if !is_settled {
            self.repeat_each(&plain, Scope::Scripts).await?;
        }
        self.call_each(&others).await?;
        self.pass_by(&places).await?;
        self.rest(1).await
    }

    /// Until the scripts remember nothing new. It tells whether that came about.
    pub async fn go_to_and_fro(&mut self, stops: &mut [&Rc<Stop>]) -> Result<bool, Halt> {
        for _ in 1..MOST_ROUNDS {
            self.look_for_marks()?;
            let before = self.memory().await?;
            stops.reverse();
            self.call_each(stops).await?;
            if self.memory().await?.recall(&before) {
                return Ok(true);
            }
        }
        Ok(false)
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
            if call.pause > 0 {
                self.pause(call.pause).await?;
            }
            self.call(&call.stop, Some(ticks)).await?;
        }
        match lingers {
            true => self.settle(NOISE_TIME).await,
            false => Ok(()),
        }
    }

    /// Those that are still there.
    pub async fn call_each(&mut self, stops: &[&Rc<Stop>]) -> Result<(), Halt> {
        for stop in stops {
            if self.has(stop) {
                self.call(stop, None).await?;
            }
        }
        Ok(())
    }

    /// Makes each of `stops` for as long as that takes some variable to a new value.
    async fn repeat_each(&mut self, stops: &[&Rc<Stop>], scope: Scope) -> Result<(), Halt> {
        let stops = Vec::from_iter(stops.iter().filter(|it| self.has(it)));
        if stops.is_empty() {
            return Ok(());
        }
        self.pause(self.level().ticks(COOLDOWN)).await?;
        self.learn_noise(scope, self.level().ticks(NOISE_TIME))
            .await?;
        let (mut before, mut dials) = (self.variables(scope), 0);
        for stop in stops {
            match self.wear_out(stop, scope, &mut before).await? {
                Wear::Stops => {}
                Wear::Dial => dials += 1,
                Wear::Endless => {
                    self.session.doubt_stop(stop, &[], Reason::KeepsCounting);
                    return Ok(());
                }
            }
        }
        // Things that keep their states in nodes may be the dials of one lock.
        if dials > 1 {
            self.session.scope = Scope::Nodes;
        }
        Ok(())
    }

    /// Makes `stop` until no variable takes a new value, and keeps `latest` up to date.
    async fn wear_out(
        &mut self,
        stop: &Rc<Stop>,
        scope: Scope,
        latest: &mut Variables,
    ) -> Result<Wear, Halt> {
        let cooldown = self.level().ticks(COOLDOWN);
        let (mut counters, mut uses) = (Counters::among(latest), 0);
        let (mut wear, mut is_slow) = (Wear::Stops, false);
        while self.has(stop) && uses < MOST_USES {
            self.call(stop, None).await?;
            // By the last uses, whatever an earlier one has set going has come to rest.
            match is_slow || uses + PATIENT_USES >= MOST_USES {
                true => self.pause(cooldown).await?,
                false => self.rest(NOTICE_TICKS).await?,
            }
            *latest = self.variables(scope);
            if counters.advance(latest) {
                uses += 1;
                if is_slow && !counters.has_any_of(&self.variables(Scope::Scripts)) {
                    wear = Wear::Dial;
                }
            } else if uses == 0 || std::mem::replace(&mut is_slow, true) {
                break;
            } else {
                self.pause(cooldown).await?;
                counters = Counters::among(&self.variables(scope));
            }
        }
        Ok(if uses == MOST_USES {
            Wear::Endless
        } else {
            wear
        })
    }

    /// A variable that changes at most of the `places` only follows the player. Any other shows that a
    /// script has noticed it there, so it goes back to see whether that one counts.
    async fn pass_by(&mut self, places: &[&Rc<Stop>]) -> Result<(), Halt> {
        let (mut before, mut noticed) = (self.variables(Scope::Scripts), BTreeMap::new());
        for &stop in places {
            self.call(stop, None).await?;
            let now = self.variables(Scope::Scripts);
            for key in now.changed_since(&before) {
                noticed.entry(key).or_insert((stop, 0)).1 += 1;
            }
            before = now;
        }
        noticed.retain(|_, (_, count)| 2 * *count < places.len());
        for (key, (stop, _)) in noticed {
            let mut seen = BTreeSet::new();
            while seen.len() < MOST_USES {
                self.call(stop, None).await?;
                if !seen.insert(self.variables(Scope::Scripts).digest_of(&[key].into())) {
                    break;
                }
            }
            if seen.len() == MOST_USES {
                self.session.doubt_stop(stop, &[], Reason::WatchesAPlace);
            }
        }
        Ok(())
    }
}

impl Counters {
    fn among(variables: &Variables) -> Self {
        Self((variables.0.iter().map(|(&key, &it)| (key, vec![it]))).collect())
    }

    /// Whether any has a new value `now`. If so, it drops those that have not.
    fn advance(&mut self, now: &Variables) -> bool {
        let is_new =
            |key: &u64, seen: &[Variable]| now.0.get(key).is_some_and(|it| !seen.contains(it));
        let has_counted = self.0.iter().any(|(key, seen)| is_new(key, seen));
        if has_counted {
            self.0.retain(|key, seen| is_new(key, seen));
            (self.0.iter_mut()).for_each(|(key, seen)| seen.push(now.0[key]));
        }
        has_counted
    }

    fn has_any_of(&self, variables: &Variables) -> bool {
        self.0.keys().any(|it| variables.0.contains_key(it))
    }
}
