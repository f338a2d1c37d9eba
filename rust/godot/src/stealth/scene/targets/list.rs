//! Reading targets from the scene.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use glam::Vec3;
use godot::classes::{SceneTree, World3D};
use godot::prelude::*;
use lightfoot_core::bounded::Factor;
use lightfoot_core::stealth::SightTarget;

use super::hierarchy::Hierarchy;
use super::overlooked::Overlooked;
use super::parts::TargetParts;
use super::stances;
use crate::ffi::Direct;
use crate::stealth::scene::bodies::OwnBodies;
use crate::stealth::scene::node_id::NodeId;
use crate::stealth::scene::places::covers::Found;
use crate::stealth::scene::tree::is_there;
use crate::support::ToGlam;

/// One target as it is now.
pub(crate) struct Target {
    pub id: NodeId,
    pub position: Vec3,
    pub bodies: Option<Rc<OwnBodies>>,
    /// Measured when a guard first needs it.
    pub light_level: OnceCell<f32>,
    /// Those that it is in, found when a guard first needs them.
    pub covers: OnceCell<Vec<Found>>,
    pub is_crouching: bool,
    points: Range<usize>,
    visibility: Factor,
    use_light_level: bool,
}

/// Targets, with their sight points in one array.
#[derive(Default)]
pub(crate) struct Targets {
    pub list: Vec<Target>,
    points: Vec<Vec3>,
    sorted_ids: Vec<NodeId>,
    /// For each member of the group, as of the last reading.
    known: Vec<Option<(Hierarchy, Option<TargetParts>)>>,
}

impl Targets {
    pub fn only(node: &Gd<Node3D>) -> Self {
        let mut targets = Self::default();
        targets.read(&TargetParts::of(node.clone()));
        targets
    }

    /// A target that is no more than a point.
    pub fn plain(position: Vec3) -> Self {
        let plain = SightTarget::plain(&[]);
        let target = Target {
            id: None,
            position,
            bodies: None,
            light_level: OnceCell::new(),
            covers: OnceCell::new(),
            is_crouching: false,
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

    /// A plain target whose one point is `height` above its `feet`.
    pub fn standing_in(feet: Vec3, height: f32, is_crouching: bool) -> Self {
        let mut targets = Self::plain(feet + Vec3::Y * height);
        (targets.list[0].position, targets.list[0].is_crouching) = (feet, is_crouching);
        targets
    }

    /// Evidence lies low, so any cover hides it.
    pub fn evidence(node: &Gd<Node3D>, needs_light: bool) -> Self {
        let mut targets = Self::standing_in(node.get_global_position().glam(), 0.0, true);
        let target = &mut targets.list[0];
        target.id = Some(node.instance_id());
        target.bodies = Some(Rc::new(OwnBodies::of_character(node)));
        if !needs_light {
            target.light_level = 1.0.into();
        }
        targets
    }

    pub fn read_group(&mut self, tree: &Gd<SceneTree>, group: &StringName, world: &Gd<World3D>) {
        self.list.clear();
        self.points.clear();
        let nodes = Direct::in_passing(tree).get_nodes_in_group(group);
        let (ids, mut known) = (nodes.ids(), std::mem::take(&mut self.known));
        known.resize_with(ids.len(), || None);
        for (id, known) in ids.flatten().zip(&mut known) {
            known.take_if(|(hierarchy, _)| !hierarchy.describes(id));
            let (_, parts) = known.get_or_insert_with(|| {
                let node = Gd::<Node>::from_instance_id(id);
                (
                    Hierarchy::of(&node),
                    node.try_cast().ok().map(TargetParts::of),
                )
            });
            if let Some(parts) = parts
                && is_there(&parts.node, world)
            {
                self.read(parts);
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
    pub fn sight_target(&self, index: usize) -> SightTarget<'_> {
        let target = &self.list[index];
        SightTarget {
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

    fn read(&mut self, parts: &TargetParts) {
        let origin = parts.node.get_global_position().glam();
        let (first, traits) = (self.points.len(), parts.settings().traits);
        let position = parts.add_sight_points(origin, &mut self.points);
        self.list.push(Target {
            id: Some(parts.node.id()),
            position,
            bodies: Some(parts.bodies.clone()),
            light_level: OnceCell::new(),
            covers: OnceCell::new(),
            is_crouching: stances::is_crouching(parts.node.id()),
            points: first..self.points.len(),
            visibility: Overlooked::visibility_of(parts.node.id(), traits.visibility),
            use_light_level: traits.use_light_level,
        });
    }
}
