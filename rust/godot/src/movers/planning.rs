//! The stage of a step in which zones and abilities edit what the motor is about to do.

use std::cell::RefCell;
use std::rc::Rc;

use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Delta};
use lightfoot_core::collision::GroundRules;
use lightfoot_core::movement::Event;
use lightfoot_core::movement::abilities::Motion;
use lightfoot_core::movement::bridge::World;

use super::abilities::{AbilityList, Outcome, Surroundings};
use super::collision;
use super::mover::Mover;
use crate::support::{Hold, ToGlam};

/// A smaller change of velocity, in metres a second, is rounding and not a script's write.
pub(super) const LEAST_WRITE: f32 = 1e-3;

/// Moves the mover by one step. With no abilities and no zones, it goes straight to the motor.
pub(super) fn advance<M: Mover>(
    this: &mut Gd<M>,
    abilities: Option<&AbilityList>,
    has_zones: bool,
    delta: Delta,
    hold: &Hold,
) -> Vec<Event> {
    if abilities.is_none() && !has_zones {
        return collision::advance(this, None, delta, hold);
    }
    match plan(this, abilities, delta, hold) {
        Some((motion, rules)) => collision::advance(this, Some((&motion, rules)), delta, hold),
        None => Vec::new(),
    }
}

/// Lets the mover use what is in reach of the place that it has come to.
pub(super) fn interact<M: Mover>(
    this: &Gd<M>,
    abilities: Option<&AbilityList>,
    delta: Delta,
    hold: &Hold,
) -> Vec<Outcome> {
    match abilities.filter(|it| it.has_interactor() && !hold.is_freed()) {
        Some(abilities) => abilities.interact(&InStep(RefCell::new(this.clone())), delta.get()),
        None => Vec::new(),
    }
}

/// `None` if an ability has freed the mover or put it elsewhere, which is then the whole step.
fn plan<M: Mover>(
    this: &mut Gd<M>,
    abilities: Option<&AbilityList>,
    delta: Delta,
    hold: &Hold,
) -> Option<(Motion, GroundRules)> {
    let (start, rules, mut motion) = begin(&mut *this.bind_mut(), delta)?;
    let Some(abilities) = abilities else {
        return Some((motion, rules));
    };
    // Not the motion's, which a spring may have changed.
    let velocity = this.bind().motor().state.velocity();
    let surroundings: Rc<dyn Surroundings> = Rc::new(InStep(RefCell::new(this.clone())));
    if !abilities.run(&mut motion, &surroundings) {
        return Some((motion, rules));
    }

    let node = surroundings.mover();
    if hold.is_freed() || abilities.was_teleported() || !node.is_inside_tree() {
        return None;
    }
    let now = node.get_global_transform();
    if now.origin != start.origin || !now.is_finite() {
        return None;
    }
    let mut mover = this.bind_mut();
    collision::adopt_writes(&mut *mover);
    let state = mover.motor().state;
    if state.velocity().distance(velocity) > LEAST_WRITE {
        motion.set_velocity(state.velocity());
    }
    if now.basis != start.basis {
        collision::with_collider(&mut *mover, |_, it| it.begin(now, &state, delta.get()));
    }
    Some((motion, rules))
}

fn begin(mover: &mut impl Mover, delta: Delta) -> Option<(Transform3D, GroundRules, Motion)> {
    collision::with_collider(mover, |mover, collider| {
        mover.prepare(&mut collider.kind);
        let (motor, start) = (mover.motor(), collider.direct.get_global_transform());
        if !start.is_finite() {
            return None;
        }
        let rules = collider.begin(start, &motor.state, delta.get());
        let model = motor.facing_node.get().filter(|it| it.is_inside_tree());
        let basis = model.map_or(start.basis, |model| model.get_global_basis());
        let (position, facing) = (start.origin.glam(), -basis.col_c().glam());
        let (state, tuning, input) = (&motor.state, &motor.tuning, motor.input.last);
        let mut motion = Motion::new(state, tuning, &rules, input, position, facing, delta);
        if let Some(zones) = &motor.zones {
            zones.enter(&mut motion, collider);
        }
        Some((start, rules, motion))
    })
}

struct InStep<M: Mover>(RefCell<Gd<M>>);

impl<M: Mover> Surroundings for InStep<M> {
    fn mover(&self) -> Gd<Node3D> {
        self.0.borrow().clone().upcast()
    }

    fn with_world(&self, action: &mut dyn FnMut(&mut dyn World)) {
        let mut this = self.0.borrow_mut();
        collision::with_collider(&mut *this.bind_mut(), |_, collider| action(collider));
    }
}
