//! The part that a game's own script has in a quick save.

use godot::prelude::*;
use lightfoot_core::format::v2::Piece;
use lightfoot_core::format::{Kind, MAX_NESTING};

use crate::support::ScriptErrors;
use crate::support::address::Scope;
use crate::support::values::{Reader, Room, Unstorable, Writer};

const GROUP: &str = "lightfoot_saved";
const CAPTURE: &str = "capture_state";
const RESTORE: &str = "restore_state";
/// Far more than a game needs, and few enough to hold in memory.
const MOST_PIECES: usize = 1 << 22;

pub(super) fn takes_part(node: &Node) -> bool {
    node.is_in_group(GROUP)
}

/// For all the values of one save.
pub(super) fn room() -> Room {
    Room {
        pieces: MOST_PIECES,
        bytes: Kind::Level.size_limit(),
    }
}

/// Each error in this file says what is wrong, and the fix.
pub(super) fn capture(
    node: &Gd<Node>,
    scope: &Scope,
    room: &mut Room,
) -> Result<Vec<Piece>, String> {
    let state = present_state(node)?;
    let written = Writer::new(node, room).for_level(scope).write(&state);
    written.map_err(|why| match why {
        Unstorable::NotPlain(value) => format!(
            "{CAPTURE}() gave {value}, which is not a plain value. Give numbers, text, vectors and \
             collections of them, and a node's path"
        ),
        Unstorable::TooLarge => format!(
            "{CAPTURE}() gave collections over {MAX_NESTING} deep, or took the save past {} bytes \
             or {MOST_PIECES} values. Save less",
            Kind::Level.size_limit()
        ),
    })
}

/// A saved state that fits its script, and the way back from it.
pub(super) struct Change<'a> {
    node: Gd<Node>,
    saved: &'a [Piece],
    /// What the script gave before the load. It may share its collections with the script.
    present: Variant,
    /// A copy of that, which `restore_state` cannot touch.
    before: Vec<Piece>,
}

impl<'a> Change<'a> {
    pub fn check(
        node: &Gd<Node>,
        saved: &'a [Piece],
        scope: &Scope,
        room: &mut Room,
    ) -> Result<Self, String> {
        let present = present_state(node)?;
        let before = Writer::new(node, room).write(&present);
        let change = Self {
            node: node.clone(),
            before: before.unwrap_or_else(|_| vec![Piece::Unstored]),
            saved,
            present,
        };
        match misfit(&change.read(saved, scope)?.to(), &change.present.to()) {
            Some(key) => Err(format!(
                "the save and {CAPTURE}() differ in \"{key}\". Give each key a value of the same \
                 type each time, or null"
            )),
            None => Ok(change),
        }
    }

    pub fn apply(&self, scope: &Scope) -> Result<(), String> {
        self.restore(self.saved, scope)
    }

    /// If this fails too, there is nothing more to try.
    pub fn undo(&self, scope: &Scope) {
        self.restore(&self.before, scope).ok();
    }

    fn restore(&self, pieces: &[Piece], scope: &Scope) -> Result<(), String> {
        if !self.node.is_instance_valid() {
            return Ok(());
        }
        let answer = call(&self.node, RESTORE, &[self.read(pieces, scope)?])?;
        match answer == false.to_variant() {
            true => Err(format!("{RESTORE}() refused its saved state")),
            false => Ok(()),
        }
    }

    fn read(&self, pieces: &[Piece], scope: &Scope) -> Result<Variant, String> {
        let owner = &self.node;
        let state = Reader { owner, scope }.read(pieces, self.present.clone());
        let state = state.filter(|it| it.get_type() == VariantType::DICTIONARY);
        state.ok_or_else(|| "its saved state is damaged. Use another copy".into())
    }
}

fn present_state(node: &Gd<Node>) -> Result<Variant, String> {
    let is_able = node.has_method(CAPTURE) && node.has_method(RESTORE);
    let state = is_able.then(|| call(node, CAPTURE, &[])).transpose()?;
    let is_state = |it: &Variant| it.get_type() == VariantType::DICTIONARY;
    match state.filter(is_state) {
        Some(state) if node.is_instance_valid() => Ok(state),
        _ => Err(format!(
            "a node in the group {GROUP} needs {CAPTURE}() -> Dictionary and \
             {RESTORE}(state: Dictionary)"
        )),
    }
}

fn call(node: &Gd<Node>, method: &str, arguments: &[Variant]) -> Result<Variant, String> {
    let errors = ScriptErrors::watch();
    match node.clone().try_call(method, arguments) {
        Ok(_) if errors.any() => Err(format!("{method}() failed. Mend the script error above")),
        Ok(answer) => Ok(answer),
        Err(_) => Err(format!(
            "{method}() cannot be called. It must take {} arguments",
            arguments.len()
        )),
    }
}

/// The first key that both states have, with values that one variable could not hold in turn.
fn misfit(saved: &AnyDictionary, present: &AnyDictionary) -> Option<Variant> {
    let family = |value: &Variant| match value.get_type() {
        VariantType::NIL | VariantType::OBJECT => None,
        VariantType::INT => Some(VariantType::FLOAT),
        VariantType::STRING_NAME => Some(VariantType::STRING),
        other => Some(other),
    };
    let differs = |(key, value): &(Variant, Variant)| {
        let types = saved.get(key).as_ref().and_then(family).zip(family(value));
        types.is_some_and(|(one, other)| one != other)
    };
    present.iter_shared().find(differs).map(|entry| entry.0)
}
