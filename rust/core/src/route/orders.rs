//! Stops whose order matters, though none changes the level by itself: the plates of a lock, or a
//! coin and two things to spend it on.
//!
//! Most stops do the same in a round and in its reverse, and nothing the second time. The variables for
//! which that fails are entangled, and each stop is then tried in each state that those can get into.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use super::findings::Reason;
use super::itinerary::NOISE_TIME;
use super::memory::Variables;
use super::session::{Session, World};
use super::stage::{Problem, Stage};
use super::stops::Stop;
use super::tour::{Call, Halt, Reaction, Tour};
use crate::rollout::Runner;

/// Of the entangled variables, and so about the most loads that they get.
const MOST_STATES: usize = 128;

/// One round of the stops.
#[derive(Default)]
struct Round {
    /// For each stop, the variables that it changed.
    effects: HashMap<usize, BTreeSet<u64>>,
    /// Those that set nothing else off, and that no earlier one had.
    clean: BTreeSet<usize>,
    end: Variables,
    /// The variables that a stop changed when it was made again, as a dial does.
    restless: BTreeSet<u64>,
}

struct Orders<'s> {
    stops: &'s [&'s Rc<Stop>],
    entangled: BTreeSet<u64>,
    /// The stops that change only other variables. Each load begins with them.
    free: Vec<usize>,
    /// In the order in which they were found.
    states: Vec<State>,
}

struct State {
    digest: u64,
    /// The stops that lead to it, and those that it has yet to try.
    path: Vec<usize>,
    untried: Vec<usize>,
}

impl<S: Stage> Session<'_, S> {
    /// For stops that have done nothing in a tour's own order. `None` if no other order does.
    pub async fn try_orders(
        &mut self,
        world: &mut World,
        home: &Runner,
        open: &[Rc<Stop>],
    ) -> Result<Option<Box<Reaction>>, Problem> {
        let stops = Vec::from_iter(open.iter().filter(|it| it.is_plain(&world.level)));
        if stops.len() < 2 || !self.request.has_scripts {
            return Ok(None);
        }
        let (mut rounds, mut order) = (<[Round; 2]>::default(), Vec::from_iter(0..stops.len()));
        for round in &mut rounds {
            let trace = async |tour: &mut Tour<S>| round.make(tour, &stops, &order).await;
            if let Some(found) = self.tour(world, home, stops.len(), trace).await? {
                return Ok(Some(found));
            } else if round.effects.values().all(BTreeSet::is_empty) {
                return Ok(None);
            }
            order.reverse();
        }
        let Some((mut orders, first)) = Orders::of(&stops, &rounds, &self.noise) else {
            return Ok(None);
        };
        for _ in 0..MOST_STATES {
            let Some(path) = orders.path_to_untried() else {
                return Ok(None);
            };
            let go_on = async |tour: &mut Tour<S>| orders.go_on(tour, &path).await;
            let found = self.tour(world, home, stops.len(), go_on).await?;
            if found.is_some() {
                return Ok(found);
            } else if orders.states.len() > MOST_STATES {
                break;
            }
        }
        self.doubt_stop(first, &[], Reason::TooManyOrders);
        Ok(None)
    }

    /// Whether `calls`, which change the level, no longer do if the player breaks off to make the `open`
    /// stops that do not. That is a trap which no search of the level's shapes would show.
    pub async fn can_be_spoilt(
        &mut self,
        world: &mut World,
        home: &Runner,
        calls: &[Call],
        open: &[Rc<Stop>],
    ) -> Result<bool, Problem> {
        let is_other = |it: &&Rc<Stop>| {
            it.is_plain(&world.level) && calls.iter().all(|call| call.stop.mark() != it.mark())
        };
        let (mut others, mut done) = (Vec::from_iter(open.iter().filter(is_other)), 0);
        while done < calls.len() && !others.is_empty() {
            let mut has_made_others = false;
            let detour = async |tour: &mut Tour<S>| {
                tour.repeat(&calls[..done], true, false).await?;
                tour.go_to_and_fro(&mut others.clone()).await?;
                tour.settle(NOISE_TIME).await?;
                has_made_others = true;
                tour.repeat(calls, true, false).await
            };
            let Some(reaction) = self.tour(world, home, open.len(), detour).await? else {
                return Ok(true);
            };
            let last = reaction.calls.last().map(|it| &it.stop);
            let cause = last.and_then(|last| others.iter().position(|it| Rc::ptr_eq(it, last)));
            match cause.filter(|_| !has_made_others) {
                Some(index) => _ = others.remove(index),
                None => done += 1,
            }
        }
        Ok(false)
    }
}

