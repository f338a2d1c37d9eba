//! Which multiplayer peer this game is. Every mover asks on every tick, so the calls are direct.

use godot::classes::multiplayer_peer::ConnectionStatus;
use godot::prelude::*;
use godot::sys;

use super::ptrcall::{Reference, methods};

/// This game's id in the multiplayer session of `node`, unless that has closed.
pub(crate) fn local_peer(node: &Gd<impl Inherits<Node>>) -> Option<i32> {
    let node = node.is_instance_valid().then(|| LiveNode(node.obj_sys()))?;
    let api = Reference::of(node.get_multiplayer())?;
    let peer = Reference::of(api.get_multiplayer_peer())?;
    let is_open = peer.get_connection_status() != i64::from(ConnectionStatus::DISCONNECTED.ord());
    is_open.then(|| peer.get_unique_id() as i32)
}

struct LiveNode(sys::GDExtensionObjectPtr);

methods! {
    LiveNode:
    Node.get_multiplayer() -> usize, 406750475;
}

methods! {
    Reference:
    MultiplayerAPI.get_multiplayer_peer() -> usize, 3223692825;
    MultiplayerPeer.get_connection_status() -> i64, 2147374275;
    MultiplayerPeer.get_unique_id() -> i64, 3905245786;
}
