//! Crouching and tucking. A collider grows back only where there is room.

use glam::Vec3;

use crate::bounded::Bounded;
use crate::collision::Controller;
use crate::movement::input::Input;
use crate::movement::stance::Stance;
use crate::movement::state::State;
use crate::movement::tuning::TerrainTuning;
use crate::movement::world::World;

/// Follows the crouch button, and tucks at take-off.
pub(super) fn before_moving(
    state: &mut State,
    tuning: &TerrainTuning,
    input: &Input,
    position: Vec3,
    jumped: bool,
    controller: &mut Controller<impl World>,
) {
    let wanted = match state.stance {
        Stance::Tucked(_) => return,
        _ if input.crouch => Stance::Crouched(tuning.crouch_height_scale.as_f32()),
        Stance::Standing if jumped && tuning.air_height_scale.0 < 1.0 => {
            Stance::Tucked(tuning.air_height_scale.as_f32())
        }
        _ => Stance::Standing,
    };
    if wanted == state.stance {
        return;
    }
    let world = &mut *controller.backend;
    let growth = missing_height(state.stance, world) - missing_height(wanted, world);
    if growth <= 0.0 || controller.sweep(position, state.up * growth).hit.is_none() {
        change(state, wanted, controller.backend);
    }
}

/// Puts the legs down just before they would reach the ground, when falling by `drop`.
pub(super) fn before_falling(
    state: &mut State,
    position: Vec3,
    drop: f32,
    controller: &mut Controller<impl World>,
) {
    if !matches!(state.stance, Stance::Tucked(_)) {
        return;
    }
    let legs = missing_height(state.stance, controller.backend);
    let reach = legs + drop * 2.0;
    let below = controller.sweep(position, -state.up * reach);
    if below.hit.is_some() && below.fraction * reach >= legs {
        change(state, Stance::Standing, controller.backend);
    }
}

/// A mover that is on the ground with its legs still tucked is in effect crouching there.
/// Returns how far its origin has to rise for that.
pub(super) fn land_tucked(state: &mut State, world: &mut impl World) -> Option<f32> {
    let Stance::Tucked(scale) = state.stance else {
        return None;
    };
    let legs = missing_height(state.stance, world);
    change(state, Stance::Crouched(scale), world);
    Some(legs)
}

fn missing_height(stance: Stance, world: &mut impl World) -> f32 {
    let hull = world.hull();
    hull.standing_height - (hull.standing_height * stance.scale()).max(hull.least_height)
}

fn change(state: &mut State, stance: Stance, world: &mut impl World) {
    state.stance = stance;
    world.resize(stance);
}
