//! What every class shares: checked properties, errors, stepping and snapshots.

pub(crate) mod address;
mod class;
mod connection;
mod convert;
mod end_of_tick;
mod field;
pub(crate) mod files;
mod inspector;
mod keep_alive;
mod lineage;
mod listeners;
mod peer;
mod physics_engine;
mod report;
mod restore;
mod script_errors;
mod stepping;
mod threads;
pub(crate) mod values;
mod warnings;

pub(crate) use class::{Unbound, node_class};
pub(crate) use connection::Connection;
pub(crate) use convert::{ToGlam, ToGodotType};
pub(crate) use end_of_tick::at_end_of_each_tick;
pub(crate) use field::{Field, Mask, NodeRef, check_location, check_vector, is_in_tree};
pub(crate) use inspector::{Layout, adapt_property, suggest};
pub(crate) use keep_alive::{Hold, KeepAlive, postpone_free};
pub(crate) use lineage::{lineage, lineage_3d};
pub(crate) use listeners::{listeners, release_scripts};
pub(crate) use peer::local_peer;
pub(crate) use physics_engine::PhysicsEngine;
pub(crate) use report::{error, refuse, warn};
pub(crate) use restore::{refusal_code, refuse_snapshot};
pub(crate) use script_errors::ScriptErrors;
pub(crate) use stepping::{
    Stepping, emit, in_editor, manual_delta, may_call, may_query, world_is_locked,
};
pub(crate) use threads::on_main_thread;
pub(crate) use warnings::Warnings;
