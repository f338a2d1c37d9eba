//! Reading targets from the scene.

use std::cell::OnceCell;
use std::ops::Range;

use glam::Vec3;
use godot::classes::{
    CollisionPolygon3D, CollisionShape3D, ConvexPolygonShape3D, Marker3D, PhysicsBody3D, SceneTree,
    World3D,
};
use godot::prelude::*;
use lightfoot_core::bounded::Factor;
use lightfoot_core::stealth::Subject;

use super::NodeId;
use super::bodies::{OwnBodies, children};
use super::target_node::LightfootTarget;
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
}

impl Targets {
    pub fn only(node: &Gd<Node3D>) -> Self {
        let mut targets = Self::default();
        targets.read(node);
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
            sorted_ids: Vec::new(),
        }
    }

    pub fn read_group(&mut self, tree: &Gd<SceneTree>, group: &StringName, world: &Gd<World3D>) {
        self.list.clear();
        self.points.clear();
        for node in tree.get_nodes_in_group(group).iter_shared() {
            if let Ok(node) = node.try_cast::<Node3D>()
                && is_in_world(&node, world)
            {
                self.read(&node);
            }
        }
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

    fn read(&mut self, node: &Gd<Node3D>) {
        let position = node.get_global_position().glam();
        let first = self.points.len();
        let mut traits = Subject::plain(&[]);
        if let Some(part) =
            children(node).find_map(|child| child.try_cast::<LightfootTarget>().ok())
        {
            traits = part.bind().traits();
            let markers = children(&part).filter_map(|child| child.try_cast::<Marker3D>().ok());
            self.points
                .extend(markers.map(|marker| marker.get_global_position().glam()));
        }
        if self.points.len() == first {
            self.points
                .push(aim_point(node).map_or(position, ToGlam::glam));
        }
        self.list.push(Target {
            id: Some(node.instance_id()),
            position,
            bodies: Some(OwnBodies::of_character(node)),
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

/// The centre of the first enabled collision shape of `node`, or else of one of its child bodies.
fn aim_point(node: &Node) -> Option<Vector3> {
    children(node).find_map(shape_centre).or_else(|| {
        children(node)
            .filter_map(|child| child.try_cast::<PhysicsBody3D>().ok())
            .find_map(|body| children(&body).find_map(shape_centre))
    })
}

fn shape_centre(node: Gd<Node>) -> Option<Vector3> {
    match_class! { node,
        collider @ CollisionShape3D => {
            let shape = collider.get_shape().filter(|_| !collider.is_disabled())?;
            Some(match shape.try_cast::<ConvexPolygonShape3D>() {
                Ok(hull) => collider.to_global(middle(hull.get_points().as_slice().iter().copied())?),
                Err(_) => collider.get_global_position(),
            })
        },
        prism @ CollisionPolygon3D => {
            let outline = prism.get_polygon();
            let corners = outline.as_slice().iter().map(|at| Vector3::new(at.x, at.y, 0.0));
            Some(prism.to_global(middle(corners).filter(|_| !prism.is_disabled())?))
        },
        _ => None,
    }
}

/// The centre of the box around `corners`.
fn middle(mut corners: impl Iterator<Item = Vector3>) -> Option<Vector3> {
    let start = Aabb::new(corners.next()?, Vector3::ZERO);
    Some(corners.fold(start, Aabb::expand).center())
}
