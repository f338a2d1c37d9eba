//! Finding the places that the player can get to, and from which no exit can be reached.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use glam::Vec3;

use super::drive::{End, Until};
use super::search::{self, Cell, NodeId, Query, Search, Subject};
use super::session::{Leg, Session, World};
use super::stage::{Problem, Stage};
use crate::rollout::Runner;

/// Seconds for which the real player stays in a trap, to see whether the game gets it out.
const STAY_TIME: f32 = 3.0;

/// A survey's nodes, by the regions that can be walked to and fro.
struct Regions<'a> {
    survey: &'a Search,
    /// Those that are not yet known to be safe.
    open: BTreeMap<NodeId, Vec<NodeId>>,
    safe: Arc<HashSet<Cell>>,
    /// The tick after which some door stays shut, or some lift away. What the survey has walked may
    /// not be open by then, so each node is a region of its own, and is left no earlier.
    late: Option<u32>,
}

impl<S: Stage> Session<'_, S> {
    /// `survey` has searched all of `world`, and each of `exits` is the marks that lead on together, as a
    /// key and its door do. It returns global places.
    pub async fn traps(
        &mut self,
        world: &mut World,
        survey: &Search,
        exits: &[Vec<usize>],
    ) -> Result<Vec<Vec3>, Problem> {
        self.revive(world).await?;
        let mut regions = Regions::of(survey, world.level.rest_tick());
        let (mut doomed, mut found) = (HashSet::new(), Vec::new());
        let single = exits.iter().filter(|it| it.len() == 1);
        let ways = single.filter_map(|it| survey.ways.get(&it[0]));
        ways.filter(|_| regions.late.is_none())
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|it| regions.clear(it.from));
        // The latest first, since a way out of one is a way out of all that led to it.
        while let Some((&region, _)) = regions.open.last_key_value() {
            let start = regions.start_of(region, world);
            if !doomed.contains(&Cell::of(&start.reading)) {
                let query = Query {
                    goals: exits.concat(),
                    until: search::Until::AnySet(exits.to_vec()),
                    exits: Some(regions.safe.clone()),
                    ..Query::default()
                };
                let mut escape = self.search(world, &start, &query).await?;
                drop((query, escape.query.exits.take()));
                if escape.is_satisfied() {
                    regions.clear(region);
                    regions.clear_floor_of(&escape);
                } else if escape.limit.is_some() {
                    break;
                } else {
                    let runners = escape.graph.nodes().map(|it| &it.1.runner).chain([&start]);
                    let cells: Vec<_> = runners.map(|it| Cell::of(&it.reading)).collect();
                    let is_new = cells.iter().all(|it| !doomed.contains(it));
                    found.extend(regions.middle(region, &escape).filter(|_| is_new));
                    doomed.extend(cells);
                }
            }
            regions.open.remove(&region);
        }
        let mut legs = Vec::new();
        for node in found {
            let (start, moves) = (&mut world.start.clone(), survey.graph.moves_to(node));
            match survey.is_sure(node) {
                true => legs.extend(self.roll(&world.level, |it| {
                    (Leg::of(it, start, moves, usize::MAX), node)
                })),
                false => self.doubt_way(&world.level, survey, node, Subject::Player),
            }
        }
        let mut traps = Vec::new();
        for (leg, node) in legs {
            let place = world
                .level
                .upright
                .outward(survey.graph[node].runner.feet());
            traps.extend(self.stays_stuck(world, &leg).await?.then_some(place));
        }
        Ok(traps)
    }

    /// A game may restart, or put the player back, by a rule that the copy knows nothing of.
    async fn stays_stuck(&mut self, world: &World, leg: &Leg) -> Result<bool, Problem> {
        let mut drive = self.begin_drive(world).await?;
        let end = match self.drive(&mut drive, leg, Until::End).await? {
            End::Finished => self.stand(&mut drive, world.level.ticks(STAY_TIME)).await?,
            end => end,
        };
        Ok(!matches!(
            end,
            End::Over(_) | End::Teleported(_) | End::Thrown(_)
        ))
    }
}

impl<'a> Regions<'a> {
    fn of(survey: &'a Search, late: Option<u32>) -> Self {
        let mut open = BTreeMap::<_, Vec<_>>::new();
        for (id, node) in survey.graph.nodes() {
            open.entry(late.map_or(node.region, |_| id))
                .or_default()
                .push(id);
        }
        // The start is in no cell, and its region begins with what it has settled to.
        if let Some(nodes) = open.remove(&0) {
            open.insert(nodes[0], nodes);
        }
        Self {
            survey,
            open,
            safe: Arc::default(),
            late,
        }
    }

    fn start_of(&self, region: NodeId, world: &World) -> Runner {
        let node = &self.survey.graph[region];
        let mut runner = node.runner.clone();
        if let Some(late) = self
            .late
            .filter(|&it| it <= node.safe_until && runner.reading.spot.carrier.is_none())
        {
            runner.reading.tick = runner.tick().max(late);
        }
        // The level has been loaded again since the survey.
        runner.adopt(&world.level);
        runner
    }

    /// Takes `node` for safe, with all that led to it.
    fn clear(&mut self, node: NodeId) {
        let graph = &self.survey.graph;
        for id in graph
            .lineage(node)
            .take(self.late.map_or(usize::MAX, |_| 1))
        {
            let nodes = [id, self.late.map_or(graph[id].region, |_| id)]
                .into_iter()
                .filter_map(|it| self.open.remove(&it));
            Arc::make_mut(&mut self.safe).extend(
                nodes
                    .flatten()
                    .map(|it| Cell::of(&graph[it].runner.reading)),
            );
        }
    }

    /// Once the level is at rest, all that can be walked to from the start of an `escape` shares it.
    fn clear_floor_of(&mut self, escape: &Search) {
        let graph = &self.survey.graph;
        if self
            .late
            .is_some_and(|it| it <= escape.graph[0].runner.tick())
        {
            let floor = floor_of(escape);
            self.open.retain(|&id, _| {
                graph[id].safe_until < u32::MAX
                    || !floor.contains(&Cell::of(&graph[id].runner.reading))
            });
            Arc::make_mut(&mut self.safe).extend(floor);
        }
    }

    /// Of the floor that the player can stay on in a `region` from which `escape` found no way out.
    fn middle(&self, region: NodeId, escape: &Search) -> Option<NodeId> {
        // The survey has a region for each way that it came in by.
        let floor = floor_of(escape);
        let there = self.survey.graph.nodes().filter(|(id, node)| {
            let is_own = self.open[&region].binary_search(id).is_ok();
            node.safe_until == u32::MAX
                && (is_own || floor.contains(&Cell::of(&node.runner.reading)))
        });
        let there: Vec<_> = there.map(|(id, node)| (id, node.runner.feet())).collect();
        let mean = there.iter().map(|it| it.1).sum::<Vec3>() / there.len() as f32;
        let rank = |it: &&(NodeId, Vec3)| {
            (
                !self.survey.is_sure(it.0),
                (it.1.distance(mean) * 1000.0) as u32,
            )
        };
        there.iter().min_by_key(rank).map(|it| it.0)
    }
}

/// The cells that can be walked to and fro from where `search` began.
fn floor_of(search: &Search) -> HashSet<Cell> {
    let home = search.graph.nodes().next().map(|it| it.1.region);
    let floor = search.graph.nodes().filter(|it| Some(it.1.region) == home);
    floor.map(|it| Cell::of(&it.1.runner.reading)).collect()
}
