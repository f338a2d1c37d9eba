//! Ladders: zones that are climbed along their −Z.

use glam::Vec3;

use super::mantle::{Mantle, Progress};
use super::stick::PUSH;
use super::stored;
use crate::bounded::Bounded;
use crate::format::{Refusal, v2};
use crate::movement::abilities::ability::{Ability, Status};
use crate::movement::abilities::motion::Motion;
use crate::movement::abilities::zone::Zone;
use crate::movement::tuning::Speed;
use crate::movement::world::World;
use crate::time::count_down;

/// The cosine of 60°. One who walks past a ladder does not take hold of it.
const TAKE_HOLD: f32 = 0.5;
/// How far ahead a wall draws the climber in, and a floor can be stepped onto.
const REACH: f32 = 0.6;
/// The gap that it keeps from that wall, and between its feet and the ladder's top.
const GAP: f32 = 0.03;
/// It steps off onto a floor at most this far above its feet, within this far of the ladder's top.
const LAST_STEP: f32 = 0.35;
const TOP_STRETCH: f32 = 1.5;
/// A jump off the ladder: the speed away from it, and the share of a ground jump's speed.
const LEAP_SPEED: f32 = 2.5;
const LEAP_SHARE: f32 = 0.8;
/// Seconds after leaving in which it does not take hold again.
const REST_TIME: f64 = 0.3;

#[derive(Debug, Clone)]
pub struct Climb {
    pub climb_speed: Speed,
    phase: Phase,
}

#[derive(Debug, Clone, Copy)]
enum Phase {
    Free { wait: f64 },
    Climbing,
    SteppingOff(Mantle),
}

const READY: Phase = Phase::Free { wait: 0.0 };
const RESTING: Phase = Phase::Free { wait: REST_TIME };

/// A ladder, as the mover is placed on it.
struct Ladder {
    zone: Zone,
    /// Across the ground, into the rungs.
    forward: Vec3,
    /// The stick's lean along that.
    push: f32,
    /// From the feet to its top.
    left: f32,
}

impl Default for Climb {
    fn default() -> Self {
        Self {
            climb_speed: Speed(2.0),
            phase: READY,
        }
    }
}

impl Ability for Climb {
    fn run(&mut self, status: &mut Status, motion: &mut Motion, world: &mut dyn World) {
        self.phase = match self.phase {
            Phase::Free { wait } if wait > 0.0 || !status.enabled => Phase::Free {
                wait: count_down(wait, motion.delta()),
            },
            Phase::Free { .. } => Ladder::at(motion, world)
                .filter(|ladder| ladder.is_taken(motion))
                .map_or(READY, |ladder| self.climb(&ladder, motion, world)),
            _ if !status.active => RESTING,
            Phase::Climbing => match Ladder::at(motion, world) {
                Some(ladder) if motion.consume_jump() => ladder.leap(motion),
                Some(ladder) => self.climb(&ladder, motion, world),
                None => READY,
            },
            Phase::SteppingOff(mantle) => step_off(mantle, motion),
        };
        status.set_active(!matches!(self.phase, Phase::Free { .. }));
    }

    fn save(&self) -> Vec<u8> {
        stored::write(&match self.phase {
            Phase::Free { wait } => v2::Climb::Free(wait),
            Phase::Climbing => v2::Climb::Climbing,
            Phase::SteppingOff(mantle) => v2::Climb::SteppingOff(mantle.save()),
        })
    }

    fn load(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        self.phase = match stored::read(bytes)? {
            v2::Climb::Free(wait) => Phase::Free {
                wait: stored::timer(wait)?,
            },
            v2::Climb::Climbing => Phase::Climbing,
            v2::Climb::SteppingOff(mantle) => Phase::SteppingOff(Mantle::load(mantle)?),
        };
        Ok(())
    }
}

impl Climb {
    fn climb(&self, ladder: &Ladder, motion: &mut Motion, world: &mut dyn World) -> Phase {
        let (speed, forward) = (self.climb_speed.as_f32(), ladder.forward);
        if motion.grounded() && !ladder.leads_away(PUSH) {
            return READY;
        }
        if ladder.push > PUSH
            && ladder.left < TOP_STRETCH
            && let Some(ledge) = motion.find_ledge(world, forward, REACH, LAST_STEP, Vec3::ZERO)
            && let Some(mantle) = Mantle::onto(&ledge, speed, motion, world)
        {
            return step_off(mantle, motion);
        }
        if !motion.drive(ladder.velocity(speed, motion, world)) {
            return RESTING;
        }
        motion.hold(ladder.zone.id);
        motion.face(forward);
        motion.set_air_jumps_left(u8::MAX);
        Phase::Climbing
    }
}

fn step_off(mantle: Mantle, motion: &mut Motion) -> Phase {
    match mantle.advance(motion) {
        Progress::UnderWay(mantle) => Phase::SteppingOff(mantle),
        Progress::Done | Progress::Broken => RESTING,
    }
}

impl Ladder {
    /// Of ladders that are stacked, the one that leads highest.
    fn at(motion: &Motion, world: &mut dyn World) -> Option<Self> {
        let ladders = motion.zones.iter().filter(|zone| zone.climbable);
        let zone = *ladders.max_by(|a, b| a.top.total_cmp(&b.top))?;
        let forward = zone.forward.reject_from_normalized(motion.up());
        let forward = forward.try_normalize()?;
        Some(Self {
            zone,
            forward,
            push: motion.move_direction().dot(forward),
            left: zone.top - motion.feet(world).dot(motion.up()),
        })
    }

    fn is_taken(&self, motion: &Motion) -> bool {
        if motion.grounded() {
            self.leads_away(TAKE_HOLD)
        } else {
            self.push > TAKE_HOLD && self.left > 0.0 && !motion.is_holding()
        }
    }

    fn is_in_upper_half(&self) -> bool {
        self.left < (self.zone.top - self.zone.bottom) / 2.0
    }

    /// Whether the stick leads away from a floor: up from one at its foot, or down from its head.
    fn leads_away(&self, least: f32) -> bool {
        if self.is_in_upper_half() {
            self.push < -least
        } else {
            self.push > least
        }
    }

    fn velocity(&self, speed: f32, motion: &Motion, world: &mut dyn World) -> Vec3 {
        let (up, delta) = (motion.up(), motion.delta() as f32);
        let push = if self.push.abs() > PUSH {
            self.push
        } else {
            0.0
        };
        let rise = (speed * push).min((self.left - GAP).max(0.0) / delta);
        // From the top it backs over the rim until the way down is free.
        if rise < 0.0
            && self.is_in_upper_half()
            && (motion.grounded() || motion.cast(world, up * rise * delta, Vec3::ZERO) < 1.0)
        {
            return self.forward * rise;
        }
        let wall = motion.find_wall(world, self.forward, REACH);
        let inward = wall.map_or(0.0, |wall| ((wall.gap - GAP) / delta).clamp(0.0, speed));
        up * rise + self.forward * inward
    }

    fn leap(&self, motion: &mut Motion) -> Phase {
        let rise = motion.up() * motion.jump_speed() * LEAP_SHARE;
        motion.launch(rise - self.forward * LEAP_SPEED, REST_TIME);
        RESTING
    }
}
