//! Finding the events that change a level, and the fewest stops that each takes.
//!
//! What a script does can only be seen by trying it. All that change nothing share one tour, however
//! many there are.

use std::collections::BTreeSet;
use std::rc::Rc;

use glam::Vec3;

use super::changes::differences;
use super::findings::Reason;
use super::search::{Cell, Limit, Search, Subject};
use super::session::{Session, World};
use super::stage::{Problem, Stage};
use super::stops::{Purpose, Stop};
use super::tour::{Call, Halt, Outcome, Reaction, Tour};
use crate::geometry::{Body, Bounds};
use crate::rollout::{Level, Runner, Spot, Support};
use crate::timeline::Reach;

/// Where a place has ended the game, those within this many metres are not tried.
const DEADLY_RANGE: f32 = 3.0;
/// Once a place this many metres below the player's home has, nor is any that is as low.
const PIT_DEPTH: f32 = 1.0;
/// Seconds within which each of the kit's props has shown what it does.
const KIT_DELAY: f32 = 4.0;
/// The seconds that a tour is first taken to need for each stop.
const STOP_TIME: f32 = 0.1;

/// Some events have changed the level.
pub(super) struct Change {
    pub world: World,
    pub calls: Vec<Call>,
    /// What is still different a few seconds later.
    pub subjects: Vec<Subject>,
    pub has_moved_player: bool,
    /// All that has happened is that the player is somewhere that it could walk to.
    pub is_idle: bool,
}

/// An event on the way to some state of the level.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Link {
    pub mark: usize,
    /// How long a stay or a held button lasts.
    pub ticks: u32,
    /// How long to wait before it, for a thing that is not ready again at once.
    pub pause: u32,
    /// It was out of reach, or lost the game, without the change that came before its own.
    pub needs_the_last: bool,
}

impl<'a, S: Stage> Session<'a, S> {
    /// Tours the `open` stops until some change the level, and takes out those that it is done with.
    pub async fn try_events(
        &mut self,
        world: &mut World,
        survey: &Search,
        home: &Runner,
        open: &mut Vec<Rc<Stop>>,
    ) -> Result<Option<Change>, Problem> {
        while !open.is_empty() && !self.is_out_of_steps() {
            let go_round = async |tour: &mut Tour<S>| tour.go_round(open).await;
            let found = match self.tour(world, home, open.len(), go_round).await? {
                None => self.try_orders(world, home, open).await?,
                found => found,
            };
            let Some(found) = found else {
                break;
            };
            if self.is_unsteady(world, home, &found).await? {
                continue;
            }
            let Some(last) = found.calls.last().map(|it| it.stop.clone()) else {
                let marks = open.iter().filter_map(|it| it.mark()).take(1);
                marks
                    .for_each(|it| self.doubt_at(&world.level, Subject::Mark(it), Reason::Untried));
                break;
            };
            let (level, reaction) = (&world.level, self.shrink(world, home, &found).await?);
            if reaction.is_none() && matches!(found.subjects[..], [Subject::Mark(_), ..]) {
                // It has gone again, as an effect does.
                self.unsteady.extend(&found.subjects);
                continue;
            }
            let cause = (reaction.as_ref().and_then(|it| it.calls.last()))
                .map_or(&last, |it| &it.stop)
                .clone();
            open.retain(|it| !Rc::ptr_eq(it, &cause) && !it.includes(&cause, level));
            let Some(reaction) = reaction else {
                self.doubt_stop(&cause, &found.subjects, Reason::DiffersBetweenLoads);
                open.retain(|it| it.purpose != cause.purpose);
                continue;
            };
            let is_idle = reaction.is_idle(level, survey);
            if reaction.world.is_none() && cause.is_plain(level) {
                (self.losses).extend(cause.mark().map(|it| (it, cause.runner.mover.position)));
            }
            match (cause.purpose, &reaction.world) {
                (Purpose::Event(_), Some(_)) => return Ok(self.change(level, *reaction, is_idle)),
                (Purpose::Slam(_), Some(_)) if !is_idle => {
                    self.doubt_stop(&cause, &[], Reason::WantsSpeed)
                }
                (Purpose::Place, Some(_)) if !is_idle => {
                    let (vouched, others): (Vec<_>, Vec<_>) =
                        (reaction.subjects.iter()).partition(|&&it| self.stage.is_ignored(it));
                    if vouched.is_empty() || !others.is_empty() {
                        self.doubt_stop(&cause, &others, Reason::WatchesAPlace);
                        // No other place could do more than leave a second doubt.
                        open.retain(|it| it.purpose != Purpose::Place);
                    }
                    self.unsteady.extend(vouched);
                }
                (_, None) if is_deadly_at_times(level, &cause) => {
                    self.doubt_stop(&cause, &[], Reason::Untried)
                }
                _ => open.retain(|it| !shares_the_fate(it, &cause, home)),
            }
        }
        Ok(None)
    }

