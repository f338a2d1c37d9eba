//! The guards that share a world and a target group, and one sweep over them.

use std::ops::Range;

use godot::classes::{SceneTree, Viewport, World3D};
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Delta};
use lightfoot_core::stealth::{Eye, Grid, Noise};

use super::empty_group::EmptyGroupTimer;
use super::member::{LocalPeer, Member, Scratch, Sighting};
use super::state::SharedState;
use crate::stealth::scene::evidence::EvidenceMap;
use crate::stealth::scene::{NodeId, SensedWorld, Targets};
use crate::support::ToGlam;

/// Rays in one tick from which a ray node is worth a node in the user's tree.
const RAYS_FOR_A_NODE: usize = 16;
/// Guards who saw one target, from which a survey for sheets costs less than their ways back.
const WATCHERS_FOR_A_SURVEY: usize = 16;

pub(super) struct GuardGroup {
    pub group: StringName,
    pub sensed: SensedWorld,
    /// What the last cull found.
    pub sightings: Vec<Sighting>,
    tree: Gd<SceneTree>,
    /// By serial. Those that have left stay until they are cleared out together.
    members: Vec<Member>,
    left: usize,
    /// Each with its member's index.
    poses: Vec<(usize, Transform3D)>,
    grid: Grid,
    /// The length of the longest line that the last cull can have asked for.
    longest_line: f32,
    /// For each target. It only saves allocations.
    watchers: Vec<usize>,
    evidence: EvidenceMap,
    awake: Vec<Awake>,
    scratch: Scratch,
    wants_ray_node: bool,
    empty_group: EmptyGroupTimer,
}

pub(super) struct Footstep {
    pub world: InstanceId,
    pub noise: Noise<NodeId>,
}

/// A guard with something to do this tick.
struct Awake {
    member: usize,
    eye: Eye,
    sightings: Range<usize>,
    inspects: bool,
}

/// Which guards a cull covers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Selection {
    Automatic,
    Only { serial: u64 },
}

impl GuardGroup {
    pub fn new(node: &Node3D, group: StringName) -> Option<Self> {
        Some(Self {
            empty_group: EmptyGroupTimer::of(&group),
            group,
            sensed: SensedWorld::around(node, Targets::default())?,
            sightings: Vec::new(),
            tree: node.get_tree(),
            members: Vec::new(),
            left: 0,
            poses: Vec::new(),
            grid: Grid::default(),
            longest_line: 0.0,
            watchers: Vec::new(),
            evidence: EvidenceMap::default(),
            awake: Vec::new(),
            scratch: Scratch::default(),
            wants_ray_node: false,
        })
    }

    pub fn is_in(&self, world: &Gd<World3D>) -> bool {
        self.sensed.world() == world
    }

    pub fn len(&self) -> usize {
        self.members.len() - self.left
    }

    pub fn members(&mut self) -> impl Iterator<Item = &mut Member> {
        self.members.iter_mut().filter(|member| !member.has_left)
    }

    pub fn member(&mut self, serial: u64) -> Option<&mut Member> {
        let index = self.index_of(serial)?;
        Some(&mut self.members[index])
    }

    /// Its serial is the highest so far.
    pub fn add(&mut self, member: Member) {
        self.members.push(member);
    }

    pub fn remove(&mut self, serial: u64) {
        if let Some(member) = self.member(serial) {
            member.has_left = true;
            // A node that has left the tree may go on to another thread, with its state.
            member.guard = SharedState::default();
            self.left += 1;
        }
        if self.left > self.len() {
            self.members.retain(|member| !member.has_left);
            self.left = 0;
        }
    }

    pub fn targets(&self) -> Array<Gd<Node>> {
        self.tree.get_nodes_in_group(&self.group)
    }

    /// Where to put a ray node, if this group is busy and has none.
    pub fn home_for_ray_node(&mut self) -> Option<Gd<Viewport>> {
        if !std::mem::take(&mut self.wants_ray_node) || self.sensed.rays.check_ray_node() {
            return None;
        }
        self.members().next()?.observer.node.get_viewport()
    }

    /// Once a tick, after the cull. Gives the guard to warn, if its group has stayed empty.
    pub fn guard_without_targets(&mut self, delta: Delta) -> Option<(Gd<Node3D>, StringName)> {
        let &(index, _) = self.poses.first()?;
        let has_targets = !self.sensed.targets.list.is_empty();
        let is_overdue = self.empty_group.is_overdue(has_targets, delta.get());
        is_overdue.then(|| {
            (
                self.members[index].observer.node.clone(),
                self.group.clone(),
            )
        })
    }

