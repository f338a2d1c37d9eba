//! A mover that the route finder moves. It rewinds without bytes, steps without signals or
//! animation, and pushes nothing.

use std::rc::Rc;

use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Delta};
use lightfoot_core::collision::{BodyId, GroundRules, Hull};
use lightfoot_core::movement::bridge::State;
use lightfoot_core::movement::{Event, Tuning};
use lightfoot_core::route::Command;

use super::abilities::{AbilityStates, PuppetAbilities};
use super::any_mover::{AnyMover, of_any_class};
use super::mover::Mover;
use super::zones::Visits;
use super::{collision, planning};
use crate::support::is_in_tree;

pub(crate) struct Puppet {
    pub mover: AnyMover,
    pub node: Gd<Node3D>,
    pub tuning: Tuning,
    pub hull: Hull,
    pub rules: GroundRules,
    model: Option<Gd<Node3D>>,
    abilities: Option<PuppetAbilities>,
    delta: Delta,
}

/// What a snapshot holds, but for the input.
#[derive(Clone)]
pub(crate) struct PuppetState {
    pub state: State,
    transform: Transform3D,
    facing: Option<Basis>,
    abilities: Option<Rc<AbilityStates>>,
}

pub(crate) struct PuppetStep {
    pub after: PuppetState,
    pub events: Vec<Event>,
    /// Those that it was in, or passed through.
    pub zones: Vec<BodyId>,
}

impl PuppetState {
    pub fn has_abilities_of(&self, other: &Self) -> bool {
        self.abilities.as_ref().map(Rc::as_ptr) == other.abilities.as_ref().map(Rc::as_ptr)
    }

    pub fn is_any_ability_active(&self) -> bool {
        self.abilities.as_ref().is_some_and(|it| it.is_any_active())
    }
}

impl Puppet {
    pub fn of(mut mover: AnyMover, delta: Delta) -> Self {
        let node = mover.as_node_3d();
        let (model, abilities) = mover.with_motor(|motor| {
            (
                motor.facing_node.get().cloned(),
                motor.abilities.find(&node),
            )
        });
        let (hull, rules) = mover.measure();
        Self {
            tuning: mover.tuning(),
            abilities: abilities.map(PuppetAbilities::of),
            mover,
            node,
            hull,
            rules,
            model,
            delta,
        }
    }

    /// For good: the mover no longer steps by itself.
    pub fn take_over(&mut self) {
        (self.mover)
            .with_motor(|motor| (motor.stepping.auto_step, motor.is_puppet) = (false, true));
    }

    pub fn capture(&mut self) -> PuppetState {
        PuppetState {
            state: self.mover.read_motor(|motor| motor.state),
            transform: self.node.get_transform(),
            facing: self.model().map(|model| model.get_basis()),
            abilities: self.abilities.as_mut().map(PuppetAbilities::capture),
        }
    }

    /// Puts it where the level is to find it between the finder's turns.
    pub fn rest(&mut self, saved: &PuppetState) {
        self.rewind(saved);
        of_any_class!(&mut self.mover, this => collision::publish(&mut *this.bind_mut()));
    }

    /// `None` if a script has freed it.
    pub fn step(&mut self, from: &PuppetState, command: Command) -> Option<PuppetStep> {
        self.is_there().then_some(())?;
        self.rewind(from);
        let (abilities, delta) = (self.abilities.as_ref(), self.delta);
        let (events, zones) =
            of_any_class!(&self.mover, this => advance(this.clone(), abilities, command, delta));
        self.is_there().then(|| PuppetStep {
            after: self.capture(),
            events,
            zones,
        })
    }

    pub fn is_there(&self) -> bool {
        is_in_tree(&self.node)
    }

    fn model(&self) -> Option<Gd<Node3D>> {
        (self.model.as_ref().filter(|it| it.is_instance_valid())).cloned()
    }

    fn rewind(&mut self, saved: &PuppetState) {
        self.node.set_transform(saved.transform);
        if let Some((mut model, basis)) = self.model().zip(saved.facing) {
            model.set_basis(basis);
        }
        of_any_class!(&mut self.mover, this => collision::rewind(this, saved.state));
        if let Some((abilities, states)) = self.abilities.as_mut().zip(saved.abilities.as_ref()) {
            abilities.restore(states);
        }
    }
}

fn advance<M: Mover>(
    mut this: Gd<M>,
    abilities: Option<&PuppetAbilities>,
    command: Command,
    delta: Delta,
) -> (Vec<Event>, Vec<BodyId>) {
    let (hold, zones) = {
        let mut mover = this.bind_mut();
        let motor = mover.motor_mut();
        motor.input.last = command.input;
        (motor.keep_alive.hold(), Visits::renew(&mut motor.zones))
    };
    let list = abilities.map(|it| it.begin_step(command));
    let events = planning::advance(&mut this, list, zones.is_some(), delta, &hold);
    drop(list.map(|list| list.end_step(delta.get())));
    (events, zones.map_or_else(Vec::new, |it| it.take_met()))
}