    /// What is left of a `reaction` in `level` after a few seconds.
    fn change(&mut self, level: &Level, reaction: Reaction, is_idle: bool) -> Option<Change> {
        let (world, cause) = (reaction.world?, &reaction.calls.last()?.stop);
        let (live, marks) = (&world.level.timeline, reaction.subjects.iter());
        let mut subjects = differences(level, live, live.end(), &reaction.jostled);
        subjects.extend(marks.filter(|it| matches!(it, Subject::Mark(_))));
        subjects.retain(|it| !self.unsteady.contains(it));
        if subjects.is_empty() && has_carried_off(level, &world.level, cause) {
            self.doubt_stop(cause, &[], Reason::NeedsThePlayer);
        }
        Some(Change {
            calls: reaction.calls,
            subjects,
            has_moved_player: reaction.has_moved_player,
            world,
            is_idle,
        })
    }

    /// `None` if nothing reacts to `itinerary`, which makes about this many `stops`.
    pub async fn tour(
        &mut self,
        world: &mut World,
        home: &Runner,
        stops: usize,
        mut itinerary: impl AsyncFnMut(&mut Tour<'_, 'a, S>) -> Result<(), Halt>,
    ) -> Result<Option<Box<Reaction>>, Problem> {
        let (level, request) = (&world.level, self.request);
        let (patience, limit) = (self.longest_delay(level), level.ticks(request.time_limit));
        let mut end = limit.min(level.start + patience.max(stops as u32 * level.ticks(STOP_TIME)));
        loop {
            if world.level.timeline.end() < end
                && (world.level.is_lively() || self.is_present(world))
            {
                self.revive(world).await?;
                self.record_until(world, end).await?;
            }
            let mut tour = Tour::begin(self, world, home).await?;
            let toured = itinerary(&mut tour).await;
            let now = tour.now();
            if matches!(toured, Err(Halt::Changed)) {
                tour.doubt_lasting_push().await?;
            }
            match tour.end(toured, now + patience).await? {
                Outcome::Nothing => return Ok(None),
                Outcome::Reaction(reaction) => return Ok(Some(reaction)),
                Outcome::OutOfPlan if now < limit => end = limit.min(3 * now),
                Outcome::OutOfPlan => {
                    self.note_limit(Limit::Time);
                    return Ok(None);
                }
            }
        }
    }

    /// The ticks for which a level is watched after a try.
    fn longest_delay(&self, level: &Level) -> u32 {
        level.ticks(match self.request.has_scripts {
            true => self.request.patience,
            false => self.request.patience.min(KIT_DELAY),
        })
    }

    /// Whether what has been `found` happens without the player too. Later tours overlook that.
    async fn is_unsteady(
        &mut self,
        world: &World,
        home: &Runner,
        found: &Reaction,
    ) -> Result<bool, Problem> {
        let stirs = |subject: &Subject| match *subject {
            Subject::Body(it) => {
                found.calls.len() < 2 || world.level.geometry().changing().contains(&it)
            }
            _ => true,
        };
        if !found.subjects.iter().any(stirs) {
            return Ok(false);
        }
        let (again, count) = (
            self.repeat(world, home, &[], found).await?,
            self.unsteady.len(),
        );
        for subject in again.into_iter().flat_map(|it| it.subjects) {
            self.unsteady.insert(subject);
            self.doubt_at(&world.level, subject, Reason::DiffersBetweenLoads);
        }
        Ok(self.unsteady.len() > count)
    }

    /// Repeats what has been `found`, with as few calls as will do. `None` if it does not repeat.
    async fn shrink(
        &mut self,
        world: &World,
        home: &Runner,
        found: &Reaction,
    ) -> Result<Option<Box<Reaction>>, Problem> {
        // The cause is mostly the last stop, or one shortly before it.
        let (all, mut count) = (found.calls.len(), 1);
        let mut best = loop {
            match self
                .repeat(world, home, &found.calls[all - count..], found)
                .await?
            {
                Some(reaction) => break reaction,
                None if count == all => return Ok(None),
                None => count = all.min(4 * count),
            }
        };
        // Halves first, so that a heap of coins goes in a few tries.
        let mut size = best.calls.len() / 2;
        while size > 0 {
            let mut index = 0;
            while index < best.calls.len() && best.calls.len() > size {
                let mut fewer = best.calls.clone();
                fewer.drain(index..fewer.len().min(index + size));
                match self.repeat(world, home, &fewer, found).await? {
                    Some(reaction) => best = reaction,
                    None => index += size,
                }
            }
            size /= 2;
        }
        Ok(Some(best))
    }

