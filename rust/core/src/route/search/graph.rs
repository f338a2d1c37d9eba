//! The places that the player has got to, and the moves that led to each.

use std::ops::Index;

use foldhash::{HashMap, HashSet};
use glam::{IVec3, Vec3};

use crate::geometry::Bounds;
use crate::moves::{CELL, Move};
use crate::rollout::{Gait, Level, Reading, Runner, Spot, Support};

/// Floors are at round heights, where rounding would put them in two cells.
const CELL_OFFSET: Vec3 = Vec3::new(0.0, 0.13, 0.0);
/// Where time matters, a second arrival counts if it is this many seconds earlier than the first.
const MUCH_EARLIER: f32 = 0.5;

pub(in crate::route) type NodeId = usize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::route) struct Cell {
    carrier: Option<usize>,
    place: IVec3,
    support: Option<Support>,
}

pub(in crate::route) struct Node {
    pub runner: Runner,
    pub parent: Option<NodeId>,
    moves: Vec<Move>,
    /// The last tick to which the player can wait here, and how.
    pub safe_until: u32,
    pub waiting_gait: Gait,
    /// The first of the nodes that the player can walk to and fro between.
    pub region: NodeId,
}

pub(super) struct Arrival {
    pub from: NodeId,
    pub moves: Vec<Move>,
    pub runner: Runner,
    pub safe_until: u32,
    pub waiting_gait: Gait,
    pub can_go_back: bool,
}

pub(in crate::route) struct Graph {
    nodes: Vec<Node>,
    cells: HashMap<Cell, Vec<NodeId>>,
    /// The springs, ladders and waters that have held the player.
    zones: HashSet<usize>,
}

impl Cell {
    pub fn of(reading: &Reading) -> Self {
        Self::at(reading.spot, reading.support)
    }

    pub fn at(spot: Spot, support: Option<Support>) -> Self {
        // Open water has no narrow places.
        let width = if support == Some(Support::Water) {
            1.5 * CELL
        } else {
            CELL
        };
        Self {
            carrier: spot.carrier,
            place: ((spot.local + CELL_OFFSET) / width).floor().as_ivec3(),
            support,
        }
    }
}

impl Graph {
    /// The start is in no cell, since it may be in the air.
    pub(super) fn starting_at(runner: Runner) -> Self {
        let mut graph = Self {
            nodes: Vec::new(),
            cells: HashMap::default(),
            zones: HashSet::default(),
        };
        graph.add_start(runner);
        graph
    }

    pub(super) fn add_start(&mut self, runner: Runner) -> NodeId {
        self.nodes.push(Node {
            safe_until: runner.tick(),
            runner,
            parent: None,
            moves: Vec::new(),
            waiting_gait: Gait::Walk,
            region: self.nodes.len(),
        });
        self.nodes.len() - 1
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// All but the start.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = (NodeId, &Node)> + Clone {
        self.nodes.iter().enumerate().skip(1)
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.cells.contains_key(&cell)
    }

    pub fn has_been_in(&self, zone: usize) -> bool {
        self.zones.contains(&zone)
    }

    /// Until when a node makes it needless to arrive in `cell`, for an arrival at `tick`.
    pub fn held_until(&self, level: &Level, cell: Cell, tick: u32) -> Option<u32> {
        let earliest =
            match level.geometry().changing().is_empty() && level.rules.calm_share.is_none() {
                true => u32::MAX,
                false => tick + level.ticks(MUCH_EARLIER),
            };
        let nodes = self.cells.get(&cell)?.iter().map(|&it| &self.nodes[it]);
        let spans = nodes.filter(|it| it.runner.tick() <= earliest && tick <= it.safe_until);
        spans.map(|it| it.safe_until).max()
    }

    /// The same for a point of a floor, which the feet are only near to in height.
    pub fn floor_held_until(&self, level: &Level, spot: Spot, tick: u32) -> Option<u32> {
        let cell_at = |lift: f32| {
            let local = spot.local + Vec3::Y * lift;
            Cell::at(Spot { local, ..spot }, Some(Support::Ground))
        };
        [-0.15, 0.2]
            .into_iter()
            .filter_map(|it| self.held_until(level, cell_at(it), tick))
            .max()
    }

    pub(super) fn add(&mut self, level: &Level, cell: Cell, arrival: Arrival) -> NodeId {
        let id = self.nodes.len();
        if !arrival.runner.reading.is_on(Support::Ground) {
            let around =
                Bounds::at(arrival.runner.mover.position).grown(level.profile.radius + 0.1);
            level
                .geometry()
                .areas_in(around, |it| _ = self.zones.insert(it));
        }
        self.cells.entry(cell).or_default().push(id);
        self.nodes.push(Node {
            region: if arrival.can_go_back {
                self.nodes[arrival.from].region
            } else {
                id
            },
            runner: arrival.runner,
            parent: Some(arrival.from),
            moves: arrival.moves,
            safe_until: arrival.safe_until,
            waiting_gait: arrival.waiting_gait,
        });
        id
    }

    /// From `node` back to the start.
    pub fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&it| self.nodes[it].parent)
    }

    pub fn moves_to(&self, node: NodeId) -> Vec<Move> {
        let lineage: Vec<_> = self.lineage(node).collect();
        lineage
            .into_iter()
            .rev()
            .flat_map(|it| self.nodes[it].moves.clone())
            .collect()
    }
}

impl Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node]
    }
}
