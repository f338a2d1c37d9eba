//! Finding the places that the player can get to, and from which no exit can be reached.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use glam::Vec3;

use super::drive::{End, Until};
use super::search::{self, Cell, NodeId, Query, Search};
use super::session::{Leg, Session, World};
use super::stage::{Problem, Stage};

/// Seconds for which the real player stays in a trap, to see whether the game gets it out.
const STAY_TIME: f32 = 3.0;

/// A survey's nodes, by the regions that can be walked to and fro.
struct Regions<'a> {
    survey: &'a Search,
    /// Those that are not yet known to be safe.
    open: BTreeMap<NodeId, Vec<NodeId>>,
    safe: Arc<HashSet<Cell>>,
}

impl<S: Stage> Session<'_, S> {
    /// `survey` has searched all of `world`, and `exits` are the marks that lead on. It returns global places.
    pub async fn traps(
        &mut self,
        world: &mut World,
        survey: &Search,
        exits: &[usize],
    ) -> Result<Vec<Vec3>, Problem> {
        self.revive(world).await?;
        let (mut regions, mut doomed, mut legs) = (Regions::of(survey), HashSet::new(), Vec::new());
        (exits.iter().filter_map(|it| survey.ways.get(it))).for_each(|way| regions.clear(way.from));
        // The latest first, since a way out of one is a way out of all that led to it.
        while let Some((region, nodes)) = regions.open.pop_last() {
            let start = &survey.graph[region].runner;
            if doomed.contains(&Cell::of(&start.reading)) {
                continue;
            }
            let query = Query {
                goals: exits.to_vec(),
                until: search::Until::AnyGoal,
                exits: Some(regions.safe.clone()),
                ..Query::default()
            };
            let mut escape = self.search(world, start, &query).await?;
            drop((query, escape.query.exits.take()));
            if escape.is_satisfied() {
                regions.open.insert(region, nodes);
                regions.clear(region);
            } else if escape.limit.is_some() {
                break;
            } else {
                let reached = escape
                    .graph
                    .nodes()
                    .map(|it| &it.1.runner.reading)
                    .chain([&start.reading]);
                let cells: Vec<_> = reached.map(Cell::of).collect();
                let is_known = cells.iter().any(|it| doomed.contains(it));
                // The survey has a region for each way that it came in by.
                let home = escape.graph.nodes().next().map(|it| it.1.region);
                let floor = escape.graph.nodes().filter(|it| Some(it.1.region) == home);
                let floor: HashSet<_> = floor.map(|it| Cell::of(&it.1.runner.reading)).collect();
                let there = survey.graph.nodes().filter(|it| {
                    it.1.region == region || floor.contains(&Cell::of(&it.1.runner.reading))
                });
                let stays = there
                    .filter(|it| it.1.safe_until == u32::MAX)
                    .map(|it| it.0);
                legs.extend(
                    regions
                        .middle(stays.collect())
                        .filter(|_| !is_known)
                        .and_then(|node| {
                            let moves = survey.graph.moves_to(node);
                            let leg = self.roll(&world.level, |rollout| {
                                Leg::of(rollout, &mut world.start.clone(), moves, usize::MAX)
                            })?;
                            Some((
                                leg,
                                world
                                    .level
                                    .upright
                                    .outward(survey.graph[node].runner.feet()),
                            ))
                        }),
                );
                doomed.extend(cells);
            }
        }
        let mut traps = Vec::new();
        for (leg, place) in legs {
            traps.extend(self.stays_stuck(world, &leg).await?.then_some(place));
        }
        Ok(traps)
    }

    /// A game may restart, or put the player back, by a rule that the copy knows nothing of.
    async fn stays_stuck(&mut self, world: &World, leg: &Leg) -> Result<bool, Problem> {
        let mut drive = self.begin_drive(world).await?;
        let end = match self.drive(&mut drive, leg, Until::End).await? {
            End::Finished => self.stand(&mut drive, STAY_TIME, Until::End).await?,
            end => end,
        };
        Ok(!matches!(end, End::Over(_) | End::Teleported(_)))
    }
}

impl<'a> Regions<'a> {
    fn of(survey: &'a Search) -> Self {
        let mut open = BTreeMap::<_, Vec<_>>::new();
        for (id, node) in survey.graph.nodes() {
            open.entry(node.region).or_default().push(id);
        }
        // The start is in no cell, and its region begins with what it has settled to.
        if let Some(nodes) = open.remove(&0) {
            open.insert(nodes[0], nodes);
        }
        Self {
            survey,
            open,
            safe: Arc::default(),
        }
    }

    /// Takes `node` for safe, with all that led to it.
    fn clear(&mut self, node: NodeId) {
        let graph = &self.survey.graph;
        for id in graph.lineage(node) {
            let nodes = [id, graph[id].region]
                .into_iter()
                .filter_map(|it| self.open.remove(&it));
            Arc::make_mut(&mut self.safe).extend(
                nodes
                    .flatten()
                    .map(|it| Cell::of(&graph[it].runner.reading)),
            );
        }
    }

    fn middle(&self, nodes: Vec<NodeId>) -> Option<NodeId> {
        let feet = |node: &NodeId| self.survey.graph[*node].runner.feet();
        let mean = nodes.iter().map(feet).sum::<Vec3>() / nodes.len() as f32;
        nodes
            .iter()
            .copied()
            .min_by(|a, b| feet(a).distance(mean).total_cmp(&feet(b).distance(mean)))
    }
}
