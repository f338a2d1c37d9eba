//! From the moves that a search has found to a route that the real game has played.

use std::collections::BTreeSet;

use glam::Vec3;

use super::drive::{End, Until};
use super::explain;
use super::finder::Finder;
use super::findings::{Proof, Verdict};
use super::polish::Timing;
use super::search::{Limit, Query, Subject};
use super::session::{History, Leg, World};
use super::stage::{Phase, Problem, Rejection, Stage};
use crate::moves::Move;

/// It looks for an easier route this many times, while one has a window of fewer seconds than this.
const EASING_TRIES: usize = 2;
const EASY_WINDOW: f32 = 0.3;
const LEAST_EASING_STEPS: u64 = 100_000;

impl<S: Stage> Finder<'_, S>
where
    S::Replay: Clone,
{
    /// All are polished first, since that may need the scripts of the present load.
    pub(super) async fn finish_all(
        &mut self,
        world: &mut World,
        routes: Vec<(usize, Vec<Move>)>,
        effort: u64,
    ) -> Result<(), Problem> {
        let mut legs = Vec::new();
        for (goal, moves) in routes {
            let leg = match self.polished(world, moves, goal) {
                Ok(leg) => Ok(self.eased(world, leg, effort).await?),
                Err(verdict) => Err(verdict),
            };
            legs.push((goal, leg));
        }
        for (goal, leg) in legs {
            match leg {
                Ok(leg) => self.finish(world, &leg).await?,
                Err(verdict) => self.conclude(goal, verdict),
            }
        }
        Ok(())
    }

    /// Makes a route of as few of the events in `chain` as will do.
    pub(super) async fn finish_by(
        &mut self,
        origin: &History,
        chain: &[(usize, bool)],
        goal: usize,
    ) -> Result<(), Problem> {
        let marks = |chain: &[(usize, bool)]| chain.iter().map(|it| it.0).collect::<Vec<_>>();
        let causes: Vec<_> = chain.iter().copied().filter(|it| it.1).collect();
        let mut best = self.plan_by(origin, &marks(&causes), goal).await?;
        let mut kept = if best.is_ok() { causes } else { chain.to_vec() };
        if best.is_err() && kept.iter().any(|it| !it.1) {
            best = self.plan_by(origin, &marks(&kept), goal).await?;
        }
        // Halves first, so that a heap of coins goes in a few tries. The last event is always needed.
        let mut size = kept.len() / 2;
        while size > 0 && best.is_ok() {
            let mut index = 0;
            while index + 1 < kept.len() {
                let fewer = [&kept[..index], &kept[(index + size).min(kept.len() - 1)..]].concat();
                match self.plan_by(origin, &marks(&fewer), goal).await? {
                    Ok(plan) => (best, kept) = (Ok(plan), fewer),
                    Err(_) => index += size,
                }
            }
            size /= 2;
        }
        let verdict = match best {
            Ok((world, leg)) => {
                self.chains.insert(goal, kept);
                return self.finish(&world, &leg).await;
            }
            Err(Some(verdict)) => verdict,
            Err(None) if self.session.has_stalled => return Ok(()),
            Err(None) => {
                let names: Vec<_> = kept
                    .iter()
                    .map(|it| self.session.stage.name(Subject::Mark(it.0)))
                    .collect();
                let reason = format!(
                    "the way by {} was open once, and then not",
                    names.join(", then ")
                );
                Verdict::Unproven(Rejection {
                    remedy: None,
                    ..Rejection::at(Vec3::ZERO, reason)
                })
            }
        };
        self.conclude(goal, verdict);
        Ok(())
    }

    /// The first route that a search finds is seldom the easiest. It takes about `effort` steps more.
    async fn eased(
        &mut self,
        world: &mut World,
        mut leg: Leg,
        effort: u64,
    ) -> Result<Leg, Problem> {
        let (least, start) = (world.level.rules.least_window, world.start.clone());
        for _ in 0..EASING_TRIES {
            let is_tight =
                |it: &Timing| it.landing.is_some() && it.window < world.level.ticks(EASY_WINDOW);
            let Some(tightest) = leg
                .tightest
                .filter(is_tight)
                .filter(|_| !self.session.request.seeks_skips)
            else {
                break;
            };
            world.level.rules.least_window = tightest.window + (tightest.window / 2).max(3);
            let query = Query {
                goals: vec![leg.mark],
                ..Query::default()
            };
            let spare = (self.session.request.step_limit - self.session.steps) / 4;
            let search = self
                .session
                .search_within(
                    world,
                    &start,
                    &query,
                    (effort + LEAST_EASING_STEPS).min(spare),
                )
                .await?;
            let other = search
                .route_to(leg.mark)
                .and_then(|moves| self.session.polish(world, moves, leg.mark)?.ok());
            match other.filter(|it| it.tightest.is_none_or(|it| it.window > tightest.window)) {
                Some(easier) => leg = easier,
                None => break,
            }
        }
        world.level.rules.least_window = least;
        Ok(leg)
    }

    /// The error is why a route that was found will not do, if one was found.
    async fn plan_by(
        &mut self,
        origin: &History,
        events: &[usize],
        goal: usize,
    ) -> Result<Result<(World, Leg), Option<Verdict<S::Replay>>>, Problem> {
        let mut world = self.session.open(origin.clone()).await?;
        for &event in events {
            world = match self.plan(&mut world, event).await? {
                Ok(leg) => match self.go_by(&world, &leg).await? {
                    Ok(next) => next,
                    Err(rejection) => return Ok(Err(Some(Verdict::Unproven(rejection)))),
                },
                Err(verdict) => return Ok(Err(verdict)),
            };
        }
        let leg = self.plan(&mut world, goal).await?;
        Ok(leg.map(|leg| (world, leg)))
    }

    async fn plan(
        &mut self,
        world: &mut World,
        mark: usize,
    ) -> Result<Result<Leg, Option<Verdict<S::Replay>>>, Problem> {
        let (start, goes_on) = (
            world.start.clone(),
            !self.session.request.goal_marks().contains(&mark),
        );
        let query = Query {
            goals: vec![mark],
            must_survive: goes_on,
            ..Query::default()
        };
        let survey = self.session.search(world, &start, &query).await?;
        let leg = survey
            .route_to(mark)
            .map(|moves| self.polished(world, moves, mark));
        Ok(leg.map_or(Err(None), |it| it.map_err(Some)))
    }

    /// Takes the real player to a via or an event, and returns the level as that leaves it.
    async fn go_by(
        &mut self,
        world: &World,
        leg: &Leg,
    ) -> Result<Result<World, Rejection>, Problem> {
        self.session.tell(Phase::Trying(leg.mark));
        let mut drive = self.session.begin_drive(world).await?;
        let end = self.session.drive(&mut drive, leg, Until::End).await?;
        let step = drive
            .touched
            .iter()
            .rfind(|it| it.mark == leg.mark)
            .copied();
        let (Some(step), false) = (step, matches!(end, End::Over(_))) else {
            return Ok(Err(self.session.blame(&drive, end)));
        };
        let mut history = drive.history;
        history
            .events
            .extend((leg.mark >= self.session.request.vias).then_some(step));
        history.tightest = tightest(world, leg);
        let next = self.session.take_over(drive.timeline, history).await?;
        Ok(next.map_err(|why| {
            Rejection::at(
                step.place,
                format!("{why} at {}", explain::place(step.place)),
            )
        }))
    }

    /// For the last leg to a via or a goal.
    async fn finish(&mut self, world: &World, leg: &Leg) -> Result<(), Problem> {
        let verdict = match leg.mark < self.session.request.vias {
            false => self.prove(world, leg).await?,
            true => match self.go_by(world, leg).await? {
                Err(rejection) => Verdict::Unproven(rejection),
                Ok(next) => {
                    (self.passed, self.open) = (Some(next), BTreeSet::new());
                    return Ok(());
                }
            },
        };
        self.conclude(leg.mark, verdict);
        Ok(())
    }

    fn polished(
        &mut self,
        world: &World,
        moves: Vec<Move>,
        mark: usize,
    ) -> Result<Leg, Verdict<S::Replay>> {
        let leg = self
            .session
            .polish(world, moves, mark)
            .ok_or(Verdict::CutShort(Limit::Steps))?;
        let leg = leg.map_err(|feet| {
            let place = world.level.upright.outward(feet);
            Verdict::Unproven(Rejection::at(
                place,
                format!("it did not hold at {}", explain::place(place)),
            ))
        })?;
        match leg
            .tightest
            .filter(|it| it.window < world.level.rules.least_window)
        {
            Some(timing) => Err(Verdict::TooTight(Timing {
                feet: world.level.upright.outward(timing.feet),
                ..timing
            })),
            None => Ok(leg),
        }
    }

    /// Has the real mover make the last leg, and the judge play all of the route.
    async fn prove(&mut self, world: &World, leg: &Leg) -> Result<Verdict<S::Replay>, Problem> {
        self.session.tell(Phase::Playing);
        let mut drive = self.session.begin_drive(world).await?;
        let end = self.session.drive(&mut drive, leg, Until::Goal).await?;
        let rejection = match end {
            End::Stopped => self.session.reject_if_unsteady(&drive, false),
            end => Some(self.session.blame(&drive, end)),
        };
        if let Some(rejection) = rejection {
            return Ok(Verdict::Unproven(rejection));
        }
        Ok(
            match self.session.prove(&drive.history.track, leg.mark).await? {
                Ok(replay) => Verdict::Found(Proof {
                    replay,
                    track: drive.history.track,
                    events: drive.history.events,
                    tightest: tightest(world, leg),
                }),
                Err(rejection) => Verdict::Unproven(self.session.blame_areas(&drive, rejection)),
            },
        )
    }
}

/// Of a route that goes on from `world` by `leg`. Its place is global.
fn tightest(world: &World, leg: &Leg) -> Option<Timing> {
    let own = leg.tightest.map(|it| Timing {
        feet: world.level.upright.outward(it.feet),
        ..it
    });
    [world.history.tightest, own]
        .into_iter()
        .flatten()
        .min_by_key(|it| it.window)
}
