//! The areas that kill: lethal zones, and those in the groups to avoid.

use std::collections::HashMap;

use godot::classes::Area3D;
use godot::prelude::*;

use super::options::Options;
use crate::movers::AnyMover;

pub(crate) struct Hazards {
    pub groups: Vec<StringName>,
    monitoring: HashMap<InstanceId, Monitoring>,
}

/// Tells an area that a game has switched off from one that never monitors. The player may be
/// what looks for such an area, so it still counts.
#[derive(Default)]
pub(crate) struct Monitoring {
    has_been_on: bool,
}

impl Monitoring {
    pub fn is_switched_off(&mut self, area: &Area3D) -> bool {
        self.has_been_on |= area.is_monitoring();
        self.has_been_on && !area.is_monitoring()
    }
}

impl Hazards {
    pub fn new(options: &Options) -> Self {
        let groups = options.avoid_groups.as_slice().iter();
        Self {
            groups: groups.map(StringName::from).collect(),
            monitoring: HashMap::new(),
        }
    }

    /// The areas of those groups in the world of `mover`, whether they are switched on or not.
    fn avoided(&self, mover: &Gd<Node3D>) -> Vec<Gd<Area3D>> {
        let (tree, world) = (mover.get_tree(), mover.get_world_3d());
        let groups = self.groups.iter().map(|it| tree.get_nodes_in_group(it));
        let nodes = groups.flat_map(|it| Vec::from_iter(it.iter_shared()));
        let areas = nodes.filter_map(|node| node.try_cast::<Area3D>().ok());
        areas.filter(|area| area.get_world_3d() == world).collect()
    }

    /// One that the step which `mover` has just made has touched. Call it for every step.
    pub fn touched(&mut self, mover: &mut AnyMover) -> Option<Gd<Area3D>> {
        let mut areas = self.avoided(&mover.as_node_3d());
        areas.retain(|area| {
            let monitoring = self.monitoring.entry(area.instance_id()).or_default();
            !monitoring.is_switched_off(area)
        });
        let mut zones = mover.zones_met().into_iter();
        let zone = zones.find(|zone| zone.bind().kills()).map(Gd::upcast);
        zone.or_else(|| areas.into_iter().find(|area| mover.outline().is_in(area)))
    }
}
