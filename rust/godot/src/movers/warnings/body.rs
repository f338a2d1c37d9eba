//! What can be wrong with the two CharacterBody3D classes.

use godot::classes::character_body_3d::MotionMode;
use godot::classes::physics_server_3d::BodyAxis;
use godot::classes::{CharacterBody3D, Script};
use godot::prelude::*;
use lightfoot_core::bounded::Bounded;

use crate::movers::motor::Motor;
use crate::physics::can_shrink;
use crate::support::Warnings;

pub(super) fn check(body: &Gd<CharacterBody3D>, motor: &Motor, found: &mut Warnings) {
    found.add_if(
        body.get_collision_mask() == 0,
        "The collision Mask is empty, so the body falls through every floor",
        "Tick the physics layers that your level is on",
    );
    found.add_if(
        body.get_motion_mode() == MotionMode::FLOATING,
        "Motion Mode is Floating, which this body does not use: it still falls and jumps",
        "Set it to Grounded",
    );
    let up = body.get_up_direction();
    for (name, axis, share) in [
        ("X", BodyAxis::LINEAR_X, up.x),
        ("Y", BodyAxis::LINEAR_Y, up.y),
        ("Z", BodyAxis::LINEAR_Z, up.z),
    ] {
        found.add_if(
            share.abs() > 0.99 && body.get_axis_lock(axis),
            "Jump Height cannot be reached, because the axis that points up is locked",
            &format!("Switch off Linear {name} under Axis Lock"),
        );
    }
    found.add_if(
        motor.stepping.auto_step && scripts(body).any(|script| moves_itself(&script)),
        "The script calls move_and_slide(), but this body moves itself, so it would move twice",
        "Remove the call, and use move_input, launch() or velocity",
    );

    let terrain = &motor.tuning.terrain;
    let crouches =
        terrain.crouch_height_scale.get() < 1.0 && !motor.input.actions.crouch.name().is_empty();
    found.add_if(
        (crouches || terrain.air_height_scale.get() < 1.0) && !can_shrink(body),
        "The body cannot shrink to crouch or tuck with the first collision shape that it has",
        "Make that an upright capsule, cylinder or box, or set both height scales to 1",
    );
}

/// The node's script, and those that it extends.
fn scripts(node: &Node) -> impl Iterator<Item = Gd<Script>> {
    std::iter::successors(node.get_script(), |script| script.get_base_script())
}

/// Whether GDScript or C# calls `move_and_slide` on its own node, outside comments and strings.
fn moves_itself(script: &Script) -> bool {
    let source = script.get_source_code().to_string();
    source.lines().any(|line| {
        let unquoted: String = line.split(['"', '\'']).step_by(2).collect();
        let code = unquoted.split('#').next().unwrap_or_default();
        let code = code.split("//").next().unwrap_or_default();
        let mut names =
            code.split(|letter: char| !letter.is_alphanumeric() && !"_.".contains(letter));
        names.any(|name| {
            let own = name.trim_start_matches("self.").trim_start_matches("this.");
            own == "move_and_slide" || own == "MoveAndSlide"
        })
    })
}