impl Round {
    async fn make<S: Stage>(
        &mut self,
        tour: &mut Tour<'_, '_, S>,
        stops: &[&Rc<Stop>],
        order: &[usize],
    ) -> Result<(), Halt> {
        tour.settle(NOISE_TIME).await?;
        self.end = tour.memory().await?;
        for &index in order {
            let (stop, touched) = (stops[index], tour.triggers_touched());
            if tour.has(stop) {
                tour.call(stop, None).await?;
                let before = std::mem::replace(&mut self.end, tour.memory().await?);
                (self.effects).insert(index, self.end.changed_since(&before).collect());
                let count = tour.triggers_touched() - touched;
                let is_clean = count == usize::from(stop.is_a_touch(tour.level()));
                self.clean.extend(is_clean.then_some(index));
            }
        }
        let mut before = self.end.clone();
        for &index in order {
            tour.call_each(&[stops[index]]).await?;
            let now = tour.memory().await?;
            let effects = self.effects.entry(index).or_default();
            let changed = Vec::from_iter(now.changed_since(&before));
            (self.restless).extend(changed.iter().filter(|it| effects.contains(it)));
            effects.extend(changed);
            before = now;
        }
        Ok(())
    }
}

impl<'s> Orders<'s> {
    /// With the first stop whose order matters. `None` if there is none.
    fn of(
        stops: &'s [&'s Rc<Stop>],
        [one, other]: &[Round; 2],
        noise: &BTreeSet<u64>,
    ) -> Option<(Self, &'s Stop)> {
        let clean = one.clean.intersection(&other.clean);
        let mut entangled: BTreeSet<_> = clean
            .flat_map(|it| one.effects[it].symmetric_difference(&other.effects[it]))
            .copied()
            .collect();
        entangled.extend(one.end.clone().counts_and_flags().changed_since(&other.end));
        entangled.extend(&one.restless);
        entangled.retain(|it| {
            !noise.contains(it) && one.end.0.contains_key(it) && other.end.0.contains_key(it)
        });
        let effects = |index| {
            let rounds = [one, other].into_iter();
            rounds.flat_map(move |it| it.effects.get(&index).into_iter().flatten())
        };
        let writers = (0..stops.len()).filter(|&it| effects(it).next().is_some());
        let (involved, free): (Vec<_>, _) =
            writers.partition(|&it| effects(it).any(|key| entangled.contains(key)));
        let orders = Self {
            stops,
            entangled,
            free,
            states: Vec::new(),
        };
        Some((orders, stops[*involved.first()?]))
    }

    fn path_to_untried(&self) -> Option<Vec<usize>> {
        match self.states.is_empty() {
            true => Some(Vec::new()),
            false => {
                (self.states.iter().find(|it| !it.untried.is_empty())).map(|it| it.path.clone())
            }
        }
    }

    /// Takes `path`, and then whatever is untried in each state that it comes to. A stop may work only
    /// once, so its try counts only if nothing but the state's own path has made it in this load.
    async fn go_on<S: Stage>(
        &mut self,
        tour: &mut Tour<'_, '_, S>,
        path: &[usize],
    ) -> Result<(), Halt> {
        let lead = self.free.iter().chain(path).map(|&it| self.stops[it]);
        tour.settle(0.0).await?;
        tour.call_each(&Vec::from_iter(lead)).await?;
        let (mut path, mut made) = (path.to_vec(), BTreeSet::from_iter(path.iter().copied()));
        while self.states.len() <= MOST_STATES {
            let digest = tour.memory().await?.digest_of(&self.entangled);
            let known = self.states.iter().position(|it| it.digest == digest);
            let index = known.unwrap_or(self.states.len());
            self.states.extend(known.is_none().then(|| State {
                digest,
                path: path.clone(),
                untried: (0..self.stops.len()).collect(),
            }));
            let state = &mut self.states[index];
            let is_fresh = |it: &usize| {
                !made.contains(it) || state.path.contains(it) || self.free.contains(it)
            };
            let Some(next) = state.untried.iter().position(is_fresh) else {
                break;
            };
            let choice = state.untried.remove(next);
            path = [&state.path[..], &[choice]].concat();
            made.insert(choice);
            tour.call_each(&[self.stops[choice]]).await?;
        }
        Ok(())
    }
}
