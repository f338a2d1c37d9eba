//! What the abilities' sections of a snapshot may hold.

use super::validate::{is_sane, is_timer};
use crate::format::v2::{Ability, Piece};
use crate::format::{Refusal, is_one_value, is_text, require};

pub const MAX_ABILITIES: usize = 64;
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
