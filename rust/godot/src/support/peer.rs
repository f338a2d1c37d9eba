//! Which multiplayer peer this game is. Every mover asks on every tick, so the calls are direct.

use godot::classes::multiplayer_peer::ConnectionStatus;
use godot::prelude::*;

use crate::ffi::Direct;

/// This game's id in the multiplayer session of `node`, unless that has closed.
pub(crate) fn local_peer(node: &Direct<Node3D>) -> Option<i32> {
    let api = node.get_multiplayer()?;
    let peer = api.get_multiplayer_peer()?;
    let is_open = peer.get_connection_status() != i64::from(ConnectionStatus::DISCONNECTED.ord());
    is_open.then(|| peer.get_unique_id() as i32)
}
