//! What the editor's previews and the debug drawing ask about guards. None of it changes one.

use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::stealth::{AlertLevel, Cone, Verdict};

use super::vision::GuardVision;
use crate::stealth::scene::{Targets, is_present};
use crate::support::ToGodotType;

impl GuardVision {
    /// The node is in the tree.
    pub(crate) fn eye_pose(&self) -> Transform3D {
        self.observer().pose()
    }

    /// The highest meter, and the alert level.
    pub(crate) fn alertness(&self) -> (f32, AlertLevel) {
        let mind = &self.guard.borrow().mind;
        (mind.awareness.as_f32(), mind.alert_level())
    }

    /// The verdict on each target within `stretch` times the guard's reach, and its sight points.
    pub(crate) fn sight_lines(&self, stretch: f32) -> Vec<(Verdict, Vec<Vector3>)> {
        let (node, eye) = (self.node(), self.eye_pose().origin);
        let reach = Cone::new(&self.settings.tuning_with_light()).reach() * stretch;
        let line_to = |target: Gd<Node>| {
            let target = target.try_cast::<Node3D>().ok()?;
            is_present(&target, &node.get_world_3d()?).then_some(())?;
            (eye.distance_to(target.get_global_position()) <= reach.godot()).then_some(())?;
            let targets = Targets::only(&target);
            let points = targets
                .sight_target(0)
                .points
                .iter()
                .map(|point| point.godot());
            Some((
                self.verdict_on(Some(target), "debug_draw"),
                points.collect(),
            ))
        };
        let group = node
            .get_tree()
            .get_nodes_in_group(&self.settings.target_group);
        group.iter_shared().filter_map(line_to).collect()
    }
}
