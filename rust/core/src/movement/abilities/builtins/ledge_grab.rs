//! Catching a ledge, moving along it and climbing onto it, and vaulting.

use glam::Vec3;

use super::corner::Corner;
use super::hands::{GAP, Hands, UNEVENNESS};
use super::layers::Layers;
use super::mantle::{Mantle, Progress};
use super::stick::PUSH;
use super::stored;
use crate::bounded::{Bounded, Seconds};
use crate::collision::SLACK;
use crate::format::{Refusal, v2};
use crate::movement::abilities::ability::{Ability, AbilityEvent, Status};
use crate::movement::abilities::motion::Motion;
use crate::movement::abilities::probes::Ledge;
use crate::movement::tuning::{Allowance, Speed};
use crate::movement::world::World;
use crate::time::count_down;

/// The height of the chest, as a share of the collider's.
const CHEST: f32 = 0.65;
/// A mover that rises no faster than this, as one afloat does, is not rising.
const STILL: f32 = 0.05;
/// The speed at which it settles into the hang, in metres a second.
const SETTLING_SPEED: f32 = 3.0;
/// The cosine of 60°. One who jumps while running along an obstacle does not vault it.
const HEAD_ON: f32 = 0.5;
/// After letting go it falls for this many seconds before it can catch a ledge again.
const REGRAB_TIME: f64 = 0.4;

#[derive(Debug, Clone)]
pub struct LedgeGrab {
    pub reach: Allowance,
    pub grab_height: Allowance,
    pub climb_time: Seconds,
    pub shimmy_speed: Speed,
    pub auto_climb: bool,
    pub turns_corners: bool,
    pub vault_height: Allowance,
    pub ledge_mask: Layers,
    phase: Phase,
}

#[derive(Debug, Clone, Copy)]
enum Phase {
    Free {
        wait: f64,
    },
    /// With the feet `depth` below the rim of a wall with this normal.
    Hanging {
        normal: Vec3,
        depth: f32,
    },
    Rounding {
        corner: Corner,
        depth: f32,
    },
    Climbing(Mantle),
}

const READY: Phase = Phase::Free { wait: 0.0 };
const DROPPED: Phase = Phase::Free { wait: REGRAB_TIME };

impl Default for LedgeGrab {
    fn default() -> Self {
        Self {
            reach: Allowance(0.4),
            grab_height: Allowance(0.3),
            climb_time: Seconds(0.4),
            shimmy_speed: Speed(1.5),
            auto_climb: false,
            turns_corners: false,
            vault_height: Allowance(0.0),
            ledge_mask: Layers(1.0),
            phase: READY,
        }
    }
}

impl Ability for LedgeGrab {
    fn run(&mut self, status: &mut Status, motion: &mut Motion, world: &mut dyn World) {
        self.phase = match self.phase {
            Phase::Free { wait } if wait > 0.0 || !status.enabled => Phase::Free {
                wait: count_down(wait, motion.delta()),
            },
            Phase::Free { .. } if motion.grounded() => self.vault(motion, world).unwrap_or(READY),
            Phase::Free { .. } => self.catch(motion, world).unwrap_or(READY),
            _ if !status.active => DROPPED,
            Phase::Hanging { normal, depth } => {
                self.hang(normal, depth, motion, world).unwrap_or(DROPPED)
            }
            Phase::Rounding { corner, depth } => {
                self.round(corner, depth, motion, world).unwrap_or(DROPPED)
            }
            Phase::Climbing(mantle) => match mantle.advance(motion) {
                Progress::UnderWay(mantle) => Phase::Climbing(mantle),
                Progress::Broken => DROPPED,
                Progress::Done if mantle.falls_short(motion, world) => READY,
                Progress::Done => {
                    status.events.push(AbilityEvent::Climbed);
                    READY
                }
            },
        };
        status.set_active(!matches!(self.phase, Phase::Free { .. }));
    }

