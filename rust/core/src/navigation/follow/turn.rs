//! Coming up to a link: waiting for others, and setting out only in a way that is known to work.

use glam::Vec3;

use super::crowd::Claim;
use super::steering::Steering;
use super::walker::Walker;
use crate::bounded::Bounded;
use crate::navigation::agent::Strength;
use crate::navigation::links::{Crossing, Kind, Link, Stage, rehearse};
use crate::navigation::search::Cause;
use crate::rollout::across;

/// It waits for its turn this many metres from the start, which leaves room for one who comes the other way.
const QUEUE: f32 = 2.0;
/// Seconds for which it waits for somebody to leave the far end.
const PATIENCE: f32 = 2.0;
/// And for its turn, which a navigator that has been switched off would never give up.
const LONGEST_WAIT: f32 = 60.0;
/// In metres from the start: where it first sees whether it can go on at a run, where it sees again,
/// and where it has come to stand.
const CHANCES: [f32; 3] = [1.0, 0.2, 0.04];
/// A character is standing below this many metres a second.
const STANDING: f32 = 0.3;
/// It has come as near to the start as it will after this many seconds without progress.
const SETTLING_TIME: f32 = 0.4;
/// A climber looks this many metres ahead for others.
const REACH: f32 = 0.9;
/// A rehearsal takes about as long as this many nodes of a search.
pub(super) const REHEARSAL_EFFORT: u32 = 400;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Turn {
    pub is_mine: bool,
    /// In seconds: for its turn, and for somebody in the way.
    pub queued: f32,
    pub waited: f32,
    /// How many of the [`CHANCES`] have gone by.
    pub chances_gone: u8,
}

pub(super) enum Verdict {
    Approach,
    Wait,
    Go(Link),
    Refuse(Cause),
}

impl Turn {
    /// Whether it has to stop at the start, as the link was proved.
    pub fn is_settling(&self) -> bool {
        usize::from(self.chances_gone) + 1 >= CHANCES.len()
    }

    /// Whether a climber hangs on for now, since somebody is just above, below, or where it would get off.
    pub fn waits_to_climb(&mut self, crossing: &Crossing, steering: &Steering) -> bool {
        let (feet, link) = (steering.feet(), &crossing.link);
        let (left, heading) = (
            link.to.y - feet.y,
            across(link.to - link.from).normalize_or_zero(),
        );
        let next = match left {
            _ if crossing.stage != Stage::Climbing => return false,
            ..0.0 => feet - Vec3::Y * REACH,
            ..REACH => (feet + heading * REACH).with_y(link.to.y),
            _ => feet + Vec3::Y * REACH / 2.0,
        };
        let waits = steering.is_occupied(next);
        self.waited += if waits { steering.delta.as_f32() } else { 0.0 };
        waits && self.waited < 4.0 * PATIENCE
    }

    pub fn consider(
        &mut self,
        link: &Link,
        goal: Vec3,
        walker: &Walker,
        steering: &mut Steering,
    ) -> Verdict {
        let (feet, speed) = (steering.feet(), across(steering.velocity()).length());
        if !self.is_mine {
            let claim = Claim {
                from: link.from,
                to: link.to,
                feet,
            };
            let mut occupants = steering.crowd.occupants(steering.me(link.to, Vec3::ZERO));
            // The queue may be longer than that.
            let (distance, is_held_up) = (feet.distance(link.from), walker.side != 0);
            let is_queuing = distance < if is_held_up { 2.0 * QUEUE } else { QUEUE };
            if is_queuing && self.queued < LONGEST_WAIT && !steering.crowd.is_free(claim) {
                self.queued += steering.delta.as_f32();
                return Verdict::Wait;
            } else if distance > QUEUE {
                return Verdict::Approach;
            } else if occupants
                .any(|it| it.velocity.length() < STANDING && it.feet.distance(goal) > it.radius)
            {
                self.waited += steering.delta.as_f32();
                return if self.waited > PATIENCE {
                    Verdict::Refuse(Cause::Occupied)
                } else {
                    Verdict::Wait
                };
            }
            drop(occupants);
            steering.crowd.claim(claim);
            self.is_mine = true;
        }

        let distance = across(link.from - feet).length();
        let is_due = match self.is_settling() {
            true => {
                distance < CHANCES[2] && speed < STANDING
                    || distance < CHANCES[0] && walker.stalled > SETTLING_TIME
            }
            false => {
                distance < CHANCES[usize::from(self.chances_gone)] + speed * steering.delta.as_f32()
                    || distance < CHANCES[0] && walker.stalled > SETTLING_TIME
            }
        };
        if !is_due {
            return Verdict::Approach;
        }
        let is_last = self.is_settling();
        self.chances_gone += u8::from(!is_last);
        // From the side, it would take hold of a ladder by the rail.
        if self.chances_gone == 1
            && (link.leap.presses.is_empty() && link.kind != Kind::Drop
                || !steering.crowd.has_time())
        {
            return Verdict::Approach;
        }
        steering.crowd.spend(REHEARSAL_EFFORT);
        let link = link.retimed(steering.agent.profile.delta / steering.delta.as_f32());
        let mover = steering.host.copy();
        let holds = |strength| rehearse(&steering.level(strength), steering.agent, &mover, &link);
        match holds(Strength::Full) && (is_last || holds(Strength::Weaker)) {
            true => Verdict::Go(link),
            false if is_last => Verdict::Refuse(Cause::Missed),
            false => Verdict::Approach,
        }
    }
}
