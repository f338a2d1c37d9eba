//! What the abilities' sections of a snapshot may hold.

use super::validate::{is_sane, is_timer};
use crate::format::v2::{Ability, Piece};
use crate::format::{Refusal, require};

pub const MAX_ABILITIES: usize = 64;
/// How deep a variable's collections may be.
pub const MAX_NESTING: usize = 32;
/// How many values one ability's variables may hold. A packed array counts as one.
pub const MAX_PIECES: usize = 65_536;
const LONGEST_NAME: usize = 255;

pub(super) fn validate(abilities: &[Ability]) -> Result<(), Refusal> {
    let names = abilities.iter().map(|ability| ability.name.as_str());
    require(are_ability_names(names), "list of abilities")?;
    for ability in abilities {
        let aim = ability.aim.map(Into::into);
        require(aim.is_none_or(is_sane), "ability's aim")?;
        require(ability.active_time.is_none_or(is_timer), "ability's timer")?;
        let values = || ability.variables.iter().map(|it| it.value.as_slice());
        require(
            values().map(<[Piece]>::len).sum::<usize>() <= MAX_PIECES && values().all(is_one_value),
            "ability's variable",
        )?;
    }
    Ok(())
}

/// Whether these could be the names of one mover's abilities.
pub fn are_ability_names<'a>(names: impl ExactSizeIterator<Item = &'a str> + Clone) -> bool {
    let is_name = |name: &str| (1..=LONGEST_NAME).contains(&name.len()) && is_text(name);
    let is_new = |index, name| !names.clone().take(index).any(|other| other == name);
    names.len() <= MAX_ABILITIES
        && (names.clone().enumerate()).all(|(index, name)| is_name(name) && is_new(index, name))
}

fn is_one_value(mut pieces: &[Piece]) -> bool {
    skip_value(&mut pieces, 0) && pieces.is_empty()
}

fn skip_value(pieces: &mut &[Piece], depth: usize) -> bool {
    let contents = match pieces.split_off_first() {
        Some(&Piece::Array { length, of }) if is_content_type(of) => u64::from(length),
        Some(&Piece::Dictionary { length, from, to })
            if is_content_type(from) && is_content_type(to) =>
        {
            2 * u64::from(length)
        }
        Some(Piece::Array { .. } | Piece::Dictionary { .. }) | None => return false,
        Some(Piece::Encoded(bytes)) => return is_plain(bytes),
        Some(Piece::Node(path)) => return is_text(path) && !path.starts_with('/'),
        Some(Piece::String(text) | Piece::StringName(text) | Piece::NodePath(text)) => {
            return is_text(text);
        }
        Some(_) => return true,
    };
    depth < MAX_NESTING && (0..contents).all(|_| skip_value(pieces, depth + 1))
}

/// Godot's strings end at a zero.
fn is_text(text: &str) -> bool {
    !text.contains('\0')
}

/// Godot is given only bytes of a type that can hold no object: Vector2 to Color, or a packed array.
fn is_plain(encoded: &[u8]) -> bool {
    matches!(encoded, [5..=20 | 29..=38, 0, 0 | 1, 0, ..])
}

/// Any type but Object, whose class could name a script to load.
fn is_content_type(number: u8) -> bool {
    matches!(number, 0..=23 | 25..=38)
}
