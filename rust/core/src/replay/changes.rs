//! Abilities' input and a script's turns. Most ticks have neither, so a replay holds their changes.

use glam::Mat3;

use crate::format::v2::{Change, TimedChange, differs};
use crate::format::{self, Refusal, require};
use crate::movement::AbilityInput;
use crate::movement::bridge::{are_ability_names, is_basis, is_sane};

/// The local bases that a script gave the mover and its `facing_node` between two ticks.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Turn {
    pub mover: Option<Mat3>,
    pub model: Option<Mat3>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Changes {
    pub abilities: Vec<String>,
    pub packed: Vec<u8>,
}

impl Changes {
    pub fn has_button(&self) -> bool {
        let mut rest = self.packed.as_slice();
        std::iter::from_fn(|| TimedChange::unpack(&mut rest))
            .any(|timed| matches!(timed.change, Change::Button { .. }))
    }

    pub fn validate(&self, ticks: u32) -> Result<(), Refusal> {
        let names = self.abilities.iter().map(String::as_str);
        require(are_ability_names(names), "list of abilities")?;
        let is_listed = |ability: u8| usize::from(ability) < self.abilities.len();
        let (mut rest, mut tick) = (self.packed.as_slice(), 0);
        while !rest.is_empty() {
            let TimedChange { wait, change } = TimedChange::unpack(&mut rest)
                .ok_or(Refusal::Damaged("its ticks do not fit the format"))?;
            tick += u64::from(wait);
            require(tick < ticks.into(), "number of ticks")?;
            match change {
                Change::Button { ability, .. } => require(is_listed(ability), "ability's input"),
                Change::Aim { ability, aim } => {
                    require(is_listed(ability) && is_sane(aim.into()), "ability's aim")
                }
                Change::MoverTurned(basis) | Change::ModelTurned(basis) => {
                    require(is_basis(Mat3::from_cols_array(&basis)), "rotation")
                }
            }?;
        }
        Ok(())
    }
}

#[derive(Debug, Default)]
pub(super) struct ChangeWriter {
    changes: Changes,
    /// For each name, as of the last tick.
    inputs: Vec<AbilityInput>,
    last_tick: u32,
}

/// How far a [`ChangeWriter`] had got.
#[derive(Debug, Clone, Default)]
pub(super) struct ChangeMark {
    size: usize,
    inputs: Vec<AbilityInput>,
    last_tick: u32,
}

impl ChangeWriter {
    pub fn mark(&self) -> ChangeMark {
        ChangeMark {
            size: self.size(),
            inputs: self.inputs.clone(),
            last_tick: self.last_tick,
        }
    }

    pub fn cut_back(&mut self, mark: ChangeMark) {
        self.changes.packed.truncate(mark.size);
        self.changes.abilities.truncate(mark.inputs.len());
        (self.inputs, self.last_tick) = (mark.inputs, mark.last_tick);
    }

    pub fn size(&self) -> usize {
        self.changes.packed.len()
    }

    /// Lists each ability that has input for the first time. False if it cannot be listed.
    pub fn enlist(&mut self, abilities: &[(String, AbilityInput)]) -> bool {
        let names = &mut self.changes.abilities;
        for (name, input) in abilities {
            if *input == AbilityInput::default() || names.contains(name) {
                continue;
            }
            names.push(name.clone());
            if !are_ability_names(names.iter().map(String::as_str)) {
                names.pop();
                return false;
            }
            self.inputs.push(AbilityInput::default());
        }
        true
    }

    pub fn push(&mut self, tick: u32, abilities: &[(String, AbilityInput)], turn: Turn) {
        for index in 0..self.inputs.len() {
            let name = &self.changes.abilities[index];
            let found = abilities.iter().find(|(other, _)| other == name);
            let now = found.map(|(_, input)| *input).unwrap_or_default();
            let before = std::mem::replace(&mut self.inputs[index], now);
            let (ability, aim) = (index as u8, now.aim.to_array());
            if now.pressed || now.held != before.held {
                let AbilityInput { held, pressed, .. } = now;
                let button = Change::Button {
                    ability,
                    held,
                    pressed,
                };
                self.add(tick, button);
            }
            if differs(aim, before.aim.to_array()) {
                self.add(tick, Change::Aim { ability, aim });
            }
        }
        // A node that pops in from scale zero has a basis that nobody wants back.
        let storable = |basis: Option<Mat3>| basis.filter(|&it| is_basis(it));
        if let Some(basis) = storable(turn.mover) {
            self.add(tick, Change::MoverTurned(basis.to_cols_array()));
        }
        if let Some(basis) = storable(turn.model) {
            self.add(tick, Change::ModelTurned(basis.to_cols_array()));
        }
    }

    pub fn finish(self) -> Changes {
        self.changes
    }

    fn add(&mut self, tick: u32, change: Change) {
        let wait = tick - std::mem::replace(&mut self.last_tick, tick);
        let packed = std::mem::take(&mut self.changes.packed);
        self.changes.packed = format::append(&TimedChange { wait, change }, packed);
    }
}

/// What holds on one tick of changes that have passed validation.
#[derive(Debug, Clone, Default)]
pub(super) struct ChangeReader {
    /// For each name.
    pub inputs: Vec<AbilityInput>,
    pub turn: Turn,
    offset: usize,
    last_tick: u32,
}

impl ChangeReader {
    /// At the first tick.
    pub fn new(changes: &Changes) -> Self {
        let mut reader = Self {
            inputs: vec![AbilityInput::default(); changes.abilities.len()],
            ..Self::default()
        };
        reader.read(changes, 0);
        reader
    }

    /// Moves on to `tick` from the one before it.
    pub fn read(&mut self, changes: &Changes, tick: u32) {
        self.inputs.iter_mut().for_each(|it| it.pressed = false);
        self.turn = Turn::default();
        let mut rest = &changes.packed[self.offset..];
        while let Some(TimedChange { wait, change }) = TimedChange::unpack(&mut rest)
            && self.last_tick + wait == tick
        {
            (self.offset, self.last_tick) = (changes.packed.len() - rest.len(), tick);
            self.apply(change);
        }
    }

    fn apply(&mut self, change: Change) {
        match change {
            Change::Button {
                ability,
                held,
                pressed,
            } => {
                let input = &mut self.inputs[usize::from(ability)];
                (input.held, input.pressed) = (held, pressed);
            }
            Change::Aim { ability, aim } => self.inputs[usize::from(ability)].aim = aim.into(),
            Change::MoverTurned(basis) => self.turn.mover = Some(Mat3::from_cols_array(&basis)),
            Change::ModelTurned(basis) => self.turn.model = Some(Mat3::from_cols_array(&basis)),
        }
    }
}
