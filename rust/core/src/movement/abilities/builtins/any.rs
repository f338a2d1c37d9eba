//! Any built-in ability, as a value that can be copied.

use super::{AirControl, Climb, Dash, LedgeGrab, Swim, WallJump};
use crate::movement::abilities::ability::{Ability, Status};
use crate::movement::abilities::motion::Motion;
use crate::movement::world::World;

macro_rules! built_ins {
    ($($name:ident),*) => {
        #[derive(Debug, Clone)]
        pub enum BuiltIn {
            $($name($name)),*
        }

        impl BuiltIn {
            pub fn run(&mut self, status: &mut Status, motion: &mut Motion, world: &mut dyn World) {
                match self {
                    $(Self::$name(it) => it.run(status, motion, world)),*
                }
            }
        }

        $(impl From<$name> for Option<BuiltIn> {
            fn from(ability: $name) -> Self {
                Some(BuiltIn::$name(ability))
            }
        })*
    };
}
built_ins!(AirControl, Climb, Dash, LedgeGrab, Swim, WallJump);