    /// Makes `calls` in a new load. `None` unless the level reacts, for good or ill as in `found`.
    async fn repeat(
        &mut self,
        world: &World,
        home: &Runner,
        calls: &[Call],
        found: &Reaction,
    ) -> Result<Option<Box<Reaction>>, Problem> {
        let patience = self.longest_delay(&world.level);
        // A door that is open for a while may have to shut before its plate works again.
        for is_late in [false, true]
            .into_iter()
            .take(1 + world.level.rest_tick().iter().len())
        {
            let mut tour = Tour::begin(self, world, home).await?;
            let toured = tour.repeat(calls, is_late, found.world.is_none()).await;
            let horizon = match calls.is_empty() {
                true => found.tick,
                false => found.tick.min(tour.now() + patience),
            };
            match tour.end(toured, horizon).await? {
                Outcome::Reaction(it) if it.world.is_some() == found.world.is_some() => {
                    return Ok(Some(it));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// It names the first of `subjects`, or else the stop.
    pub fn doubt_stop(&mut self, stop: &Stop, subjects: &[Subject], reason: Reason) {
        let own = stop.mark().map_or(Subject::Player, Subject::Mark);
        let subject = subjects.first().copied().unwrap_or(own);
        self.doubt(subject, stop.runner.mover.position, reason);
    }
}

impl Change {
    /// `opened` are the marks that the last change has made possible.
    pub fn links(&self, opened: &BTreeSet<usize>) -> Vec<Link> {
        let link = |call: &Call| {
            call.stop.mark().map(|mark| Link {
                mark,
                ticks: call.ticks,
                pause: call.pause,
                needs_the_last: opened.contains(&mark),
            })
        };
        self.calls.iter().filter_map(link).collect()
    }

    pub fn is_about_guards(&self) -> bool {
        !self.has_moved_player
            && !self.subjects.is_empty()
            && self
                .subjects
                .iter()
                .all(|it| matches!(it, Subject::Guard(_)))
    }
}

impl Reaction {
    fn is_idle(&self, level: &Level, survey: &Search) -> bool {
        let is_known = |world: &World| {
            let (now, lifts) = (&world.start.reading, [0.0, -0.5]);
            let cell = |lift| {
                Cell::at(
                    Spot::fixed(now.feet + Vec3::Y * lift),
                    Some(Support::Ground),
                )
            };
            now.velocity.length() < 1.0
                && world.level.profile == level.profile
                && world.level.changing_terrain() == level.changing_terrain()
                && lifts.into_iter().any(|it| survey.graph.has(cell(it)))
        };
        self.has_moved_player
            && self.subjects.is_empty()
            && self.world.as_ref().is_some_and(is_known)
    }
}

/// Whether the trigger of `stop` has begun to move in `next`, as one on a lift does.
fn has_carried_off(level: &Level, next: &Level, stop: &Stop) -> bool {
    let Some(&Reach::Area(body)) = stop
        .mark()
        .and_then(|it| Some(&level.first_mark(it)?.reach))
    else {
        return false;
    };
    !level
        .geometry()
        .swept(body)
        .grown(0.01)
        .holds(next.geometry().swept(body))
}

/// Whether the game may have ended only because the tour came at a bad time.
fn is_deadly_at_times(level: &Level, stop: &Stop) -> bool {
    let around = Bounds::at(stop.runner.mover.position).grown(level.profile.height);
    let mut near = level.geometry().changing_in(around);
    stop.mark().is_some()
        && near.any(|it| {
            level
                .geometry()
                .first_state(it)
                .is_some_and(Body::shapes_the_way)
        })
}

/// Whether `stop` would end the game, or put the player back, as `deadly` has.
fn shares_the_fate(stop: &Stop, deadly: &Stop, home: &Runner) -> bool {
    let (here, there) = (stop.runner.feet(), deadly.runner.feet());
    match (stop.purpose, deadly.purpose) {
        (Purpose::Place, Purpose::Place) => {
            here.distance(there) < DEADLY_RANGE
                || there.y < home.feet().y - PIT_DEPTH && here.y < there.y + 0.1
        }
        _ => false,
    }
}
