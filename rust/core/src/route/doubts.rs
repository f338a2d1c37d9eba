//! What a search has come near to, and could not follow.

use std::collections::HashSet;
use std::rc::Rc;

use glam::Vec3;

use super::findings::Reason;
use super::search::{NodeId, Search, Subject};
use super::session::{Session, World};
use super::stage::{Problem, Stage};
use super::stops::Stop;
use crate::movement::bridge::Command;
use crate::rollout::{Level, Rollout, Runner, Support, across};
use crate::stealth::bridge::Exposure;

/// A guard who stays within this many metres is at a post, however he shifts or turns there.
const POST: f32 = 1.5;
/// The player is tried on a guard's head once in this many metres of his round.
const HEAD_SPACING: f32 = 1.5;

impl<S: Stage> Session<'_, S> {
    pub fn note_doubts(&mut self, level: &Level, survey: &Search) {
        let geometry = level.geometry();
        for &subject in survey.obstacles.keys() {
            let Subject::Body(body) = subject else {
                if self.request.allows_lures {
                    self.doubt_at(level, subject, Reason::CanBeLured);
                }
                continue;
            };
            let first = geometry.first_state(body);
            let Some((first, solid)) = first.and_then(|it| Some((it, it.solid()?))) else {
                continue;
            };
            let round = geometry.swept(body).size() - first.bounds().size();
            if solid.is_loose && level.player.pushes {
                self.doubt_at(level, subject, Reason::CanBePushed);
            } else if solid.is_actor && round.length() < POST && !self.request.unseen {
                self.doubt_at(level, subject, Reason::CanBeLured);
            }
        }
        for &subject in &survey.unsettled {
            self.doubt_at(level, subject, Reason::NeverRepeats);
        }
        if let Some(feet) = survey.long_flight {
            self.doubt(
                Subject::Player,
                level.upright.outward(feet),
                Reason::FliesTooFar,
            );
        }
    }

    /// Takes a search that has run out farther, with a player who is a little better than the real
    /// one, and who stands on guards. A goal that only this one gets to is a doubt. It returns the
    /// stops at all events.
    pub async fn stretch(
        &mut self,
        world: &mut World,
        survey: &mut Search,
    ) -> Result<Vec<Rc<Stop>>, Problem> {
        let missed: Vec<_> = survey
            .query
            .goals
            .iter()
            .copied()
            .filter(|it| !survey.ways.contains_key(it))
            .collect();
        let heads = self.roll(&world.level, |it| heads(it, survey));
        let real = world.level.stretch();
        survey.stretch(&world.level, heads.unwrap_or_default());
        self.search_on(world, survey).await?;
        for goal in missed {
            if let Some(from) = survey.ways.get(&goal).map(|it| it.from) {
                self.doubt_way(&world.level, survey, from, Subject::Mark(goal));
            }
        }
        let stops = self.stops_at_events(world, survey);
        world.level.retune(real);
        Ok(stops)
    }

    /// For a way to `subject`, from `node`, that only a stretched search has found.
    pub fn doubt_way(&mut self, level: &Level, survey: &Search, node: NodeId, subject: Subject) {
        let lineage: Vec<_> = survey.graph.lineage(node).collect();
        let from = lineage
            .iter()
            .find(|&&it| survey.is_sure(it))
            .or(lineage.last());
        let runner = &survey.graph[from.copied().unwrap_or(node)].runner;
        let ground = runner
            .mover
            .state
            .platform()
            .and_then(|it| level.geometry().index_of(it));
        let (subject, reason) = match ground.filter(|_| from.is_some_and(|&it| !survey.is_sure(it)))
        {
            Some(guard) => (Subject::Body(guard), Reason::CanBeStoodOn),
            None => (subject, Reason::NearlyReached),
        };
        self.doubt(subject, runner.mover.position, reason);
    }
}

/// The player on the head of each guard, wherever it could jump there.
fn heads(rollout: &mut Rollout, survey: &Search) -> Vec<Runner> {
    let (level, mut found) = (rollout.level, Vec::new());
    let (geometry, profile) = (level.geometry(), &level.profile);
    let highest = profile.highest_aim(profile.jump_speed(), profile.air_jumps());
    for index in geometry.indices() {
        let mut places = HashSet::new();
        for (tick, body) in geometry.track(index).from(level.start.max(1)) {
            if !body.blocks() || body.is_terrain() {
                break;
            }
            let bounds = level.upright.bounds_in(body.bounds());
            let top = bounds.centre().with_y(bounds.max.y + 0.01);
            let is_beside = |it: &&Runner| {
                across(it.feet() - top).length() < POST
                    && (0.0..highest).contains(&(top.y - it.feet().y))
                    && level.lasting_ray(it.feet() + Vec3::Y / 2.0, top).is_none()
            };
            let has_room = level
                .lasting_ray(top, top + Vec3::Y * profile.height)
                .is_none();
            if !has_room || !places.insert((top / HEAD_SPACING).floor().as_ivec3()) {
                continue;
            }
            let mut runners = survey.graph.nodes().map(|it| &it.1.runner);
            let Some(mut mover) = runners.find(is_beside).map(|it| it.mover.clone()) else {
                continue;
            };
            mover.state.teleport();
            mover.position = level
                .upright
                .outward(top + Vec3::Y * level.player.collider.hull.feet);
            let mut runner = Runner::new(level, mover, Exposure::default(), tick);
            let stands = rollout.step(&mut runner, Command::default()).is_ok()
                && runner.reading.is_on(Support::Ground);
            found.extend(stands.then_some(runner));
        }
    }
    found
}
