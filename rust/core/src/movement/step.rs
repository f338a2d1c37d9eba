//! One whole step of a mover: zones, abilities, the motor and the turn.
//!
//! [`step`] is all of it, for a mover that is plain data. A node calls the same stages one by one,
//! since its scripts run between them.

use std::sync::Arc;

use glam::{Mat3, Vec3};

use super::abilities::{BuiltIn, Motion, Status, ZoneMap};
use super::event::Event;
use super::facing::{turn_towards, turned};
use super::input::Input;
use super::motor::Outcome;
use super::motor::room::fit_turn;
use super::state::State;
use super::tuning::Tuning;
use super::world::World;
use crate::bounded::{Bounded, Delta};
use crate::collision::{BodyId, GroundRules};
use crate::format::v2::Variable;
use crate::movement::input::AbilityInput;

/// All that a mover carries from one step to the next. It is in global space.
#[derive(Clone)]
pub struct Mover {
    pub state: State,
    pub position: Vec3,
    pub basis: Mat3,
    /// Of the model that faces the way that it walks, if the mover itself does not.
    pub model: Option<Mat3>,
    /// In tree order.
    pub abilities: Vec<AbilityState>,
}

#[derive(Clone)]
pub struct AbilityState {
    pub rules: Option<BuiltIn>,
    pub status: Status,
    /// Those of its script, if that has a `_step`.
    pub variables: Option<Arc<[Variable]>>,
}

/// What stays the same from step to step.
#[derive(Debug, Clone, Copy)]
pub struct Setup {
    pub tuning: Tuning,
    pub rules: GroundRules,
    pub delta: Delta,
    /// Whether it or its model faces the way that it walks.
    pub turns: bool,
}

/// The player's input for one step.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Command {
    pub input: Input,
    /// The ability whose button is held, and whether it has just gone down.
    pub ability: Option<(usize, bool)>,
    /// Of every ability, since one may act as its button is let go. With zero, the one that is held is
    /// aimed the way that the player goes.
    pub aim: Vec3,
}

pub struct Stepped {
    pub events: Vec<Event>,
    /// Those that it was in, or passed through.
    pub zones: Vec<BodyId>,
}

impl Command {
    pub fn ability_input(&self, ability: usize) -> AbilityInput {
        let held = self.ability.filter(|it| it.0 == ability);
        let own_way = held.map_or(Vec3::ZERO, |_| self.input.direction.normalize_or_zero());
        AbilityInput {
            held: held.is_some(),
            pressed: held.is_some_and(|it| it.1),
            aim: self.aim.normalize_or(own_way),
        }
    }
}

/// `run_script` gets the turn of each ability that has a script.
pub fn step<W: World>(
    mover: &mut Mover,
    setup: &Setup,
    command: Command,
    world: &mut W,
    mut zones: Option<impl ZoneMap>,
    mut run_script: impl FnMut(usize, &mut AbilityState, &mut Motion, &W),
) -> Stepped {
    let Setup {
        tuning,
        rules,
        delta,
        ..
    } = setup;
    let facing = -mover.model.unwrap_or(mover.basis).z_axis;
    let mut motion = Motion::new(
        &mover.state,
        tuning,
        rules,
        command.input,
        mover.position,
        facing,
        *delta,
    );
    if let Some(zones) = &mut zones {
        motion.enter_zones(world, zones);
    }
    for (index, ability) in mover.abilities.iter_mut().enumerate() {
        ability.status.take_input(command.ability_input(index));
        if let Some(rules) = &mut ability.rules {
            rules.run(&mut ability.status, &mut motion, world);
        }
        if ability.variables.is_some() && ability.status.enabled {
            run_script(index, ability, &mut motion, world);
        }
    }
    let mut outcome = motion.tick(&mut mover.state, world);
    let passage = zones.map(|mut it| motion.cross_zones(&mut outcome, world, &mut it));
    let is_steered = setup.turns && mover.model.is_none();
    let turn = turn_mover(
        mover.basis,
        is_steered,
        &mut mover.state,
        setup,
        &mut outcome,
        world,
    );

    for ability in &mut mover.abilities {
        ability.status.end_step(delta.get());
        ability.status.events.clear();
    }
    mover.model = mover
        .model
        .map(|model| turn_model(model, setup, &outcome).unwrap_or(model));
    (mover.position, mover.basis) = (outcome.position, turn.unwrap_or(mover.basis));
    Stepped {
        events: outcome.events,
        zones: passage.map(|it| it.met).unwrap_or_default(),
    }
}

/// The mover's basis once the ground has turned it, and the stick too if it `is_steered`. `None` if
/// it stays as it is, as where its collider has no room for the turn.
pub fn turn_mover(
    basis: Mat3,
    is_steered: bool,
    state: &mut State,
    setup: &Setup,
    outcome: &mut Outcome,
    world: &mut impl World,
) -> Option<Mat3> {
    let Setup {
        tuning,
        rules,
        delta,
        ..
    } = setup;
    let carried = (outcome.yaw != 0.0).then(|| turned(basis, rules.up, outcome.yaw));
    let steered = is_steered.then(|| turn_model(carried.unwrap_or(basis), setup, outcome));
    (steered.flatten().or(carried)).filter(|&it| {
        !world.turn(it) || fit_turn(state, tuning, rules, outcome, delta.get(), world)
    })
}

/// `basis`, turned towards where the step was heading.
pub fn turn_model(basis: Mat3, setup: &Setup, outcome: &Outcome) -> Option<Mat3> {
    let (turn, delta) = (&setup.tuning.turn, setup.delta.get());
    turn_towards(basis, outcome.heading?, setup.rules.up, turn, delta)
}
