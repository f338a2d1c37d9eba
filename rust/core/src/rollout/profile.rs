//! What a mover can do, roughly. It only guides the search: the mover itself has the last word.

use glam::{BVec3, Vec3};

use super::space::Upright;
use crate::bounded::Bounded;
use crate::geometry::Collider;
use crate::movement::abilities::BuiltIn;
use crate::movement::bridge::Mover;
use crate::movement::bridge::Setup;
use crate::movement::{AirJumpMode, Tuning};
use crate::timeline::Target;

/// The stick of a mover that sneaks without crouching.
const TIPTOE: f32 = 0.4;
/// Jumps are aimed with at most this many air jumps in mind.
const PLANNED_AIR_JUMPS: u8 = 12;
/// In metres, for a mover of which nothing is known.
pub(crate) const LONGEST_AIM: f32 = 24.0;

#[derive(Clone)]
pub struct Player {
    pub setup: Setup,
    pub collider: std::sync::Arc<Collider>,
    pub buttons: Buttons,
    pub target: Target,
    /// The global height below which it has fallen off the level.
    pub lowest_height: f32,
    pub pushes: bool,
}

/// The moves that the player may use.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Buttons {
    pub jump: bool,
    pub air_jump: bool,
    pub crouch: bool,
    pub sprint: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Profile {
    pub tuning: Tuning,
    /// The length of a tick.
    pub delta: f32,
    pub radius: f32,
    pub height: f32,
    pub may: Buttons,
    /// The abilities whose button may move it.
    pub movers: Vec<usize>,
    /// It has an ability with a script, of which nothing is known.
    pub has_scripts: bool,
    pub jumps_off_walls: bool,
    pub climbs: bool,
    pub shimmies: bool,
    /// One flight may hold more than one air jump, or more than one use of an ability.
    pub repeats_presses: bool,
    /// For each of its abilities, whether that is switched on.
    abilities: Vec<bool>,
    up: Vec3,
    /// 1 on each axis that it can move along, and 0 on a locked one.
    free_axes: Vec3,
    /// How many metres its dashes add to a flight, and how far above its feet it can catch a ledge.
    dash_range: f32,
    grab_height: f32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Gait {
    Walk,
    Sneak,
    Sprint,
}

/// The rest of a flight to some height.
#[derive(Clone, Copy)]
pub(crate) struct Arc {
    /// Until it comes down to that height, or else until its highest point.
    pub seconds: f32,
    pub is_high_enough: bool,
}

impl Profile {
    pub fn of(player: &Player, mover: &Mover, upright: Upright) -> Self {
        let (setup, hull) = (&player.setup, player.collider.hull);
        let free = Vec3::select(!setup.rules.locked_axes, Vec3::ONE, Vec3::ZERO);
        // To the millimetre, since a hull is measured with the rounding errors of where it stands.
        let [radius, height] = [hull.radius, hull.height].map(|it| (it * 1000.0).round() / 1000.0);
        let mut profile = Self {
            tuning: setup.tuning,
            delta: setup.delta.as_f32(),
            radius,
            height,
            may: player.buttons,
            movers: Vec::new(),
            has_scripts: false,
            jumps_off_walls: false,
            climbs: false,
            shimmies: false,
            repeats_presses: player.buttons.air_jump && setup.tuning.air_jump.count.get() > 1.0,
            abilities: mover.abilities.iter().map(|it| it.status.enabled).collect(),
            up: setup.rules.up,
            free_axes: match setup.rules.locked_axes == BVec3::FALSE {
                true => Vec3::ONE,
                false => upright.inward(free).abs().round(),
            },
            dash_range: 0.0,
            grab_height: 0.0,
        };
        for (index, ability) in mover
            .abilities
            .iter()
            .enumerate()
            .filter(|it| it.1.status.enabled)
        {
            let is_scripted = ability.variables.is_some();
            let is_dash = matches!(ability.rules, Some(BuiltIn::Dash(_)));
            profile.has_scripts |= is_scripted;
            profile.repeats_presses |= is_scripted;
            profile
                .movers
                .extend((is_scripted || is_dash).then_some(index));
            match &ability.rules {
                Some(BuiltIn::Dash(it)) => {
                    profile.dash_range += it.distance.as_f32() * (1.0 + it.air_dashes.as_f32());
                    profile.repeats_presses |= it.air_dashes.as_f32() > 1.0;
                }
                Some(BuiltIn::LedgeGrab(it)) => {
                    profile.shimmies = it.shimmy_speed.as_f32() > 0.0;
                    profile.grab_height =
                        (height + it.grab_height.as_f32()).max(it.vault_height.as_f32())
                }
                Some(BuiltIn::WallJump(_)) => profile.jumps_off_walls = true,
                Some(BuiltIn::Climb(_)) => profile.climbs = true,
                _ => {}
            }
        }
        profile
    }

    /// Whether it may get somewhere that `other` cannot.
    pub fn can_do_more_than(&self, other: &Self) -> bool {
        let range = |it: &Self| {
            let (rise, air_jumps) = (it.jump_speed(), it.air_jumps());
            glam::Vec2::new(
                it.longest_leap(0.0, rise, air_jumps),
                it.highest_aim(rise, air_jumps),
            )
        };
        let has_new =
            |(index, &is_on): (usize, &bool)| is_on && other.abilities.get(index) != Some(&true);
        range(self).cmpgt(range(other) * 1.001).any()
            || self.abilities.iter().enumerate().any(has_new)
            || self.up != other.up
    }

    /// Those that a flight is planned with.
    pub fn air_jumps(&self) -> u8 {
        self.usable_air_jumps(self.tuning.air_jump.count.get() as u8)
    }

    pub fn has_unplanned_air_jumps(&self) -> bool {
        self.may.air_jump && self.tuning.air_jump.count.get() > f64::from(PLANNED_AIR_JUMPS)
    }

    /// Metres in a tick, at a full stick.
    pub fn stride(&self, gait: Gait) -> f32 {
        self.top_speed(gait) * self.delta
    }

    pub fn step_height(&self) -> f32 {
        self.tuning.terrain.step_height.as_f32()
    }

    pub fn grabs_ledges(&self) -> bool {
        self.grab_height > 0.0
    }

    /// How far above its feet it can still get onto a floor.
    pub fn hand_height(&self) -> f32 {
        let tuck = 1.0 - self.tuning.terrain.air_height_scale.as_f32();
        self.grab_height
            .max(self.step_height().max(self.radius) + self.height * tuck)
    }

    /// At least one.
    pub(crate) fn ticks(&self, seconds: f32) -> u32 {
        ((seconds / self.delta).round() as u32).max(1)
    }

    pub(crate) fn fastest_gait(&self) -> Gait {
        match self.may.sprint && self.tuning.walk.sprint_speed_scale.get() > 1.0 {
            true => Gait::Sprint,
            false => Gait::Walk,
        }
    }

    /// At a full stick.
    pub(crate) fn top_speed(&self, gait: Gait) -> f32 {
        let walk = &self.tuning.walk;
        let scale = match gait {
            Gait::Sneak if self.may.crouch => walk.crouch_speed_scale.as_f32(),
            Gait::Sprint => walk.sprint_speed_scale.as_f32(),
            _ => 1.0,
        };
        (walk.speed.as_f32() * walk.speed_scale.as_f32() * scale).max(0.01)
    }

    /// The most of the stick that `gait` uses.
    pub(crate) fn pace(&self, gait: Gait) -> f32 {
        match gait == Gait::Sneak && !self.may.crouch {
            true => TIPTOE,
            false => 1.0,
        }
    }

    /// The ticks that it may take to turn round, during which standing still means nothing.
    pub(crate) fn turnaround(&self) -> u32 {
        let walk = &self.tuning.walk;
        self.ticks(walk.acceleration_time.as_f32() + walk.braking_time.as_f32())
    }

    /// The distance in which it gets to its top speed.
    pub(crate) fn run_up(&self, gait: Gait) -> f32 {
        self.top_speed(gait) * self.tuning.walk.acceleration_time.as_f32() / 2.0
    }

    /// The ticks after walking off an edge in which a press is still a jump.
    pub(crate) fn coyote_ticks(&self) -> u32 {
        match self.tuning.jump.coyote_time.as_f32() {
            0.0 => 0,
            seconds => 1 + (seconds / self.delta + 1e-3) as u32,
        }
    }

    pub(crate) fn jump_speed(&self) -> f32 {
        match self.may.jump {
            true => self.tuning.jump.speed.as_f32(),
            false => 0.0,
        }
    }

    pub(crate) fn gravity(&self) -> f32 {
        self.tuning.jump.gravity.as_f32()
    }

    /// Of those that the mover has `left`.
    pub(crate) fn usable_air_jumps(&self, left: u8) -> u8 {
        match self.may.air_jump {
            true => left.min(PLANNED_AIR_JUMPS),
            false => 0,
        }
    }

    /// For a mover that rises at `rise`, and uses as few of its `air_jumps` as it needs.
    pub(crate) fn arc_to(&self, mut height: f32, mut rise: f32, air_jumps: u8) -> Arc {
        let gravity = self.gravity();
        let pull = gravity * self.tuning.jump.fall_gravity_scale.as_f32();
        let mut seconds = 0.0;
        for _ in 0..=air_jumps {
            let (climb, sink) = (rise.max(0.0), (-rise).max(0.0));
            seconds += climb / gravity;
            height -= climb * climb / (2.0 * gravity);
            if height <= 0.0 {
                return Arc {
                    seconds: seconds + ((sink * sink - 2.0 * pull * height).sqrt() - sink) / pull,
                    is_high_enough: true,
                };
            }
            rise = self.tuning.air_jump.speed.as_f32();
        }
        Arc {
            seconds,
            is_high_enough: false,
        }
    }

    /// The highest floor that is worth aiming at, above a mover that rises at `rise`.
    pub(crate) fn highest_aim(&self, rise: f32, air_jumps: u8) -> f32 {
        let height = |speed: f32| speed.max(0.0).powi(2) / (2.0 * self.gravity());
        let by_air_jumps = f32::from(air_jumps) * height(self.best_air_jump());
        height(rise) + by_air_jumps + self.hand_height() + 0.1
    }

    /// The same for the farthest floor at `height`. A leap may start, and be aimed, a cell from the rim.
    pub(crate) fn farthest_aim(&self, height: f32, rise: f32, air_jumps: u8) -> f32 {
        match self.has_scripts {
            true => LONGEST_AIM,
            false => self.longest_leap(height, rise, air_jumps) + 1.0,
        }
    }

    /// The widest gap that it might cross to a floor at `height`, from rim to rim.
    pub fn longest_leap(&self, height: f32, rise: f32, air_jumps: u8) -> f32 {
        let air_jump = self.arc_to(0.0, self.best_air_jump(), 0).seconds;
        let seconds = self.arc_to(height - self.grab_height, rise, 0).seconds
            + f32::from(air_jumps) * air_jump
            + self.tuning.jump.coyote_time.as_f32();
        self.top_speed(self.fastest_gait()) * seconds + self.dash_range + 2.0 * self.radius
    }

    /// The upward speed after the earliest air jump, which may keep some of the first one's.
    fn best_air_jump(&self) -> f32 {
        let air = &self.tuning.air_jump;
        let kept = match air.mode {
            AirJumpMode::Set => 0.0,
            AirJumpMode::Add if air.timed => (1.0 - 2.0 * air.window_start.as_f32()).max(0.0),
            AirJumpMode::Add => 1.0,
        };
        air.speed.as_f32() + kept * self.jump_speed()
    }

    /// The nearest to the stick `wanted` that a player's controls can give.
    pub(crate) fn stick(&self, wanted: Vec3, velocity: Vec3, gait: Gait) -> Vec3 {
        let wanted = (wanted * self.free_axes).clamp_length_max(self.pace(gait));
        let (direction, share) = wanted.normalize_and_length();
        let stick = &self.tuning.stick;
        if share == 0.0 || share < stick.dead_zone.as_f32() {
            Vec3::ZERO
        } else if stick.analog_speed {
            wanted
        } else if share > 0.99 || velocity.dot(direction) < share * self.top_speed(gait) {
            // With keys, a player goes slowly by tapping.
            direction
        } else {
            Vec3::ZERO
        }
    }
}
