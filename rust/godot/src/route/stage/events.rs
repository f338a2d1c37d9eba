//! Finding what a player may set off in a level, with no hint from its designer.
//!
//! Scripts cannot be read. So any area is taken for a trigger, and any node with a script for
//! something that may notice the player beside it, or a press of one of its buttons there.

use std::collections::HashSet;

use godot::classes::Area3D;
use godot::prelude::*;
use lightfoot_core::geometry::Bounds;
use lightfoot_core::timeline::{Mark, Reach, Timeline};

use super::cast::Cast;
use crate::copy::{self, Bodies, Catalogue};
use crate::support::{ToGlam, is_in_tree};

/// Their scripts are taken to be for show.
const SCENERY: [&str; 4] = ["Light3D", "Camera3D", "MultiMeshInstance3D", "GuardVision"];
const TRIGGER_SIGNALS: [&str; 7] = [
    "body_entered",
    "body_exited",
    "body_shape_entered",
    "area_entered",
    "area_exited",
    "mover_entered",
    "mover_exited",
];

/// Those of one load. Each is the timeline's mark at its index, counted from the end of the goals.
#[derive(Default)]
pub(super) struct Events {
    list: Vec<Event>,
    known: HashSet<InstanceId>,
}

struct Event {
    index: usize,
    node: Gd<Node3D>,
    press: Option<usize>,
    is_far_fetched: bool,
}

impl Events {
    /// `nodes` are all of the level's. `names` has the events of every load.
    pub fn add_new(
        &mut self,
        nodes: &[Gd<Node3D>],
        cast: &Cast,
        bodies: &mut Bodies,
        names: &mut Catalogue,
    ) {
        let mut ways = vec![(None, String::new(), false), (None, ":stay".into(), true)];
        for (index, ability) in cast
            .abilities
            .iter()
            .enumerate()
            .filter(|it| it.1.is_heeded() || it.1.is_dash())
        {
            ways.push((
                Some(index),
                format!(":{}", ability.name),
                !ability.is_heeded(),
            ));
        }
        for node in nodes
            .iter()
            .filter(|it| self.known.insert(it.instance_id()) && may_react(it, cast))
        {
            for &(press, ref suffix, is_far_fetched) in &ways {
                // The space keeps it from the count of the body that has its path.
                let index = bodies.index_for(names, Some(node), &format!("{suffix} "));
                self.list.push(Event {
                    index,
                    node: node.clone(),
                    press,
                    is_far_fetched,
                });
            }
        }
    }

    /// `first` is the index of the first mark that is an event.
    pub fn read(&self, bodies: &Bodies, first: usize, timeline: &mut Timeline) {
        for Event {
            index,
            node,
            press,
            is_far_fetched,
        } in &self.list
        {
            let reach = is_in_tree(node).then(|| match bodies.index_of(node.instance_id()) {
                Some(body) if node.is_class("Area3D") => Reach::Area(body),
                body => Reach::Beside(
                    body.and_then(|it| timeline.bounds_of_body(it))
                        .unwrap_or_else(|| Bounds::at(node.get_global_position().glam())),
                ),
            });
            timeline.set_mark(
                first + index,
                reach.map(|reach| Mark {
                    reach,
                    press: *press,
                    is_far_fetched: *is_far_fetched,
                    has_script: node.get_script().is_some(),
                }),
            );
        }
    }
}

fn may_react(node: &Gd<Node3D>, cast: &Cast) -> bool {
    let is_only_goal = cast
        .only_goal()
        .is_some_and(|it| it == node || it.is_ancestor_of(node));
    if is_only_goal
        || node.is_ancestor_of(&cast.mover.as_node_3d())
        || cast.ignores(node)
        || copy::is_actor(node)
    {
        return false;
    }
    let has_script = node.get_script().is_some();
    match_class! { node.clone(),
        area @ Area3D => {
            let is_heard = |signal: &&str| area.has_signal(*signal) && area.has_connections(*signal);
            let is_plain = !area.is_class("LightfootZone") && !area.is_class("LightfootCover");
            !cast.is_hazard(&area) && (is_plain || has_script || TRIGGER_SIGNALS.iter().any(is_heard))
        },
                other => has_script && !SCENERY.iter().any(|it| other.is_class(*it)),
    }
}
