//! Reading the scene tree: settings, targets, walls and lights. Nothing here changes a guard.

mod bodies;
mod lights;
mod motion;
mod node_id;
mod observer;
mod rays;
mod settings;
mod target_parts;
mod targets;
mod tree;
mod world;

pub(super) use bodies::OwnBodies;
pub(super) use motion::Motion;
pub(super) use node_id::{NodeId, find_node, id_of};
pub(super) use observer::Observer;
pub(super) use rays::{RayNode, Rays};
pub(super) use settings::{GuardSettings, Options, TargetSettings, options, set_options};
pub(super) use targets::Targets;
pub(super) use tree::{is_present, placed_parent};
pub(super) use world::{Look, Looked, SensedWorld, is_behind_wall, light_on_parent};
