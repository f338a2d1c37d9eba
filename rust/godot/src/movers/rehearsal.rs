//! Running the scripts of a mover's abilities for steps that are made on a copy of the level.
//!
//! A script may read its mover, or ask the real world about where that is. So the real node, which
//! the finder has withdrawn, is put in the state of each imagined step.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::prelude::*;
use lightfoot_core::geometry::View;
use lightfoot_core::movement::abilities::Motion;
use lightfoot_core::movement::bridge::{AbilityState, Mover, World};
use lightfoot_core::rollout::Scripts;

use super::abilities::{AbilityList, Surroundings};
use super::any_mover::{AnyMover, of_any_class};
use super::collision;
use super::planning::LEAST_WRITE;
use crate::support::{ToGlam, ToGodotType, is_in_tree};

pub(crate) struct Rehearsal {
    mover: RefCell<AnyMover>,
    node: Gd<Node3D>,
    abilities: Rc<AbilityList>,
    /// Where the node was before the first script of this tick ran.
    home: Cell<Option<Transform3D>>,
}

struct OnTheCopy {
    mover: Gd<Node3D>,
    view: RefCell<View>,
}

impl Rehearsal {
    /// `None` if no ability has a `_step`.
    pub fn of(mut mover: AnyMover) -> Option<Self> {
        let node = mover.as_node_3d();
        let abilities = mover.with_motor(|motor| motor.abilities.find(&node))?;
        abilities
            .copy()
            .iter()
            .any(|it| it.variables.is_some())
            .then(|| Self {
                mover: mover.into(),
                node,
                abilities,
                home: None.into(),
            })
    }

    /// The level's own scripts are to find the player where it was.
    pub fn put_back(&self) {
        if let Some(home) = self.home.take().filter(|_| is_in_tree(&self.node)) {
            self.node.clone().set_global_transform(home);
        }
    }
}

impl Scripts for Rehearsal {
    fn run(
        &self,
        index: usize,
        ability: &mut AbilityState,
        motion: &mut Motion,
        view: &View,
        before: &Mover,
    ) -> Option<Mover> {
        let (mut node, mut mover) = (self.node.clone(), self.mover.borrow_mut());
        is_in_tree(&node).then_some(())?;
        self.home.set(
            self.home
                .get()
                .or_else(|| Some(node.get_global_transform())),
        );
        node.set_global_transform(Transform3D::new(
            before.basis.godot(),
            before.position.godot(),
        ));
        let start = node.get_global_position();
        of_any_class!(&mut *mover, this => collision::rewind(this, before.state));
        let surroundings: Rc<dyn Surroundings> = Rc::new(OnTheCopy {
            mover: node.clone(),
            view: view.clone().into(),
        });
        self.abilities
            .rehearse(index, ability, motion, &surroundings);

        is_in_tree(&node).then_some(())?;
        of_any_class!(&mut *mover, this => collision::adopt_writes(&mut *this.bind_mut()));
        let state = mover.read_motor(|motor| motor.state);
        if state.velocity().distance(before.state.velocity()) > LEAST_WRITE {
            motion.set_velocity(state.velocity());
        }
        let end = node.get_global_position();
        (end != start).then(|| Mover {
            state,
            position: end.glam(),
            ..before.clone()
        })
    }
}

impl Surroundings for OnTheCopy {
    fn mover(&self) -> Gd<Node3D> {
        self.mover.clone()
    }

    fn with_world(&self, action: &mut dyn FnMut(&mut dyn World)) {
        action(&mut *self.view.borrow_mut());
    }
}
