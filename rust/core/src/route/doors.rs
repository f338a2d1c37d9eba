//! Telling the doors that make no difference: those that the player can open from both sides, at no cost.
//!
//! Such a door is taken to stand open, so a house is not searched once for each set of its doors.

use std::rc::Rc;

use glam::Vec3;

use super::memory::Scope;
use super::search::{Search, Subject};
use super::session::{Session, World};
use super::stage::{Problem, Stage};
use super::stops::Stop;
use super::tour::{Call, Reaction, Tour};
use crate::rollout::{Level, Rollout, Runner, Support};

/// All that a door moves is within this many metres of its user.
const DOOR_RANGE: f32 = 4.0;

impl<S: Stage> Session<'_, S> {
    /// `calls` have taken `subjects` out of the way in `world`, and `beyond` has searched the result.
    pub async fn is_a_door(
        &mut self,
        (world, home): (&mut World, &Runner),
        calls: &[Call],
        subjects: &[Subject],
        beyond: &Search,
    ) -> Result<bool, Problem> {
        let Some((Call { stop, .. }, keys)) = calls.split_last() else {
            return Ok(false);
        };
        let Some(stop) = far_side(&world.level, stop, subjects, beyond) else {
            return Ok(false);
        };
        let is_of_the_door = |it: &Reaction| {
            it.world.is_some()
                && !it.has_moved_player
                && it.subjects.iter().all(|it| subjects.contains(it))
        };
        let mut before = None;
        let open = async |tour: &mut Tour<S>| {
            tour.repeat(keys, true, false).await?;
            before = Some(tour.memory().await?);
            tour.call(&stop, None).await
        };
        let opened = self.tour(world, home, calls.len(), open).await?;
        let opened = opened
            .filter(|it| is_of_the_door(it))
            .and_then(|it| it.world);
        let (Some(mut opened), Some(before)) = (opened, before) else {
            return Ok(false);
        };
        let shut = async |tour: &mut Tour<S>| {
            tour.settle(0.0).await?;
            tour.call(&stop, None).await
        };
        let again = self.tour(&mut opened, home, 1, shut).await?;
        let after = self.stage.variables(Scope::Scripts).without(&self.noise);
        Ok(again.is_none_or(|it| is_of_the_door(&it)) && after.recall(&before))
    }
}

/// The same event, from a place that has one of `subjects` between it and `near`.
fn far_side(level: &Level, near: &Stop, subjects: &[Subject], beyond: &Search) -> Option<Rc<Stop>> {
    let (mark, mut probe) = (near.mark()?, Rollout::new(level, None, 0));
    let is_near = |subject: &Subject| {
        let place = near.runner.mover.position;
        matches!(*subject, Subject::Body(it) if level.geometry().swept(it).distance(place) < DOOR_RANGE)
    };
    let waist = |runner: &Runner| runner.feet() + Vec3::Y * level.profile.height / 2.0;
    let is_door = |index, _: &_| subjects.contains(&Subject::Body(index));
    let depth = |runner: &Runner| {
        let hit = level.ray_among(level.start, waist(runner), waist(&near.runner), is_door)?;
        Some((hit.point - waist(runner)).dot(-hit.normal.with_y(0.0)))
    };
    let runners = beyond.graph.nodes().map(|it| &it.1.runner);
    let (runner, _) = runners
        .filter(|it| it.reading.is_on(Support::Ground) && probe.finds_at(it, mark))
        .filter_map(|it| Some((it, depth(it)?)))
        .max_by(|one, other| one.1.total_cmp(&other.1))
        .filter(|it| it.1 > level.profile.radius && subjects.iter().all(is_near))?;
    let mut runner = runner.clone();
    runner.mover.state.teleport();
    let purpose = near.purpose;
    Some(Stop { purpose, runner }.into())
}
