//! The turns that scripts give a mover and its `facing_node` between steps, as mouse look does.

use glam::Mat3;
use godot::prelude::*;
use lightfoot_core::format::v2::differs;
use lightfoot_core::replay::Turn;

use crate::movers::AnyMover;
use crate::support::{ToGlam, ToGodotType};

/// Each array is for the mover, then its model.
#[derive(Clone, Copy, Default)]
pub(super) struct Turns {
    /// The local bases that the last step left.
    settled: [Option<Mat3>; 2],
    /// The replay has turned the node, so the player's own mouse no longer does.
    is_replayed: [bool; 2],
}

impl Turns {
    /// Takes the nodes as a step has left them.
    pub fn settled(self, mover: &AnyMover) -> Self {
        let settled = bases(mover);
        Self { settled, ..self }
    }

    /// What scripts have turned since then.
    pub fn observe(&self, mover: &AnyMover) -> Turn {
        let now = bases(mover);
        let [mover, model] = [0, 1].map(|index| now[index].filter(|&it| self.differs(index, it)));
        Turn { mover, model }
    }

    /// Turns the nodes, which may run their scripts.
    pub fn replay(mut self, mover: &AnyMover, turn: Turn) -> Self {
        let recorded = [turn.mover, turn.model];
        for (index, node) in nodes(mover).into_iter().enumerate() {
            let Some(mut node) = node.filter(Gd::is_instance_valid) else {
                continue;
            };
            self.is_replayed[index] |= recorded[index].is_some();
            let strayed = self.is_replayed[index] && self.differs(index, node.get_basis().glam());
            if let Some(basis) = recorded[index].or(self.settled[index].filter(|_| strayed)) {
                node.set_basis(basis.godot());
            }
        }
        self
    }

    fn differs(&self, index: usize, basis: Mat3) -> bool {
        self.settled[index].is_none_or(|old| differs(old.to_cols_array(), basis.to_cols_array()))
    }
}

fn nodes(mover: &AnyMover) -> [Option<Gd<Node3D>>; 2] {
    let model = mover.read_motor(|motor| motor.facing_node.get().cloned());
    [Some(mover.as_node_3d()), model]
}

fn bases(mover: &AnyMover) -> [Option<Mat3>; 2] {
    nodes(mover).map(|node| Some(node?.get_basis().glam()))
}
