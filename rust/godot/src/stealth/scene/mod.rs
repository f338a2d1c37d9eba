//! Reading the scene tree: settings, targets, walls and lights. Nothing here changes a guard.

mod bodies;
mod floor;
mod look;
mod node_id;
mod observer;
mod places;
mod rays;
mod settings;
mod sound;
mod targets;
mod tree;
mod world;

pub(super) use bodies::OwnBodies;
pub(super) use floor::{ViewObstacles, floor_under};
pub(super) use look::{Look, Looked};
pub(super) use node_id::{NodeId, find_node, id_of, node_at, path_between};
pub(super) use observer::Observer;
pub(super) use places::{LIGHT_GROUP, acoustics, covers, evidence, lamps_around};
pub(super) use rays::{RayNode, Rays};
pub(super) use settings::{
    GuardSettings, LightColor, Options, TargetSettings, options, set_options,
};
pub(super) use sound::Listening;
pub(super) use targets::{Motion, Overlooked, TargetParts, Targets, stances};
pub(super) use tree::{is_present, placed_parent};
pub(super) use world::{SensedWorld, light_on_parent};
