//! The `LightfootInteractable` node.

use godot::classes::notify::Node3DNotification;
use godot::classes::{Area3D, IArea3D};
use godot::global::Error;
use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::format::{self, Kind, v2};
use lightfoot_core::movement::abilities::interaction::{Answer, Terms};

use crate::support::{self, KeepAlive, Warnings, node_class};

/// The child of a user that holds its items: a LightfootInteractor.
pub(super) trait Pockets {
    fn items(&mut self) -> &mut Vec<String>;
}

node_class! {
    /// Something that a player can use: a lever, a door's handle, a key. Give it a CollisionShape3D
    /// that holds the thing, and connect `used`.
    ///
    /// A mover needs a LightfootInteractor to use it, by a press or by touch. A quick save holds
    /// whether it is `enabled`.
    pub struct LightfootInteractable: Area3D {
        #[init(val = "Use".into())]
        text: GString,
        terms: Terms,
        /// The interactor that last used it.
        last_user: Option<InstanceId>,
        keep_alive: KeepAlive,
    }

    properties {
        /// What a HUD shows while this is an interactor's `focus`, such as "Open".
        #[export]
        prompt: GString => text;
        /// Off, it cannot be used and is nobody's focus.
        #[export]
        enabled: bool => terms.enabled;
        /// An item that the user must have, and keeps. A user who lacks it is `refused`.
        #[export]
        needs: StringName => terms.needs;
        /// An item that the user gets, unless the user has it already.
        #[export]
        gives: StringName => terms.gives;
        /// How long the button has to be held. Letting go, or turning to another thing, starts it anew.
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
        hold_time: f64 => terms.hold_time;
        /// Using it switches `enabled` off.
        #[export]
        once: bool => terms.once;
        /// It is used as a mover begins to touch it, and not by the button.
        #[export]
        by_touch: bool => terms.by_touch;
        /// The user has to stand within this angle about its back, +Z. At 360 any side will do.
        #[export(range = (0.0, 360.0, 0.1, suffix = "°"))]
        approach_angle: f64 => terms.approach_angle;
    }

    impl {
        /// `by` has used it, and has what it `gives`.
        #[signal]
        fn used(by: Gd<Node3D>);

        /// `by` has tried to use it without the item that it `needs`.
        #[signal]
        fn refused(by: Gd<Node3D>);

        /// Uses it at once, from anywhere, and tells whether that worked. The items are those of the
        /// LightfootInteractor that is a child of `by`. Without one, `by` has none and gets none.
        #[func(gd_self, rename = use)]
        fn use_by(this: Gd<Self>, by: Option<Gd<Node3D>>) -> bool {
            use_from_script(this, by) == Some(Answer::Used)
        }
    }
}

#[godot_api]
impl IArea3D for LightfootInteractable {
    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::PREDELETE {
            self.keep_alive.on_predelete(self);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        Warnings::of(&self.base(), |found| self.check(found))
    }
}

impl LightfootInteractable {
    pub(crate) fn terms(&self) -> &Terms {
        &self.terms
    }

    pub(crate) fn capture(&self) -> Vec<u8> {
        let enabled = self.terms.enabled;
        format::encode(Kind::LightfootInteractable, &v2::Interactable { enabled })
    }

    /// A refusal has been reported.
    pub(crate) fn decode(&self, bytes: &[u8]) -> Result<v2::Interactable, Error> {
        format::decode(Kind::LightfootInteractable, bytes)
            .map_err(|why| support::refuse_snapshot(&self.base(), &why))
    }

    pub(crate) fn restore(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.terms.enabled = self.decode(bytes)?.enabled;
        Ok(())
    }

    /// Its terms for the step of an interactor. Rollback does not rewind the level, so to a step that
    /// `is_repeated` it is as it was before that interactor used it up.
    pub(super) fn terms_for(&self, interactor: InstanceId, is_repeated: bool) -> Terms {
        let was_its_doing = is_repeated && self.terms.once && self.last_user == Some(interactor);
        Terms {
            enabled: self.terms.enabled || was_its_doing,
            ..self.terms.clone()
        }
    }

    /// Returns what is to be announced. A repeated step has been announced already, unless it is
    /// the first to use this up.
    pub(super) fn answer(
        &mut self,
        interactor: InstanceId,
        items: &mut Vec<String>,
        is_repeated: bool,
    ) -> Option<Answer> {
        let mut terms = self.terms_for(interactor, is_repeated);
        let answer = terms.answer(items)?;
        let is_used_up = self.terms.enabled && !terms.enabled;
        if is_used_up {
            (self.terms.enabled, self.last_user) = (false, Some(interactor));
        }
        (is_used_up || !is_repeated).then_some(answer)
    }

    /// Nothing may be borrowed.
    pub(super) fn announce(this: &Gd<Self>, answer: Answer, by: &Gd<Node3D>) {
        let hold = this.bind().keep_alive.hold();
        let signal = match answer {
            Answer::Used => "used",
            Answer::Refused => "refused",
        };
        if !hold.is_freed() {
            support::emit(this, signal, vslice![*by]);
        }
    }

    fn changed(&mut self, _property: &str) {
        if support::in_editor() {
            self.base_mut().update_configuration_warnings();
        }
    }

    fn check(&self, found: &mut Warnings) {
        let terms = &self.terms;
        found.add_if(
            self.base().get_collision_layer() == 0,
            "Collision Layer is empty, so no interactor can find this",
            "Tick any layer",
        );
        found.add_if(
            terms.by_touch && terms.hold_time.get() > 0.0,
            "Hold Time does nothing, since By Touch uses this at once",
            "Switch By Touch off, or set Hold Time to 0",
        );
        found.add_if(
            !terms.needs.is_empty() && terms.needs == terms.gives,
            "It needs the item that it gives, so it never gives anything",
            "Empty Needs, or name another item there",
        );
    }
}

fn use_from_script(mut this: Gd<LightfootInteractable>, by: Option<Gd<Node3D>>) -> Option<Answer> {
    support::may_call(this.upcast_ref(), "use").then_some(())?;
    let Some(by) = by else {
        support::refuse(
            this.upcast_ref(),
            "use(by)",
            "it must be the Node3D that uses it",
        );
        return None;
    };
    let children = by.get_children_ex().include_internal(true).done();
    let pockets = (children.iter_shared()).find_map(|it| it.try_dynify::<dyn Pockets>().ok());
    let answer = match pockets {
        Some(mut it) => this.bind_mut().terms.answer(it.dyn_bind_mut().items()),
        None => this.bind_mut().terms.answer(&mut Vec::new()),
    };
    LightfootInteractable::announce(&this, answer?, &by);
    answer
}
