//! A mover, as far as its ways depend on it. Movers that are tuned alike share their links.

use std::sync::Arc;

use glam::{Mat3, Vec3};

use super::terrain::Terrain;
use crate::bounded::{Bounded, Delta, Factor};
use crate::geometry::{Collider, Form};
use crate::movement::Speed;
use crate::movement::abilities::{Ability, BuiltIn, Status};
use crate::movement::bridge::{Mover, Setup, State};
use crate::rollout::{Buttons, Level, Player, Profile, Upright, across};
use crate::timeline::Target;
use crate::track::digest;

/// A link has to hold for a mover with these shares of the speed and of the jump, since the copy of a
/// level is only near the engine. Less would give up links that the mover can make.
const WEAKER_WALK: f64 = 0.97;
const WEAKER_JUMP: f64 = 0.99;
/// `speed_scale` is rounded down to this, or each tick of a tween would need links of its own.
const SCALE_STEP: f64 = 0.05;

#[derive(Clone)]
pub struct Agent {
    pub(super) profile: Profile,
    /// For each ability, whether it is to do without it.
    pub(super) shuns: Vec<bool>,
    /// How far its feet are below the surface when it floats, if it swims.
    pub(super) float_depth: Option<f32>,
    pub(super) upright: Upright,
    player: Player,
    at_rest: Mover,
    digest: u64,
}

/// Whether a rollout is of the mover itself, or of the weaker one that gives a link its margin.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strength {
    Full,
    Weaker,
}

impl Agent {
    pub fn new(
        (mut setup, mut collider): (Setup, Collider),
        mover: Mover,
        buttons: Buttons,
        shuns: Vec<bool>,
    ) -> Self {
        let scale = &mut setup.tuning.walk.speed_scale;
        *scale = Self::rounded_scale(*scale);
        // A turn leaves rounding errors in them.
        let hull = &mut collider.hull;
        for measure in [
            &mut hull.feet,
            &mut hull.height,
            &mut hull.radius,
            &mut hull.legs,
        ] {
            *measure = (*measure * 1e4).round() / 1e4 + 0.0;
        }
        let (at_rest, upright) = (at_rest(mover), Upright::of(setup.rules.up));
        let mut usable = at_rest.clone();
        for (ability, &is_shunned) in usable.abilities.iter_mut().zip(&shuns) {
            ability.status.enabled &= !is_shunned;
        }
        let enabled = || usable.abilities.iter().filter(|it| it.status.enabled);
        let float_depth = enabled().find_map(|it| match &it.rules {
            Some(BuiltIn::Swim(swim)) => Some(swim.float_depth.as_f32()),
            _ => None,
        });
        let abilities = at_rest.abilities.iter().zip(&shuns).enumerate();
        let abilities: Vec<_> = abilities
            .filter(|(_, (it, _))| it.rules.is_some() && it.status.enabled)
            .map(|(index, (it, is_shunned))| (index, &it.rules, is_shunned))
            .collect();
        let forms: Vec<&Form> = collider.parts.iter().map(|it| &it.form).collect();
        let traits = format!("{:?}", (setup, buttons, collider.hull, forms, abilities));
        let player = player(setup, collider, buttons);
        Self {
            profile: Profile::of(&player, &usable, upright),
            digest: digest(traits),
            float_depth,
            upright,
            shuns,
            player,
            at_rest,
        }
    }

    /// The `speed_scale` that a mover's links are found for.
    pub fn rounded_scale(scale: Factor) -> Factor {
        Factor((scale.get() / SCALE_STEP + 1e-3).floor() * SCALE_STEP)
    }

    /// The same for movers that are tuned alike.
    pub fn digest(&self) -> u64 {
        self.digest
    }

    pub(super) fn setup(&self) -> &Setup {
        &self.player.setup
    }

    pub(super) fn air_jumps(&self) -> u8 {
        self.profile
            .usable_air_jumps(self.profile.tuning.air_jump.count.get() as u8)
    }

    /// From `place` to the nearest point between its `feet` and its position.
    pub(super) fn distance(&self, feet: Vec3, place: Vec3) -> f32 {
        place.distance(feet.with_y(place.y.clamp(feet.y, feet.y + self.feet().max(0.0))))
    }

    /// Both are global.
    pub fn distance_from(&self, position: Vec3, place: Vec3) -> f32 {
        self.distance(self.feet_at(position), self.upright.inward(place))
    }

    /// Global, as its `position` is.
    pub fn global_feet(&self, position: Vec3) -> Vec3 {
        position - self.setup().rules.up * self.feet()
    }

    pub(super) fn feet_at(&self, position: Vec3) -> Vec3 {
        self.upright.inward(position) - Vec3::Y * self.feet()
    }

    /// From its position down to its lowest point.
    pub(super) fn feet(&self) -> f32 {
        self.player.collider.hull.feet
    }

    /// `terrain`, for rollouts in steps of `delta`.
    pub(super) fn level(&self, terrain: &Terrain, strength: Strength, delta: Delta) -> Level {
        let (mut player, mut profile) = (self.player.clone(), self.profile.clone());
        let tuning = &mut player.setup.tuning;
        if strength == Strength::Weaker {
            tuning.walk.speed = Speed(tuning.walk.speed.get() * WEAKER_WALK);
            tuning.jump.speed = Speed(tuning.jump.speed.get() * WEAKER_JUMP);
        }
        (profile.tuning, profile.delta, player.setup.delta) = (*tuning, delta.as_f32(), delta);
        Level::still(terrain.geometry.clone(), player, profile)
    }

    /// The mover at rest, with its feet at `feet`. It faces `way`, if it turns at all.
    pub(super) fn placed(&self, feet: Vec3, way: Vec3) -> Mover {
        let (setup, mut mover) = (self.setup(), self.at_rest.clone());
        let upright = self.upright;
        mover.position = upright.outward(feet + Vec3::Y * self.feet());
        if setup.turns && setup.tuning.turn.to_movement && mover.model.is_none() {
            let ahead = across(upright.inward(-mover.basis.z_axis));
            let angle = way.x.atan2(way.z) - ahead.x.atan2(ahead.z);
            mover.basis = Mat3::from_axis_angle(setup.rules.up, angle) * mover.basis;
        }
        mover.state.set_up(setup.rules.up);
        mover
    }
}

/// With none of what it is doing now. Scripts do not run on the copy.
fn at_rest(mut mover: Mover) -> Mover {
    mover.state = State::default();
    for ability in &mut mover.abilities {
        let enabled = ability.status.enabled;
        (ability.status, ability.variables) = (
            Status {
                enabled,
                ..Status::default()
            },
            None,
        );
        let afresh = match &mut ability.rules {
            Some(BuiltIn::Climb(it)) => it.load(&[]),
            Some(BuiltIn::Dash(it)) => it.load(&[]),
            Some(BuiltIn::LedgeGrab(it)) => it.load(&[]),
            Some(BuiltIn::WallJump(it)) => it.load(&[]),
            Some(BuiltIn::AirControl(_) | BuiltIn::Swim(_)) | None => Ok(()),
        };
        debug_assert!(afresh.is_ok());
    }
    mover
}

/// No guard looks at it.
fn player(setup: Setup, collider: Collider, buttons: Buttons) -> Player {
    Player {
        setup,
        collider: Arc::new(collider),
        buttons,
        target: Target::silent(),
        lowest_height: f32::MIN,
        pushes: false,
    }
}
