//! Seeing whether a hazard does more than put the player back. No route goes through a death, so
//! whatever else comes of one is a doubt.

use std::collections::VecDeque;
use std::rc::Rc;

use glam::Vec3;

use super::findings::Reason;
use super::search::{Search, Subject};
use super::session::{Session, World};
use super::stage::{Problem, Stage};
use super::stops::Stop;
use super::tour::{Halt, Tour};
use crate::geometry::Body;
use crate::rollout::{Level, Runner};

/// The player dies this many times in a row, for a game that then helps it on.
const DEATHS: usize = 10;
/// It is back on known floor within this many metres of a place that a search has stood on.
const KNOWN_RANGE: f32 = 0.75;

impl<S: Stage> Session<'_, S> {
    /// `idle` are the stops that have done nothing, any of which may be a checkpoint. `floor` is
    /// all that has been reached, in any state of the level.
    pub async fn try_deaths(
        &mut self,
        (world, home): (&mut World, &Runner),
        survey: &Search,
        idle: &[Rc<Stop>],
        floor: &[Vec3],
    ) -> Result<(), Problem> {
        let mut hazards = hazards_met(&world.level, survey, home);
        hazards.retain(|it| !self.stage.is_ignored(it.0));
        if hazards.is_empty() || !self.request.has_scripts || !self.request.is_claim() {
            return Ok(());
        }
        let leads = Vec::from_iter(idle.iter().filter(|it| it.is_plain(&world.level)));
        let (count, mut suspect) = (leads.len() + hazards.len().max(DEATHS), None);
        let itinerary = async |tour: &mut Tour<S>| {
            tour.session.stage.spare_player();
            tour.settle(0.0).await?;
            let mut hazards = VecDeque::from_iter(&hazards);
            for index in 0..count {
                let Some(hazard @ (subject, runner)) = hazards.pop_front() else {
                    break;
                };
                tour.call_each(leads.get(index..=index).unwrap_or_default())
                    .await?;
                suspect = Some(*subject);
                match tour.die(runner).await? {
                    Some(feet) if floor.iter().all(|it| it.distance(feet) > KNOWN_RANGE) => {
                        return Err(Halt::Changed);
                    }
                    Some(_) => hazards.push_back(hazard),
                    None => {}
                }
            }
            tour.rest(1).await
        };
        let reaction = self.tour(world, home, count, itinerary).await?;
        if let Some(subject) = suspect.filter(|_| reaction.is_some_and(|it| it.world.is_some())) {
            self.doubt_at(&world.level, subject, Reason::WorksByDeath);
        }
        Ok(())
    }
}

/// Each with the player in it.
fn hazards_met(level: &Level, survey: &Search, home: &Runner) -> Vec<(Subject, Runner)> {
    let is_lethal = |body: &Body| body.area().is_some_and(|it| it.is_lethal);
    let met = survey.obstacles.iter().filter_map(|(&subject, places)| {
        let Subject::Body(index) = subject else {
            return None;
        };
        let body = level
            .geometry()
            .first_state(index)
            .filter(|it| is_lethal(it))?;
        let (bounds, mut runner) = (level.upright.bounds_in(body.bounds()), home.clone());
        let feet = (bounds.nearest(places.centre()))
            .move_towards(bounds.centre(), level.profile.radius / 2.0);
        runner.mover.position += level.upright.outward(feet - home.feet());
        Some((subject, runner))
    });
    met.collect()
}
