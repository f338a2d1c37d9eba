//! Which multiplayer peer this game is. Every mover asks on every tick, so the calls are direct.

#![allow(unsafe_code)]

use godot::classes::multiplayer_peer::ConnectionStatus;
use godot::prelude::*;
use godot::sys;

use super::ptrcall::methods;

/// This game's id in the multiplayer session of `node`, unless that has closed.
pub(crate) fn local_peer(node: &Gd<impl Inherits<Node>>) -> Option<i32> {
    let node = node.is_instance_valid().then(|| LiveNode(node.obj_sys()))?;
    let api = Reference::of(node.get_multiplayer())?;
    let peer = Reference::of(api.get_multiplayer_peer())?;
    let is_open = peer.get_connection_status() != i64::from(ConnectionStatus::DISCONNECTED.ord());
    is_open.then(|| peer.get_unique_id() as i32)
}

struct LiveNode(sys::GDExtensionObjectPtr);

/// A RefCounted that a call returned, with the reference that the call took.
struct Reference(sys::GDExtensionObjectPtr);

impl Reference {
    fn of(address: usize) -> Option<Self> {
        (address != 0).then(|| Self(address as sys::GDExtensionObjectPtr))
    }
}

impl Drop for Reference {
    fn drop(&mut self) {
        if self.unreference() {
            // SAFETY: that was the last reference.
            unsafe { (sys::get_interface().object_destroy)(self.0) }
        }
    }
}

methods! {
    LiveNode:
    Node.get_multiplayer() -> usize, 406750475;
}

methods! {
    Reference:
    RefCounted.unreference() -> bool, 2240911060;
    MultiplayerAPI.get_multiplayer_peer() -> usize, 3223692825;
    MultiplayerPeer.get_connection_status() -> i64, 2147374275;
    MultiplayerPeer.get_unique_id() -> i64, 3905245786;
}
