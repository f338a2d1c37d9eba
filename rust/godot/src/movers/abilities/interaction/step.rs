//! An interactor's turn in its mover's step, which comes once the mover has moved.

use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::focus::User;
use lightfoot_core::movement::abilities::interaction::Answer;

use super::interactable::LightfootInteractable;
use super::interactor::LightfootInteractor;
use super::reach::{self, Candidate};
use crate::movers::abilities::motion::Surroundings;
use crate::movers::abilities::slot::AbilityNode;
use crate::support::{self, Hold, ToGlam, address, lineage};

/// What is to be announced once the step's state is final.
pub(crate) struct Outcome {
    interactor: Gd<LightfootInteractor>,
    has_new_focus: bool,
    answers: Vec<(Gd<LightfootInteractable>, Answer)>,
}

/// No script runs. `None` if there is nothing to announce.
pub(crate) fn step(
    mut this: Gd<LightfootInteractor>,
    surroundings: &dyn Surroundings,
    delta: f64,
) -> Option<Outcome> {
    let (mover, slot) = (surroundings.mover(), this.bind().slot());
    // Rollback blocks the mover's signals.
    let is_repeated = mover.is_blocking_signals();
    let (focus, touched) = survey(&mut this, surroundings, is_repeated).unwrap_or_default();
    let describe = |(node, terms): &Candidate| {
        let address = address::between(&mover.clone().upcast(), &node.clone().upcast());
        (address.unwrap_or_default(), terms.clone())
    };

    let are_due = (this.bind_mut().rules).touch(touched.iter().map(describe).collect());
    let mut due: Vec<_> = touched
        .iter()
        .zip(are_due)
        .filter(|it| it.1)
        .map(|it| it.0)
        .collect();
    slot.change(&this.clone().upcast(), |status| {
        let pressed = focus
            .as_ref()
            .filter(|_| status.just_pressed || status.active);
        if (this.bind_mut().rules).press(status, pressed.map(describe), delta) {
            due.extend(pressed);
        }
    });
    let answers = due.into_iter().filter_map(|(node, _)| {
        let (id, mut interactor) = (this.instance_id(), this.bind_mut());
        let answer =
            (node.clone().bind_mut()).answer(id, &mut interactor.rules.items, is_repeated)?;
        Some((node.clone(), answer))
    });
    let answers: Vec<_> = answers.collect();

    let mut interactor = this.bind_mut();
    let focus = focus.filter(|it| it.0.bind().terms().enabled);
    interactor.focused = focus.map(|it| it.0.instance_id());
    let has_new_focus = !is_repeated && interactor.announced != interactor.focused;
    if has_new_focus {
        interactor.announced = interactor.focused;
    }
    drop(interactor);
    (has_new_focus || !answers.is_empty()).then_some(Outcome {
        interactor: this,
        has_new_focus,
        answers,
    })
}

/// As [`reach::choose`]. `None` if it can use nothing.
fn survey(
    this: &mut Gd<LightfootInteractor>,
    surroundings: &dyn Surroundings,
    is_repeated: bool,
) -> Option<(Option<Candidate>, Vec<Candidate>)> {
    let (id, mover, mut interactor) = (this.instance_id(), surroundings.mover(), this.bind_mut());
    let slot = interactor.slot();
    let status = slot.status.borrow();
    (status.enabled && mover.is_inside_tree()).then_some(())?;
    let origin = Some(mover.get_global_position().glam()).filter(|it| it.is_finite())?;
    let (reach, (up, facing)) = (interactor.rules.reach.as_f32(), interactor.rules.axes);
    let mut chosen = None;
    surroundings.with_world(&mut |world| {
        let hull = world.hull();
        let user = User {
            feet: origin - up * hull.feet,
            up,
            hull,
            facing,
            aim: status.aim,
        };
        let near = reach::near(
            interactor.probe.get_or_insert_default(),
            &mover,
            &user,
            reach,
        );
        let candidates = near.into_iter().filter_map(|node| {
            let terms = node.bind().terms_for(id, is_repeated);
            (terms.enabled && !is_leaving(&node)).then_some((node, terms))
        });
        chosen = Some(reach::choose(candidates.collect(), &user, reach, world));
    });
    chosen
}

fn is_leaving(node: &Gd<LightfootInteractable>) -> bool {
    lineage(&node.clone().upcast()).any(|it| it.is_queued_for_deletion())
}

impl Outcome {
    /// `hold` is the mover's.
    pub fn announce(self, mover: &Gd<Node3D>, hold: &Hold) {
        for (node, answer) in &self.answers {
            if node.is_instance_valid() && !hold.is_freed() {
                LightfootInteractable::announce(node, *answer, mover);
            }
        }
        if self.has_new_focus && self.interactor.is_instance_valid() {
            let own_hold = self.interactor.bind().slot().keep_alive.hold();
            if !own_hold.is_freed() {
                support::emit(&self.interactor, "focus_changed", &[]);
            }
        }
    }
}
