//! What a player knows of the mover after a step.

use std::ops::Range;

use glam::Vec3;

use super::level::Level;
use super::space::Spot;
use crate::movement::abilities::BuiltIn;
use crate::movement::bridge::{AbilityState, Mover, Springs};

#[derive(Debug, Clone, Default)]
pub(crate) struct Reading {
    /// How many steps it has made.
    pub tick: u32,
    pub feet: Vec3,
    /// The feet again, on what carries them.
    pub spot: Spot,
    pub velocity: Vec3,
    /// The part of that which the stick does not control.
    pub momentum: Vec3,
    pub facing: Vec3,
    /// `None` in the air.
    pub support: Option<Support>,
    /// The normal of a wall that it has run into, or zero.
    pub wall: Vec3,
    /// An ability moved it in this step.
    pub is_driven: bool,
    pub air_jumps_left: u8,
    /// The seconds from now in which a press would be an air jump.
    pub air_window: Option<Range<f32>>,
    springs: Springs,
}

/// What a move can end on, and the next begin from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Support {
    Ground,
    /// A ledge or a ladder.
    Grip,
    Water,
    /// It lasts for the one step in which a spring throws the mover.
    Spring,
}

impl Reading {
    /// `ground` is the body that the mover stands on or holds, and `before` is of the last step.
    pub fn of(level: &Level, mover: &Mover, ground: Option<usize>, before: &Self) -> Self {
        let (state, upright, tuning) = (&mover.state, level.upright, &level.player.setup.tuning);
        let swims =
            |it: &AbilityState| it.status.active && matches!(it.rules, Some(BuiltIn::Swim(_)));
        let is_sprung =
            (state.springs().iter()).any(|it| it.is_some() && !before.springs.contains(it));
        let supports = [
            (is_sprung, Support::Spring),
            (state.is_grounded(), Support::Ground),
            (state.platform().is_some(), Support::Grip),
            (
                !state.was_driven() && mover.abilities.iter().any(swims),
                Support::Water,
            ),
        ];
        let feet = upright.inward(mover.position) - Vec3::Y * level.player.collider.hull.feet;
        let tick = before.tick.wrapping_add(1);
        let ahead = -mover.model.unwrap_or(mover.basis).z_axis;
        Self {
            tick,
            feet,
            spot: level.spot(ground, feet, tick),
            velocity: upright.inward(state.velocity()),
            momentum: upright.inward(state.momentum()),
            facing: upright.inward(if tuning.turn.faces_positive_z {
                -ahead
            } else {
                ahead
            }),
            support: supports.into_iter().find(|it| it.0).map(|it| it.1),
            wall: upright.inward(state.wall_normal()),
            is_driven: state.was_driven(),
            air_jumps_left: state.air_jumps_left(tuning),
            air_window: state.air_jump_window(tuning),
            springs: state.springs(),
        }
    }

    pub fn is_on(&self, support: Support) -> bool {
        self.support == Some(support)
    }
}
