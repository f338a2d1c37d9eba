//! One node's share of a quick save.

use godot::global::Error;
use godot::prelude::*;
use lightfoot_core::format::MAX_NESTING;
use lightfoot_core::format::v2::LevelState;

use crate::movers::AnyMover;
use crate::stealth::nodes::evidence::LightfootEvidence;
use crate::stealth::nodes::guard::GuardVision;
use crate::support::error;
use crate::support::values::{self, Unstorable, Writer};

/// The group of the nodes whose scripts take part.
const GROUP: &str = "lightfoot_saved";
const CAPTURE: &str = "capture_state";
const RESTORE: &str = "restore_state";
/// Far more than fit in a save. It ends the walk over a collection that holds itself many times.
const MOST_PIECES: usize = 1 << 22;

/// In the order of restoring: a script may move the platform that a mover stands on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Script,
    Mover,
    Guard,
    Evidence,
}

/// Any script may free the node, so each use looks it up.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub role: Role,
    node: InstanceId,
}

impl Part {
    /// A Lightfoot node with a script in the group is two parts.
    pub fn all_of(node: &Gd<Node>) -> impl Iterator<Item = Self> + use<> {
        let own = match_class! { node.clone(),
            _ @ GuardVision => Some(Role::Guard),
            _ @ LightfootEvidence => Some(Role::Evidence),
            other => AnyMover::of(other).map(|_| Role::Mover),
        };
        let (script, node) = (node.is_in_group(GROUP), node.instance_id());
        let roles = script.then_some(Role::Script).into_iter().chain(own);
        roles.map(move |role| Self { role, node })
    }

    /// Whether `state` is of its sort.
    pub fn takes(self, state: &LevelState) -> bool {
        (self.role == Role::Script) == matches!(state, LevelState::Script(_))
    }

    /// None after an error that says why.
    pub fn capture(self) -> Option<LevelState> {
        let node = self.node()?;
        let bytes = match self.role {
            Role::Mover => AnyMover::of(node)?.capture()?,
            Role::Guard => node.cast::<GuardVision>().bind().capture(),
            Role::Evidence => node.cast::<LightfootEvidence>().bind().capture(),
            Role::Script => {
                let state = self.script_state()?.to_variant();
                let written = Writer::new(None, MOST_PIECES).write(&state);
                let pieces = written.inspect_err(|why| self.report_unstorable(why));
                return pieces.ok().map(LevelState::Script);
            }
        };
        Some(LevelState::Snapshot(bytes))
    }

    /// Finds what is wrong with `state` without changing anything, as far as that can be done.
    pub fn check(self, state: &LevelState) -> Error {
        match (self.node(), state) {
            (None, _) => Error::ERR_DOES_NOT_EXIST,
            (Some(node), LevelState::Snapshot(bytes)) if self.role == Role::Guard => {
                let stored = node.cast::<GuardVision>().bind().read_snapshot(bytes);
                stored.err().unwrap_or(Error::OK)
            }
            (_, LevelState::Snapshot(_)) => Error::OK,
            (_, LevelState::Script(_)) => {
                let Some((saved, now)) = self.saved_state(state).zip(self.script_state()) else {
                    return Error::ERR_INVALID_DATA;
                };
                misfit(&saved, &now).map_or(Error::OK, |key| {
                    let fix = "Give the same keys each time, with values of the same types";
                    self.report(&format!(
                        "the save and {CAPTURE}() differ in \"{key}\". {fix}"
                    ));
                    Error::ERR_INVALID_DATA
                })
            }
        }
    }

    pub fn restore(self, state: &LevelState) -> Error {
        let Some(mut node) = self.node() else {
            return Error::ERR_DOES_NOT_EXIST;
        };
        let LevelState::Snapshot(bytes) = state else {
            let saved = self.saved_state(state);
            let answer = saved.map(|saved| node.call(RESTORE, &[saved.to_variant()]));
            if answer.is_some_and(|answer| answer != false.to_variant()) {
                return Error::OK;
            }
            self.report(&format!("{RESTORE}() refused its saved state"));
            return Error::ERR_INVALID_DATA;
        };
        match_class! { node,
            mut guard @ GuardVision => guard.bind_mut().restore(bytes),
            evidence @ LightfootEvidence => evidence.bind().restore(bytes),
            other => AnyMover::of(other).map_or(Error::ERR_INVALID_DATA, |it| it.restore(bytes)),
        }
    }

    fn node(self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.node).ok()
    }

    fn saved_state(self, state: &LevelState) -> Option<AnyDictionary> {
        let LevelState::Script(pieces) = state else {
            return None;
        };
        let saved = values::read(&mut pieces.as_slice(), &Variant::nil(), &self.node()?);
        let saved = saved.and_then(|value| value.try_to().ok());
        if saved.is_none() {
            self.report("its saved state is damaged. Use another copy");
        }
        saved
    }

    fn script_state(self) -> Option<AnyDictionary> {
        let mut node = self.node()?;
        let is_able = node.has_method(CAPTURE) && node.has_method(RESTORE);
        let state = is_able
            .then(|| node.call(CAPTURE, &[]).try_to().ok())
            .flatten();
        if state.is_none() {
            let needs = format!("{CAPTURE}() -> Dictionary and {RESTORE}(state: Dictionary)");
            self.report(&format!("a node in the group {GROUP} needs {needs}"));
        }
        state
    }

    fn report_unstorable(self, why: &Unstorable) {
        let what = match why {
            Unstorable::NotPlain(value) => format!("{value}, which is not a plain value"),
            Unstorable::TooLarge => format!("collections over {MAX_NESTING} deep, or too large"),
        };
        let fix = "Give numbers, text, vectors and collections of them, and a node's path";
        self.report(&format!("{CAPTURE}() gave {what}. {fix}"));
    }

    fn report(self, message: &str) {
        if let Some(node) = self.node() {
            error(&node, &format!("{message}."));
        }
    }
}

/// The first key that only one of two states has, or that has another type in each. Null fits any.
fn misfit(one: &AnyDictionary, other: &AnyDictionary) -> Option<Variant> {
    let fits = |key: &Variant| {
        let is_empty = |it: &Variant| it.is_nil() || it.get_type() == VariantType::OBJECT;
        let pair = one.get(key).zip(other.get(key));
        pair.is_some_and(|(a, b)| a.get_type() == b.get_type() || is_empty(&a) || is_empty(&b))
    };
    let mut keys = one.iter_shared().chain(other.iter_shared()).map(|it| it.0);
    keys.find(|key| !fits(key))
}