    /// Finds the guards that have something to do, and the targets in their views.
    pub fn cull(&mut self, selection: Selection, footsteps: &[Footstep]) {
        self.awake.clear();
        self.sightings.clear();
        let range = match selection {
            Selection::Automatic => 0..self.members.len(),
            Selection::Only { serial } => {
                self.index_of(serial).map_or(0..0, |index| index..index + 1)
            }
        };
        let Some(reach) = self.read_poses(range, selection) else {
            return;
        };

        self.sensed.read(&self.tree, &self.group);
        let (targets, world) = (
            &self.sensed.targets,
            self.sensed.world().instance_id_unchecked(),
        );
        let spread = targets.spread();
        self.longest_line = reach + spread;
        self.grid.rebuild(targets.anchors(), self.longest_line);
        self.evidence.update(world, reach);
        let nearby = footsteps.iter().filter(|step| step.world == world);
        self.scratch.walkers.clear();
        self.scratch.walkers.extend(nearby.map(|step| step.noise));

        let mut peer = LocalPeer::default();
        for (index, pose) in &self.poses {
            let (index, origin) = (*index, pose.origin.glam());
            let member = &mut self.members[index];
            let within = ((member.reach + spread) * 1.001).powi(2);
            let is_close =
                |&target: &usize| targets.anchor(target).distance_squared(origin) <= within;
            let mut close = self.grid.near(origin).filter(is_close).peekable();
            let mut steps = self.scratch.walkers.iter();
            let is_busy =
                !member.is_at_rest || steps.any(|step| step.reaches(origin, member.hearing));
            let is_near_evidence = self.evidence.is_any_near(origin, member.reach);
            if close.peek().is_none() && !is_busy && !is_near_evidence {
                continue;
            }

            let eye = Eye::new(&pose.glam());
            let first = self.sightings.len();
            member.find_sightings(&eye, close, targets, &mut self.sightings);
            let inspects = is_near_evidence
                && (member.evidence_in_view(&eye, &self.evidence).next()).is_some();
            if (is_busy || inspects || self.sightings.len() > first)
                && (selection != Selection::Automatic || member.is_running(&mut peer))
            {
                self.awake.push(Awake {
                    member: index,
                    eye,
                    sightings: first..self.sightings.len(),
                    inspects,
                });
            } else {
                self.sightings.truncate(first);
            }
        }
    }

    /// Advances the guards that the cull found. Returns the number of rays.
    pub fn advance(&mut self, delta: Delta) -> usize {
        let mut rays = 0;
        if !self.sightings.is_empty() || self.awake.iter().any(|awake| awake.inspects) {
            self.sensed.rays.reveal_new_shapes();
        }
        self.survey_sheets();
        for awake in self.awake.drain(..) {
            let member = &mut self.members[awake.member];
            rays += member.advance(
                delta,
                &awake.eye,
                &self.sightings[awake.sightings],
                &mut self.sensed,
                &mut self.scratch,
            );
            if awake.inspects || member.guard.borrow().mind.is_examining() {
                member.inspect(delta, &awake.eye, &self.evidence, &mut self.sensed);
            }
        }
        self.sensed.rays.expire_survey();
        self.wants_ray_node |= rays >= RAYS_FOR_A_NODE;
        rays
    }

    /// Round the targets that a crowd is likely to see.
    fn survey_sheets(&mut self) {
        let SensedWorld { targets, rays, .. } = &mut self.sensed;
        self.watchers.clear();
        self.watchers.resize(targets.list.len(), 0);
        for sighting in self
            .sightings
            .iter()
            .filter(|it| it.was_seen && it.rays > 0)
        {
            self.watchers[sighting.target] += 1;
        }
        let watched =
            (0..targets.list.len()).filter(|&it| self.watchers[it] >= WATCHERS_FOR_A_SURVEY);
        let mut points = watched
            .flat_map(|it| targets.sight_target(it).points)
            .copied()
            .peekable();
        if points.peek().is_some() {
            rays.survey_sheets(points, self.longest_line);
        }
    }

    /// A pass of its own, so that culling runs without engine calls in between. Returns the longest
    /// reach, if any guard takes part.
    fn read_poses(&mut self, range: Range<usize>, selection: Selection) -> Option<f32> {
        self.poses.clear();
        let mut longest = 0.0;
        for (index, member) in range.clone().zip(&mut self.members[range]) {
            if member.has_left || !(member.auto_step || selection != Selection::Automatic) {
                continue;
            }
            if member.follows_light {
                member.observer.match_light();
                member.reach = member.observer.cone.reach();
            }
            if member.reach > longest {
                longest = member.reach;
            }
            self.poses.push((index, member.pose()));
        }
        (!self.poses.is_empty()).then_some(longest)
    }

    fn index_of(&self, serial: u64) -> Option<usize> {
        let found = self
            .members
            .binary_search_by_key(&serial, |member| member.serial);
        found.ok().filter(|&index| !self.members[index].has_left)
    }
}
