//! Reading targets from the scene.

use std::cell::OnceCell;
use std::ops::Range;

use glam::Vec3;
use godot::classes::{SceneTree, World3D};
use godot::prelude::*;
use lightfoot_core::bounded::Factor;
use lightfoot_core::stealth::Subject;

use super::NodeId;
use super::anatomy::{Anatomy, Family};
use super::bodies::OwnBodies;
use crate::support::ToGlam;

/// One target as it is now.
pub(super) struct Target {
    pub id: NodeId,
    pub position: Vec3,
    pub bodies: Option<OwnBodies>,
    /// Measured when a guard first needs it.
    pub light_level: OnceCell<f32>,
    points: Range<usize>,
    visibility: Factor,
    use_light_level: bool,
}

/// Targets, with their sight points in one array.
#[derive(Default)]
pub(super) struct Targets {
    pub list: Vec<Target>,
    points: Vec<Vec3>,
    sorted_ids: Vec<NodeId>,
    /// For each member of the group, as of the last reading.
    known: Vec<(Family, Option<Anatomy>)>,
    family: Family,
}

impl Targets {
    pub fn only(node: &Gd<Node3D>) -> Self {
        let mut targets = Self::default();
        targets.read(&Anatomy::of(node.clone()));
        targets
    }

    /// A target that is no more than a point.
    pub fn plain(position: Vec3) -> Self {
        let plain = Subject::plain(&[]);
        let target = Target {
            id: None,
            position,
            bodies: None,
            light_level: OnceCell::new(),
            points: 0..1,
            visibility: plain.visibility,
            use_light_level: plain.use_light_level,
        };
        Self {
            list: vec![target],
            points: vec![position],
            ..Self::default()
        }
    }

    pub fn read_group(&mut self, tree: &Gd<SceneTree>, group: &StringName, world: &Gd<World3D>) {
        self.list.clear();
        self.points.clear();
        let nodes = tree.get_nodes_in_group(group);
        let mut known = std::mem::take(&mut self.known);
        known.resize_with(nodes.len(), Default::default);
        for (node, (family, anatomy)) in nodes.iter_shared().zip(&mut known) {
            self.family.read(&node);
            if *family != self.family {
                std::mem::swap(family, &mut self.family);
                *anatomy = node.try_cast().ok().map(Anatomy::of);
            }
            if let Some(anatomy) = anatomy
                && is_in_world(&anatomy.node, world)
            {
                self.read(anatomy);
            }
        }
        self.known = known;
        self.sorted_ids.clear();
        self.sorted_ids
            .extend(self.list.iter().map(|target| target.id));
        self.sorted_ids.sort_unstable();
    }

    pub fn contains(&self, id: &NodeId) -> bool {
        self.sorted_ids.binary_search(id).is_ok()
    }

    /// It has at least one point.
    pub fn subject(&self, index: usize) -> Subject<'_> {
        let target = &self.list[index];
        Subject {
            points: &self.points[target.points.clone()],
            visibility: target.visibility,
            use_light_level: target.use_light_level,
        }
    }

    /// A target's first sight point.
    pub fn anchor(&self, index: usize) -> Vec3 {
        self.points[self.list[index].points.start]
    }

    pub fn anchors(&self) -> impl DoubleEndedIterator<Item = Vec3> + ExactSizeIterator {
        (0..self.list.len()).map(|index| self.anchor(index))
    }

    /// The farthest that any sight point is from its target's anchor.
    pub fn spread(&self) -> f32 {
        let offsets = self.list.iter().flat_map(|target| {
            let points = &self.points[target.points.clone()];
            points[1..].iter().map(|point| point.distance(points[0]))
        });
        offsets.fold(0.0, f32::max)
    }

    fn read(&mut self, anatomy: &Anatomy) {
        let position = anatomy.node.get_global_position().glam();
        let (first, traits) = (self.points.len(), anatomy.traits());
        anatomy.add_sight_points(position, &mut self.points);
        self.list.push(Target {
            id: Some(anatomy.node.instance_id_unchecked()),
            position,
            bodies: Some(anatomy.bodies.clone()),
            light_level: OnceCell::new(),
            points: first..self.points.len(),
            visibility: traits.visibility,
            use_light_level: traits.use_light_level,
        });
    }
}

pub(super) fn is_in_world<T: Inherits<Node3D>>(node: &Gd<T>, world: &Gd<World3D>) -> bool {
    let node = node.upcast_ref::<Node3D>();
    node.is_inside_tree() && node.get_world_3d().as_ref() == Some(world)
}
