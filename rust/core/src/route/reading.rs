//! What the finder knows of a mover after a step.

use std::ops::Range;

use glam::Vec3;

use super::space::Spot;
use crate::movement::bridge::State;
use crate::movement::{Event, Tuning};

#[derive(Debug, Clone, Default)]
pub struct Reading {
    pub feet: Vec3,
    /// The feet again, on what carries them.
    pub spot: Spot,
    /// What a replay stores as this step's position. The finder only passes it on.
    pub checkpoint: Vec3,
    pub velocity: Vec3,
    /// The part of that which the stick does not control.
    pub momentum: Vec3,
    /// `None` in the air.
    pub support: Option<Support>,
    /// The normal of a wall that an ability could use, or zero.
    pub wall: Vec3,
    pub is_crouched: bool,
    /// An ability moved it in this step.
    pub is_driven: bool,
    /// No ability's state has changed in this step.
    pub is_steady: bool,
    pub air_jumps_left: u8,
    /// The seconds from now in which a press would be an air jump.
    pub air_window: Option<Range<f32>>,
    pub jumped: bool,
    pub air_jumped: bool,
    pub hit_ceiling: bool,
    pub fate: Option<Fate>,
    /// Those that it is at.
    pub goals: Vec<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Support {
    Ground,
    /// A ledge or a ladder.
    Grip,
    Water,
}

/// What ends a route.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fate {
    Killed,
    /// It has fallen or walked out of the level.
    Astray,
}

impl Reading {
    /// All that the motor can tell. The level fills in the rest.
    pub fn of(state: &State, tuning: &Tuning, events: &[Event], feet: Vec3) -> Self {
        let support = match state.is_grounded() {
            true => Some(Support::Ground),
            false => state.platform().map(|_| Support::Grip),
        };
        Self {
            feet,
            spot: Spot::fixed(feet),
            checkpoint: feet,
            velocity: state.velocity(),
            momentum: state.momentum(),
            support,
            wall: state.wall_normal(),
            is_crouched: state.stance().is_crouched(),
            is_driven: state.was_driven(),
            is_steady: true,
            air_jumps_left: state.air_jumps_left(tuning),
            air_window: state.air_jump_window(tuning),
            jumped: events.contains(&Event::Jumped),
            air_jumped: events.contains(&Event::AirJumped),
            hit_ceiling: events.contains(&Event::HitCeiling),
            fate: None,
            goals: Vec::new(),
        }
    }
}
