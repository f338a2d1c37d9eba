//! Coming up to a link: waiting for others, and setting out only in a way that is known to work.

use glam::Vec3;

use super::crowd::Claim;
use super::steering::Steering;
use crate::bounded::Bounded;
use crate::navigation::agent::Strength;
use crate::navigation::links::{Link, rehearse};
use crate::navigation::search::Cause;
use crate::rollout::across;

/// It waits for its turn this many metres from the start, which leaves room for one who comes the other way.
const QUEUE: f32 = 2.0;
/// Seconds for which it waits for somebody to leave the far end.
const PATIENCE: f32 = 2.0;
/// In metres from the start: where it first sees whether it can go on at a run, where it sees again,
/// and where it has come to stand.
const CHANCES: [f32; 3] = [1.0, 0.2, 0.04];
/// A character is standing below this many metres a second.
const STANDING: f32 = 0.3;
/// It has come as near to the start as it will after this many seconds without progress.
const SETTLING_TIME: f32 = 0.4;
/// A rehearsal takes about as long as this many nodes of a search.
const EFFORT: u32 = 400;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Turn {
    pub is_mine: bool,
    /// In seconds, for somebody at the far end.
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

    pub fn consider(
        &mut self,
        link: &Link,
        goal: Vec3,
        stalled: f32,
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
            if feet.distance(link.from) > QUEUE {
                return Verdict::Approach;
            } else if !steering.crowd.is_free(claim) {
                return Verdict::Wait;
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
                    || distance < CHANCES[0] && stalled > SETTLING_TIME
            }
            false => {
                distance < CHANCES[usize::from(self.chances_gone)] + speed * steering.delta.as_f32()
                    || distance < CHANCES[0] && stalled > SETTLING_TIME
            }
        };
        if !is_due {
            return Verdict::Approach;
        }
        let is_last = self.is_settling();
        self.chances_gone += u8::from(!is_last);
        if self.chances_gone == 1 && !steering.crowd.has_time() {
            return Verdict::Approach;
        }
        steering.crowd.spend(EFFORT);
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
