//! Between a mover's live types and those of version 1, which later versions build on.

use glam::{Mat3, Quat};

use super::mover::SavedMover;
use crate::collision::{BodyId, Support, Surface};
use crate::format::v1;
use crate::movement::input::Controls;
use crate::movement::platform::{Anchor, Pose};
use crate::movement::stance::Stance;
use crate::movement::state::{Cause, Cut, Flight, Footing, Ground, Press, State};

impl From<v1::Mover> for SavedMover {
    fn from(mover: v1::Mover) -> Self {
        Self {
            basis: Mat3::from_cols_array(&mover.basis),
            origin: mover.origin.into(),
            global_origin: mover.global_origin.into(),
            facing: mover.facing.as_ref().map(Mat3::from_cols_array),
            controls: mover.controls.into(),
            state: mover.state.into(),
            platform: mover.platform,
            has_global_anchor: true,
            abilities: Vec::new(),
            navigator: None,
        }
    }
}

impl From<SavedMover> for v1::Mover {
    fn from(mover: SavedMover) -> Self {
        Self {
            basis: mover.basis.to_cols_array(),
            origin: mover.origin.into(),
            global_origin: mover.global_origin.into(),
            facing: mover.facing.as_ref().map(Mat3::to_cols_array),
            controls: mover.controls.into(),
            state: mover.state.into(),
            platform: mover.platform,
        }
    }
}

impl From<v1::Controls> for Controls {
    fn from(controls: v1::Controls) -> Self {
        Self {
            stick: controls.stick.into(),
            jump_held: controls.jump_held,
            jump_pressed: controls.jump_pressed,
            crouch: controls.crouch,
            sprint: controls.sprint,
        }
    }
}

impl From<Controls> for v1::Controls {
    fn from(controls: Controls) -> Self {
        Self {
            stick: controls.stick.into(),
            jump_held: controls.jump_held,
            jump_pressed: controls.jump_pressed,
            crouch: controls.crouch,
            sprint: controls.sprint,
        }
    }
}

impl From<v1::State> for State {
    fn from(state: v1::State) -> Self {
        Self {
            up: state.up.into(),
            walk: state.walk.into(),
            momentum: state.momentum.into(),
            control_lock: state.control_lock,
            footing: state.footing.into(),
            press: state.press.map(Into::into),
            stance: state.stance.into(),
            window_open: state.window_open,
            rough_ticks: state.rough_ticks,
            ..Self::default()
        }
    }
}

impl From<State> for v1::State {
    fn from(state: State) -> Self {
        Self {
            up: state.up.into(),
            walk: state.walk.into(),
            momentum: state.momentum.into(),
            control_lock: state.control_lock,
            footing: state.footing.into(),
            press: state.press.map(Into::into),
            stance: state.stance.into(),
            window_open: state.window_open,
            rough_ticks: state.rough_ticks,
        }
    }
}

impl From<v1::Footing> for Footing {
    fn from(footing: v1::Footing) -> Self {
        match footing {
            v1::Footing::Placed => Self::Placed,
            v1::Footing::Grounded(ground) => Self::Grounded(ground.into()),
            v1::Footing::Airborne(flight) => Self::Airborne(flight.into()),
        }
    }
}

impl From<Footing> for v1::Footing {
    fn from(footing: Footing) -> Self {
        match footing {
            Footing::Placed => Self::Placed,
            Footing::Grounded(ground) => Self::Grounded(ground.into()),
            Footing::Airborne(flight) => Self::Airborne(flight.into()),
        }
    }
}

impl From<v1::Ground> for Ground {
    fn from(ground: v1::Ground) -> Self {
        Self {
            support: Support {
                normal: ground.normal.into(),
                height: ground.height,
                kind: ground.surface.into(),
            },
            // The next step finds out what an unconfirmed mover stands on.
            anchor: ground.anchor.filter(|it| it.confirmed).map(Into::into),
            wait: ground.wait,
        }
    }
}

impl From<Ground> for v1::Ground {
    fn from(ground: Ground) -> Self {
        Self {
            normal: ground.support.normal.into(),
            height: ground.support.height,
            surface: ground.support.kind.into(),
            anchor: ground.anchor.map(Into::into),
            wait: ground.wait,
        }
    }
}

impl From<v1::Anchor> for Anchor {
    fn from(anchor: v1::Anchor) -> Self {
        Self {
            body: BodyId::default(),
            pose: Pose {
                origin: anchor.origin.into(),
                rotation: Quat::from_array(anchor.rotation),
            },
            history: None,
        }
    }
}

impl From<Anchor> for v1::Anchor {
    fn from(anchor: Anchor) -> Self {
        Self {
            origin: anchor.pose.origin.into(),
            rotation: anchor.pose.rotation.into(),
            confirmed: true,
        }
    }
}

impl From<v1::Flight> for Flight {
    fn from(flight: v1::Flight) -> Self {
        Self {
            cause: flight.cause.into(),
            clock: flight.clock,
            rise: flight.rise,
            takeoff_walk: flight.takeoff_walk.into(),
            cut: flight.cut.map(Into::into),
            air_jumps_used: flight.air_jumps_used,
            locked_out: flight.locked_out,
        }
    }
}

impl From<Flight> for v1::Flight {
    fn from(flight: Flight) -> Self {
        Self {
            cause: flight.cause.into(),
            clock: flight.clock,
            rise: flight.rise,
            takeoff_walk: flight.takeoff_walk.into(),
            cut: flight.cut.map(Into::into),
            air_jumps_used: flight.air_jumps_used,
            locked_out: flight.locked_out,
        }
    }
}

impl From<v1::Cut> for Cut {
    fn from(cut: v1::Cut) -> Self {
        Self {
            takeoff_speed: cut.takeoff_speed,
            boost: cut.boost,
        }
    }
}

impl From<Cut> for v1::Cut {
    fn from(cut: Cut) -> Self {
        Self {
            takeoff_speed: cut.takeoff_speed,
            boost: cut.boost,
        }
    }
}

/// Converts both ways between a live enum and a stored one that has the same variants.
macro_rules! same_variants {
    ($name:ident: $($variant:ident $(($value:ident))? $({ $field:ident })?),*) => {
        impl From<v1::$name> for $name {
            fn from(stored: v1::$name) -> Self {
                match stored {
                    $(v1::$name::$variant $(($value))? $({ $field })? => {
                        Self::$variant $(($value))? $({ $field })?
                    })*
                }
            }
        }

        impl From<$name> for v1::$name {
            fn from(live: $name) -> Self {
                match live {
                    $($name::$variant $(($value))? $({ $field })? => {
                        Self::$variant $(($value))? $({ $field })?
                    })*
                }
            }
        }
    };
}

same_variants!(Surface: Level, Slope, StairEdge, Ledge, Wedge);
same_variants!(Cause: WalkedOff, Dropped, Jump, AirJump, Launch);
same_variants!(Press: Buffered { age }, Deferred { age }, Kept);
same_variants!(Stance: Standing, Crouched(scale), Tucked(scale));