    fn save(&self) -> Vec<u8> {
        stored::write(&match self.phase {
            Phase::Free { wait } => v2::LedgeGrab::Free(wait),
            Phase::Hanging { normal, depth } => v2::LedgeGrab::Hanging(normal.into(), depth),
            Phase::Rounding { corner, depth } => v2::LedgeGrab::Rounding(corner.save(), depth),
            Phase::Climbing(mantle) => v2::LedgeGrab::Climbing(mantle.save()),
        })
    }

    fn load(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        self.phase = match stored::read(bytes)? {
            v2::LedgeGrab::Free(wait) => Phase::Free {
                wait: stored::timer(wait)?,
            },
            v2::LedgeGrab::Hanging(normal, depth) => Phase::Hanging {
                normal: stored::direction(normal)?,
                depth: stored::measure(depth)?,
            },
            v2::LedgeGrab::Rounding(corner, depth) => Phase::Rounding {
                corner: Corner::load(corner)?,
                depth: stored::measure(depth)?,
            },
            v2::LedgeGrab::Climbing(mantle) => Phase::Climbing(Mantle::load(mantle)?),
        };
        Ok(())
    }
}

impl LedgeGrab {
    /// Of the wall that it hangs on, or is going round a corner to.
    pub(crate) fn wall_normal(&self) -> Option<Vec3> {
        match self.phase {
            Phase::Hanging { normal, .. } => Some(normal),
            Phase::Rounding { corner, .. } => Some(corner.normal),
            Phase::Free { .. } | Phase::Climbing(_) => None,
        }
    }

    fn catch(&self, motion: &mut Motion, world: &mut dyn World) -> Option<Phase> {
        let (up, stick) = (motion.up(), motion.move_direction());
        let rise = motion.velocity().dot(up);
        let is_busy = motion.is_holding() || motion.crouch_held();
        if is_busy || rise > STILL || stick.length() < PUSH {
            return None;
        }
        let tall = motion.hull(world).height;
        let highest = tall + self.grab_height.as_f32();
        let hands = self.hands(highest);
        let ledge = hands.find(stick, Vec3::ZERO, motion, world).or_else(|| {
            let is_at_wall = motion.wall_normal() != Vec3::ZERO;
            is_at_wall.then(|| hands.find_across_gap(stick, motion, world))?
        })?;
        let height = (ledge.edge.point - motion.feet(world)).dot(up);
        // A fast fall would be past the ledge by the next step, so it reaches lower.
        let lowest = (tall * CHEST).min(highest + 1.1 * rise * motion.delta() as f32);
        if height < lowest {
            return None;
        }
        let sink = (tall - height).max(0.0) + GAP;
        let room = sink * motion.cast(world, -up * sink, Vec3::ZERO) - GAP;
        let depth = (height + room).clamp(0.0, tall);
        self.settle(&ledge, depth, Vec3::ZERO, motion, world)
    }

    fn hang(
        &self,
        normal: Vec3,
        depth: f32,
        motion: &mut Motion,
        world: &mut dyn World,
    ) -> Option<Phase> {
        let drops = motion.move_direction().dot(normal) > PUSH && motion.consume_jump();
        if drops || motion.crouch_held() || motion.grounded() {
            return None;
        }
        let hands = self.hands(motion.hull(world).height + self.grab_height.as_f32() + UNEVENNESS);
        let (ledge, aside) = match hands.find(-normal, Vec3::ZERO, motion, world) {
            Some(ledge) => (ledge, Vec3::ZERO),
            None => hands.find_aside(normal, motion, world)?,
        };
        if motion.consume_jump() || self.auto_climb {
            let onto =
                |motion: &Motion, world: &mut dyn World| Mantle::onto(&ledge, 0.0, motion, world);
            if let Some(mantle) = onto(motion, world).or_else(|| motion.crouch_for(world, onto)) {
                return self.climb(mantle, &ledge, motion);
            }
        }

        let side = motion.up().cross(ledge.edge.normal);
        let lean = motion.move_direction().dot(side);
        let (way, shimmy) = (
            side * lean.signum(),
            side * lean * self.shimmy_speed.as_f32(),
        );
        let (stride, spread) = (shimmy * motion.delta() as f32, Hands::spread(motion, world));
        let leans = lean.abs() > PUSH && shimmy != Vec3::ZERO;
        let may_turn = leans && self.turns_corners && aside == Vec3::ZERO;
        if may_turn && let Some(next) = Corner::inner(&ledge, stride, hands, motion, world) {
            return self.settle(&next, depth, Vec3::ZERO, motion, world);
        }
        // The second place is beyond a gap.
        let mut places = [spread, 2.0 * spread].into_iter().filter(|_| leans);
        let next = places
            .find_map(|it| hands.find_next(&ledge, -normal, way * it + stride, motion, world));
        if may_turn
            && next.is_none_or(|next| Corner::is_between(&ledge, &next))
            && let Some(corner) = Corner::outer(&ledge, way, hands, motion, world)
        {
            return self.round(corner, depth, motion, world);
        }
        let shimmy = next.map_or(aside * SETTLING_SPEED, |_| shimmy);
        self.settle(&ledge, depth, shimmy, motion, world)
    }

