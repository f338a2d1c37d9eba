//! What an interactor remembers. It knows an interactable by its address from the mover.

use glam::Vec3;

use super::terms::{Reach, Terms};
use crate::bounded::Bounded;
use crate::format::{self, Refusal, is_text, require, v2};
use crate::movement::abilities::ability::{Ability, Status};
use crate::movement::abilities::builtins::BuiltIn;
use crate::movement::abilities::motion::Motion;
use crate::movement::world::World;
use crate::time::reached;

#[derive(Debug, Clone)]
pub struct Interactor {
    pub reach: Reach,
    pub items: Vec<String>,
    /// The mover's up and its facing, as this step began.
    pub axes: (Vec3, Vec3),
    /// Those before its first step, for starting afresh.
    first_items: Option<Vec<String>>,
    hold: Option<v2::Hold>,
    touches: Vec<v2::Touch>,
}

impl Default for Interactor {
    fn default() -> Self {
        Self {
            reach: Reach(1.5),
            items: Vec::new(),
            axes: (Vec3::Y, Vec3::NEG_Z),
            first_items: None,
            hold: None,
            touches: Vec::new(),
        }
    }
}

impl Interactor {
    /// The share of a hold that is done.
    pub fn progress(&self) -> f64 {
        (self.hold.as_ref()).map_or(0.0, |it| (it.elapsed / it.length).min(1.0))
    }

    /// Works the button for one step, and tells whether the `focus` is now to be tried. The ability
    /// is active for as long as a hold lasts.
    pub fn press(
        &mut self,
        status: &mut Status,
        focus: Option<(String, Terms)>,
        delta: f64,
    ) -> bool {
        let before = self.hold.take().filter(|_| status.active);
        let is_due = focus.is_some_and(|(address, terms)| {
            let length = terms.hold_time.get();
            if status.just_pressed && (length == 0.0 || !terms.admits(&self.items)) {
                return true;
            }
            let earlier = before.filter(|it| it.address == address);
            let earlier = match status.just_pressed {
                true => Some(0.0),
                false => earlier.map(|it| it.elapsed),
            };
            let Some(elapsed) = earlier.filter(|_| status.pressed).map(|it| it + delta) else {
                return false;
            };
            self.hold = (!reached(elapsed, length)).then_some(v2::Hold {
                address,
                elapsed,
                length,
            });
            self.hold.is_none()
        });
        status.set_active(self.hold.is_some());
        is_due
    }

    /// Takes all that the mover touches now, and tells of each whether it is to be tried: as the
    /// touch begins, and again if the mover gains the item that it was refused for.
    pub fn touch(&mut self, touched: Vec<(String, Terms)>) -> Vec<bool> {
        let before = std::mem::take(&mut self.touches);
        let judge = |(address, terms): (String, Terms)| {
            let is_admitted = terms.admits(&self.items);
            let earlier = before.iter().find(|it| it.address == address);
            self.touches.push(v2::Touch {
                address,
                was_admitted: is_admitted || earlier.is_some_and(|it| it.was_admitted),
            });
            earlier.is_none_or(|it| is_admitted && !it.was_admitted)
        };
        touched.into_iter().map(judge).collect()
    }
}

/// It moves nobody, so a copy of the mover does without it.
impl From<Interactor> for Option<BuiltIn> {
    fn from(_: Interactor) -> Self {
        None
    }
}

impl Ability for Interactor {
    fn run(&mut self, _status: &mut Status, motion: &mut Motion, _world: &mut dyn World) {
        self.first_items.get_or_insert_with(|| self.items.clone());
        self.axes = (motion.up(), motion.facing());
    }

    fn save(&self) -> Vec<u8> {
        let stored = v2::Interactor {
            items: self.items.clone(),
            hold: self.hold.clone(),
            touches: self.touches.clone(),
        };
        format::append(&stored, Vec::new())
    }

    fn load(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        let first_items = self.first_items.as_ref().unwrap_or(&self.items);
        let stored = match bytes.is_empty() {
            true => v2::Interactor {
                items: first_items.clone(),
                ..v2::Interactor::default()
            },
            false => format::parse(bytes)?,
        };
        require(stored.items.iter().all(|it| is_text(it)), "item")?;
        let is_sound = |it: &v2::Hold| (0.0..it.length).contains(&it.elapsed);
        require(stored.hold.iter().all(is_sound), "ability's timer")?;
        self.first_items = Some(first_items.clone());
        (self.items, self.hold, self.touches) = (stored.items, stored.hold, stored.touches);
        Ok(())
    }

    fn interrupt(&mut self) {
        self.hold = None;
    }
}
