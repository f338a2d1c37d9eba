//! Staying at a spot until the level has changed.

use glam::Vec3;

use super::steering::{self, Memory, Steer};
use crate::movement::bridge::Command;
use crate::rollout::{Fault, Gait, Level, Reading, Rollout, Runner, Spot, Support, across};

/// It walks back to its spot from more than this many metres away.
const SLACK: f32 = 0.15;
/// After this many seconds without moving, its abilities are taken to have come to rest too.
const REST_TIME: f32 = 0.6;
/// The guards look at a runner that is at rest once in this many ticks.
const LINGER_TICKS: u32 = 6;

#[derive(Debug, Clone)]
pub(crate) struct Wait {
    pub at: Spot,
    pub gait: Gait,
    /// The tick of its last step.
    pub until: u32,
}

impl Steer for Wait {
    fn command(&self, level: &Level, now: &Reading, _memory: &mut Memory) -> Command {
        let offset = across(steering::offset(level, now, self.at));
        let wanted = match now.is_on(Support::Ground) && offset.length() > SLACK {
            true => steering::to_stop_at(&level.profile, offset, self.gait),
            false => Vec3::ZERO,
        };
        steering::push(&level.profile, now, wanted, self.gait)
    }

    fn is_over(&self, _level: &Level, now: &Reading, _memory: &mut Memory) -> bool {
        now.tick >= self.until
    }
}

impl Wait {
    /// Whether `runner` could stay where it is for as long as the rules ask at a mark.
    pub fn has_grace(rollout: &mut Rollout, runner: &Runner) -> bool {
        let (at, until) = (
            runner.reading.spot,
            runner.tick() + rollout.level.rules.grace,
        );
        let stays = |gait| {
            Self { at, gait, until }
                .make(rollout, &mut runner.clone())
                .is_ok()
        };
        until == runner.tick() || [Gait::Walk, Gait::Sneak].into_iter().any(stays)
    }

    /// It takes no steps while the runner is at rest and nothing near it changes.
    pub fn make(&self, rollout: &mut Rollout, runner: &mut Runner) -> Result<(), Fault> {
        let (level, geometry) = (rollout.level, rollout.level.geometry());
        if runner.tick() < self.until && is_perched(level, &runner.reading) {
            return Err(Fault::Lost);
        }
        while runner.tick() < self.until {
            let (now, reach) = (runner.tick(), rollout.reach_of(runner));
            let next = (now - now % LINGER_TICKS + LINGER_TICKS).min(self.until);
            let is_near = |index, tick| {
                geometry
                    .body(index, tick)
                    .is_some_and(|it| it.bounds().meets(reach))
            };
            let stirs = |index| {
                let track = geometry.track(index);
                let later = next + level.rules.late_ticks;
                track.at(now) != track.at(later) && (is_near(index, now) || is_near(index, later))
            };
            if runner.still_ticks >= level.ticks(REST_TIME)
                && !geometry.changing_in(reach).any(stirs)
            {
                rollout.linger(runner, next - now)?;
            } else {
                rollout.step(
                    runner,
                    self.command(level, &runner.reading, &mut Memory::default()),
                )?;
            }
        }
        Ok(())
    }
}

/// Whether it stands on the very rim of a body that moves. The real mover may slip off that.
fn is_perched(level: &Level, now: &Reading) -> bool {
    let (above, below) = (
        now.feet + Vec3::Y * level.profile.radius,
        now.feet - Vec3::Y * level.profile.radius,
    );
    let misses = |carrier| {
        level
            .ray_among(now.tick, above, below, |it, _| it == carrier)
            .is_none()
    };
    now.is_on(Support::Ground) && now.spot.carrier.is_some_and(misses)
}