    fn round(
        &self,
        corner: Corner,
        depth: f32,
        motion: &mut Motion,
        world: &mut dyn World,
    ) -> Option<Phase> {
        if motion.crouch_held() || motion.grounded() {
            return None;
        }
        match corner.advance(self.shimmy_speed.as_f32(), motion, world) {
            Progress::UnderWay(corner) => Some(Phase::Rounding { corner, depth }),
            Progress::Done => self.hang(corner.normal, depth, motion, world),
            Progress::Broken => None,
        }
    }

    fn vault(&self, motion: &mut Motion, world: &mut dyn World) -> Option<Phase> {
        let (direction, push) = motion.move_direction().normalize_and_length();
        let (reach, highest) = (self.reach.as_f32(), self.vault_height.as_f32());
        let jumps = motion.jump_pressed() || motion.jump_buffered();
        if highest == 0.0 || !jumps || push < PUSH || motion.is_driven() {
            return None;
        }
        let ledge = (motion.find_obstacle(world, direction, reach, highest + SLACK))
            .or_else(|| motion.find_ledge(world, direction, reach, highest + SLACK, Vec3::ZERO))?;
        let height = (ledge.edge.point - motion.feet(world)).dot(motion.up());
        let is_obstacle = height > motion.step_height() + SLACK
            && -direction.dot(ledge.edge.normal) > HEAD_ON
            && self.ledge_mask.admit(&ledge.edge, world);
        if !is_obstacle {
            return None;
        }
        let past = |motion: &Motion, world: &mut dyn World| {
            Mantle::over(&ledge, motion, world).or_else(|| Mantle::onto(&ledge, 0.0, motion, world))
        };
        let mantle = past(motion, world).or_else(|| motion.crouch_for(world, past))?;
        motion.consume_jump();
        self.climb(mantle, &ledge, motion)
    }

    fn climb(&self, mut mantle: Mantle, ledge: &Ledge, motion: &mut Motion) -> Option<Phase> {
        mantle.speed = mantle.length() / self.climb_time.as_f32().max(1e-3);
        motion.hold(ledge.edge.body);
        match mantle.advance(motion) {
            Progress::UnderWay(mantle) => Some(Phase::Climbing(mantle)),
            _ => None,
        }
    }

    /// Draws the mover to its place under the rim.
    fn settle(
        &self,
        ledge: &Ledge,
        depth: f32,
        shimmy: Vec3,
        motion: &mut Motion,
        world: &mut dyn World,
    ) -> Option<Phase> {
        let (up, normal) = (motion.up(), ledge.edge.normal);
        let to_rim = ledge.edge.point - motion.feet(world);
        let outward = to_rim.dot(normal) + motion.hull(world).radius + GAP;
        let way = normal * outward + up * (to_rim.dot(up) - depth);
        let pull = (way / motion.delta() as f32).clamp_length_max(SETTLING_SPEED);
        motion.drive(pull + shimmy).then(|| {
            motion.set_velocity(shimmy);
            motion.hold(ledge.edge.body);
            motion.face(-normal);
            Phase::Hanging { normal, depth }
        })
    }

    fn hands(&self, height: f32) -> Hands {
        Hands {
            reach: self.reach.as_f32(),
            height,
            mask: self.ledge_mask,
        }
    }
}
