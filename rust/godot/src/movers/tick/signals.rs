//! Core's events as the movers' signals.

use godot::prelude::*;
use lightfoot_core::movement::{Event, Miss};

use crate::support;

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
        _ => return,
    };
    support::emit(node, signal, argument.as_slice());
}

pub(in crate::movers) const fn miss_number(reason: Miss) -> i64 {
    match reason {
        Miss::TooEarly => 0,
        Miss::TooLate => 1,
    }
}
