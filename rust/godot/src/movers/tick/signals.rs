//! Core's events as the movers' signals.

use godot::classes::Engine;
use godot::prelude::*;
use lightfoot_core::movement::{Event, Miss};

use crate::{physics, support};

pub(super) fn announce(node: &Gd<Node3D>, event: Event) {
    let (signal, argument) = match event {
        Event::Jumped => ("jumped", None),
        Event::JumpCut if node.has_signal("jump_cut") => ("jump_cut", None),
        Event::AirJumped => ("double_jumped", None),
        Event::AirJumpMissed(reason) => {
            ("double_jump_missed", Some(miss_number(reason).to_variant()))
        }
        Event::WindowOpened => ("window_opened", None),
        Event::WindowClosed => ("window_closed", None),
        Event::HitCeiling => ("hit_ceiling", None),
        Event::Landed(speed) => ("landed", Some(speed.to_variant())),
        Event::Stepped(height) => ("stepped", Some(height.to_variant())),
        Event::CrouchChanged(crouching) => ("crouch_changed", Some(crouching.to_variant())),
        Event::Crushed(by) => return announce_crush(node, physics::node_of(by)),
        _ => return,
    };
    support::emit(node, signal, argument.as_slice());
}

/// The movers can gain no signal of their own, since a user's script may declare its name.
fn announce_crush(node: &Gd<Node3D>, by: Option<Gd<Node3D>>) {
    if let Some(singleton) = Engine::singleton().get_singleton("Lightfoot") {
        support::emit(&singleton, "mover_crushed", vslice![*node, by]);
    }
}

pub(in crate::movers) const fn miss_number(reason: Miss) -> i64 {
    match reason {
        Miss::TooEarly => 0,
        Miss::TooLate => 1,
    }
}
