//! Floor snaps, which make `is_on_floor()` true for ground that the motor has found.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::Vec3;
use godot::prelude::*;

use super::direct_body::DirectBody;
use crate::support::{ToGlam, ToGodotType};

/// How far past the known ground to look for it.
const MARGIN: f32 = 0.02;
/// A shorter snap is cheaper, so a body that starts clear of the ground tries this margin first.
const FIRST_MARGIN: f32 = 0.015;
const FAR: f32 = 0.5;
/// The cosine of the angle within which a snap meets a floor head on, and the tangent that avoids it.
const HEAD_ON: f32 = 0.92;
const SLANT: f32 = 0.5;
/// The scale of a body that snaps in place, and of one that has to get clear of walls.
const MINIATURE: f32 = 0.125;
const SLIM: f32 = 0.75;
/// Stair edges and wedges hold the mover, though they are too steep for a floor.
const ANY_SLOPE: f64 = FRAC_PI_2 - 0.02;

/// Ground that was felt, and has yet to be confirmed.
pub(crate) struct Contact {
    /// A position at most `gap` above it.
    pub rest: Vec3,
    pub gap: f32,
    /// The point of the collider that touches it.
    pub sole: Vec3,
    pub normal: Vec3,
}

/// Looks for `contact`, and leaves the body near it.
pub(crate) fn onto(body: DirectBody, basis: Basis, contact: &Contact) {
    let Contact { rest, gap, .. } = *contact;
    if gap == 0.0 {
        in_place(body, basis, contact);
    } else {
        body.set_global_position(rest.godot());
        snap(body, &[(ANY_SLOPE, gap + FIRST_MARGIN)]);
    }
    if !body.is_on_floor() {
        body.set_global_position(rest.godot());
        snap(body, &[(ANY_SLOPE, gap + MARGIN)]);
    }
}

/// Looks for ground that is about `hover` below, and leaves the body near it.
pub(crate) fn down(body: DirectBody, at: Transform3D, hover: f32) {
    snap(body, &[(ANY_SLOPE, hover + MARGIN), (PI, hover + FAR)]);
    // A snap heeds four contacts, and in a tight place they can all be with walls.
    if !body.is_on_floor() {
        body.set_global_transform(Transform3D::new(at.basis * SLIM, at.origin));
        snap(body, &[(PI, hover + 4.0 * FAR)]);
        body.set_global_transform(at);
    }
}

/// Finds a floor that is within the body's margin already.
///
/// A snap tests every shape near the body three times, so the body is shrunk towards its sole for
/// that moment: it touches the same ground, and is near little else. And a cast costs less if it
/// stops short, which it does when it meets the floor at a slant.
fn in_place(body: DirectBody, basis: Basis, contact: &Contact) {
    let own = body.get_up_direction();
    let up = own.glam();
    // The engine normalises what it is given, and would not give any other back exactly.
    let slants = contact.normal.dot(up) > HEAD_ON && up.length_squared() == 1.0;
    if slants {
        let lean = contact.normal.reject_from_normalized(up);
        let aside = lean.normalize_or(up.any_orthonormal_vector());
        body.set_up_direction((up - aside * SLANT).godot());
    }
    let origin = contact.sole + (contact.rest - contact.sole) * MINIATURE;
    body.set_global_transform(Transform3D::new(basis * MINIATURE, origin.godot()));
    snap(body, &[(ANY_SLOPE, 0.0)]);
    body.set_global_transform(Transform3D::new(basis, contact.rest.godot()));
    if slants {
        body.set_up_direction(own);
    }
}

/// Tries snaps, each with a steepest angle and a length, until one finds a floor.
fn snap(body: DirectBody, tries: &[(f64, f32)]) {
    let (own_angle, own_length) = (body.get_floor_max_angle(), body.get_floor_snap_length());
    for &(angle, length) in tries {
        body.set_floor_max_angle(angle);
        body.set_floor_snap_length(length.into());
        body.apply_floor_snap();
    }
    body.set_floor_max_angle(own_angle);
    body.set_floor_snap_length(own_length);
}
