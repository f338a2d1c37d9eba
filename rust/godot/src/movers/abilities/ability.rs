//! The `LightfootAbility` node.

use godot::prelude::*;
use lightfoot_core::format::Refusal;
use lightfoot_core::movement::abilities::{Ability, BuiltIn, Motion, Status};
use lightfoot_core::movement::bridge::World;

use super::class::ability_class;
use crate::support::Warnings;

ability_class! {
    /// A way to move that a game adds to a mover, such as a glide or a grapple. Make it a child of
    /// the mover, and give it a script that overrides `_step`.
    ///
    /// The mover's snapshots hold every variable of that script which is not exported, and its
    /// replays hold `pressed` and `aim`. So the ability rewinds and replays with no more code. With
    /// no script it is a recorded button: connect `triggered` to a lever or a throw.
    pub struct LightfootAbility {
        rules: NoRules,
    }
    properties {}
    impl {}
}

impl LightfootAbility {
    fn check(&self, _mover: &Gd<Node>, _found: &mut Warnings) {}
}

/// All that it does is in its script.
#[derive(Clone, Default)]
struct NoRules;

impl From<NoRules> for Option<BuiltIn> {
    fn from(_: NoRules) -> Self {
        None
    }
}

impl Ability for NoRules {
    fn run(&mut self, _status: &mut Status, _motion: &mut Motion, _world: &mut dyn World) {}

    fn save(&self) -> Vec<u8> {
        Vec::new()
    }

    fn load(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        let is_own = bytes.is_empty().then_some(());
        is_own.ok_or(Refusal::BadValue("ability's state"))
    }
}
