//! A short search back from a goal, which spares the search towards it most of the level.
//!
//! It tells what the leaps onto a roof will cost any way there, or that no way leads there at all.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::atlas::Chart;
use super::links::Link;
use super::mesh::PolygonId;
use super::tiles::block_of;

/// The polygons that lead to the goal, each with its *toll*: the least seconds that the links from
/// there add to a straight walk.
#[derive(Default)]
pub(super) struct BackwardSearch {
    tolls: HashMap<PolygonId, f32>,
    /// A toll is never negative, so its bits sort as it does. The last is an index into `polygons`.
    frontier: BinaryHeap<Reverse<(u32, Job, usize)>>,
    polygons: Vec<PolygonId>,
}

/// Links are proved only once there is no walk left at the same toll.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Job {
    Enter,
    FollowLinks,
}

impl BackwardSearch {
    pub fn from(goals: impl IntoIterator<Item = PolygonId>) -> Self {
        let mut search = Self::default();
        (goals.into_iter()).for_each(|it| search.queue(0.0, Job::Enter, it));
        search
    }

    /// Goes on until it has `most` polygons, or one that `ends` it. `toll_of` has none for a link that
    /// the mover does not take.
    pub fn grow(
        &mut self,
        chart: &Chart,
        most: usize,
        ends: impl Fn(PolygonId) -> bool,
        toll_of: impl Fn(&Link) -> Option<f32>,
    ) {
        while self.len() < most
            && let Some(Reverse((toll, job, index))) = self.frontier.pop()
        {
            let (toll, polygon) = (f32::from_bits(toll), self.polygons[index]);
            match job {
                Job::FollowLinks => self.follow_links(chart, polygon, toll, &toll_of),
                Job::Enter if self.tolls.contains_key(&polygon) => {}
                Job::Enter if ends(polygon) => return self.queue(toll, Job::Enter, polygon),
                Job::Enter => {
                    self.tolls.insert(polygon, toll);
                    self.queue(toll, Job::FollowLinks, polygon);
                    let (mesh, sheet) = (&chart.mesh, chart.mesh.sheet(polygon.tile));
                    mesh.neighbours(&sheet, polygon, |it, _| self.queue(toll, Job::Enter, it));
                }
            }
        }
    }

    pub fn len(&self) -> usize {
        self.tolls.len()
    }

    pub fn toll(&self, polygon: PolygonId) -> Option<f32> {
        self.tolls.get(&polygon).copied()
    }

    /// The least toll of any other polygon. `None` if no other leads to the goal.
    pub fn toll_beyond(&self) -> Option<f32> {
        let Reverse((toll, ..)) = self.frontier.peek()?;
        Some(f32::from_bits(*toll))
    }

    fn follow_links(
        &mut self,
        chart: &Chart,
        to: PolygonId,
        toll: f32,
        toll_of: impl Fn(&Link) -> Option<f32>,
    ) {
        for links in block_of(to.tile).map(|it| chart.links(it)) {
            for (index, candidate) in links.candidates.iter().enumerate() {
                let from = candidate.from.polygon;
                if candidate.to.polygon == to
                    && !self.tolls.contains_key(&from)
                    && let Ok(link) = links.outcome(&chart.mesh, index)
                    && let Some(own) = toll_of(link)
                {
                    self.queue(toll + own, Job::Enter, from);
                }
            }
        }
    }

    fn queue(&mut self, toll: f32, job: Job, polygon: PolygonId) {
        (self.frontier).push(Reverse((toll.to_bits(), job, self.polygons.len())));
        self.polygons.push(polygon);
    }
}
