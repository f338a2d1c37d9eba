//! Guards: `GuardVision`, `LightfootTarget` and the `Lightfoot` singleton.
//!
//! A guard's state is a [`guard::Guard`], which its node shares with the [`watch`]. Once a tick the
//! watch sweeps all of them without binding a node or running a script, and then sends the
//! [`news`]. So a handler never finds anything borrowed.

mod anatomy;
mod bodies;
mod duty;
mod footsteps;
mod guard;
mod guard_methods;
mod guard_vision;
mod lights;
mod member;
mod news;
mod observer;
mod overview;
mod probe;
mod questions;
mod rays;
mod scenery;
mod schedule;
mod settings;
mod singleton;
mod snapshot;
mod stage;
mod target_node;
mod targets;
mod tint;
mod vacancy;
mod warnings;
mod watch;

use godot::prelude::*;
pub(crate) use guard_vision::GuardVision;
pub(crate) use overview::footsteps_now;
pub(crate) use schedule::schedule_sweeps;
pub(crate) use target_node::LightfootTarget;
pub(crate) use warnings::warnings;
pub(crate) use watch::{guard_count, ray_count};

use crate::support::{ToGlam, check_vector};

/// Names a target or the source of a noise. `None` is one that had gone when it was saved.
type NodeId = Option<InstanceId>;

fn find_node(id: NodeId) -> Option<Gd<Node3D>> {
    Gd::try_from_instance_id(id?).ok()
}

/// Passes a position that a script gave, if it is a place in a world.
fn check_location(location: Vector3) -> Result<glam::Vec3, String> {
    const LIMIT: f64 = 1e9;
    check_vector(location, &location.to_array(), -LIMIT, LIMIT).map(|()| location.glam())
}
