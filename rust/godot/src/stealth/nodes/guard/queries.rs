//! What scripts ask a guard about the world as it is now. None of it changes the guard.

use godot::prelude::*;
use lightfoot_core::stealth::{Eye, Verdict};

use super::vision::GuardVision;
use crate::stealth::scene::{Look, Looked, SensedWorld, Targets, is_present, stances};
use crate::support::{ToGlam, check_location, error, may_query, refuse};

impl GuardVision {
    pub(super) fn verdict_on(&self, target: Option<Gd<Node3D>>, method: &str) -> Verdict {
        let looked = self.look_at_node(target, method);
        looked.map_or(Verdict::TooFar, |looked| looked.sight.verdict)
    }

    pub(super) fn blocker_of(&self, target: Option<Gd<Node3D>>) -> Option<Gd<Node>> {
        let looked = self.look_at_node(target, "get_blocker")?;
        let is_blocked = looked.sight.verdict == Verdict::Blocked;
        Gd::try_from_instance_id(looked.first_hit.filter(|_| is_blocked)?.node?).ok()
    }

    pub(super) fn seconds_to_spot(&self, location: Vector3) -> f64 {
        let looked = check_location(location)
            .inspect_err(|why| refuse(&self.base(), "time_to_spot_at(location)", why))
            .ok()
            .filter(|_| may_query(&self.base(), "time_to_spot_at"))
            .and_then(|point| self.look(Targets::plain(point)));
        looked.map_or(f64::INFINITY, |looked| {
            looked.sight.time_to_spot(&self.settings.tuning)
        })
    }

    fn look_at_node(&self, target: Option<Gd<Node3D>>, method: &str) -> Option<Looked> {
        let node = self.base();
        let Some(target) = target else {
            error(
                &node,
                &format!("{method}() was given null. Pass the node to look for."),
            );
            return None;
        };
        may_query(&node, method).then_some(())?;
        stances::ask(|| vec![target.clone().upcast()]);
        (target.is_instance_valid() && is_present(&target, &node.get_world_3d()?)).then_some(())?;
        self.look(Targets::only(&target))
    }

    fn look(&self, targets: Targets) -> Option<Looked> {
        if !self.settings.enabled {
            return None;
        }
        let id = targets.list[0].id;
        let mut observer = self.observer();
        observer.match_light();
        let (eye, mind) = (Eye::new(&observer.pose().glam()), &self.guard.borrow().mind);
        let spotted = id.is_some() && mind.is_spotted(&id);
        let look = Look {
            spotted,
            was_seen: spotted && mind.visible_targets().any(|seen| *seen == id),
            last_seen: mind.last_seen(&id),
            ..Look::first(&observer, &eye)
        };
        Some(SensedWorld::for_question(&observer.node, targets)?.look(&look))
    }
}
