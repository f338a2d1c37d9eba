//! Moving in a straight line until the skin touches something.

use glam::Vec3;

use super::backend::{Backend, Cast, Contact};
use super::controller::Controller;
use super::tolerances::{FACING, LEAST_MOTION};

/// A hop is at most this share of the way from the collider's centre to its side. So one that has
/// gone wrong ends in the obstacle, where that is seen, and never beyond it.
const HOP: f32 = 0.75;
/// A longer sweep has longer hops.
const MAX_HOPS: f32 = 256.0;
const MAX_HALVINGS: usize = 12;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Sweep {
    pub end: Vec3,
    /// The share of the motion that was made.
    pub fraction: f32,
    pub hit: Option<Contact>,
}

impl<B: Backend> Controller<'_, B> {
    /// Surfaces that it is in from the start block it only if it would go deeper into them.
    pub fn sweep(&mut self, from: Vec3, motion: Vec3) -> Sweep {
        let motion = self.rules.unlocked(motion);
        let reach = self.past_the_skin(motion);
        let hops = self.hops_in(reach);
        let hop = reach / hops;
        let hit = (0..hops as u32).find_map(|made| {
            let offset = hop * made as f32;
            let hit = match self.backend.cast(from + offset, hop) {
                Cast::Clear => return None,
                Cast::Blocked(hit) => hit,
                Cast::Unsure => self.cast_by_overlaps(from + offset, hop)?,
            };
            Some(seen_from_before(hit, offset))
        });
        self.stop_at(hit, from, motion)
    }

    /// A sweep that is likely to end within the `likely` share of `motion`, since a cast pays for
    /// every shape on its way. `None` if it starts inside something, or a cast is unsure.
    pub(super) fn try_sweep(&mut self, from: Vec3, motion: Vec3, likely: f32) -> Option<Sweep> {
        let motion = self.rules.unlocked(motion);
        let (first, reach) = (motion * likely.min(1.0), self.past_the_skin(motion));
        for (offset, part) in [(Vec3::ZERO, first), (first, reach - first)] {
            match self.backend.cast(from + offset, part) {
                Cast::Blocked(hit) => {
                    return Some(self.stop_at(Some(seen_from_before(hit, offset)), from, motion));
                }
                Cast::Clear => {}
                Cast::Unsure => break,
            }
        }
        None
    }

    /// A little farther than `motion`, to find a surface that would end up within the skin.
    fn past_the_skin(&self, motion: Vec3) -> Vec3 {
        motion + motion.normalize_or_zero() * 2.0 * self.rules.skin
    }

    fn hops_in(&mut self, motion: Vec3) -> f32 {
        let hull = self.backend.hull();
        if motion.length() < LEAST_MOTION {
            return 0.0;
        } else if hull.radius == 0.0 {
            return 1.0;
        }
        let sideways = self.rules.across(motion).length() / hull.radius;
        let upwards = self.height(motion) / (hull.height - hull.legs) * 2.0;
        (sideways.hypot(upwards) / HOP).ceil().clamp(1.0, MAX_HOPS)
    }

    fn stop_at(&self, hit: Option<Contact>, from: Vec3, motion: Vec3) -> Sweep {
        let skin = self.rules.skin;
        // The allowance lets a jump that ends exactly on a tick land on that tick.
        let hit = hit.filter(|hit| hit.gap + hit.normal.dot(motion) < skin * 1.25 + 1e-5);
        let fraction = hit.map_or(1.0, |hit| {
            let approach = (-hit.normal.dot(motion)).max(f32::MIN_POSITIVE);
            ((hit.gap - skin) / approach).clamp(0.0, 1.0)
        });
        Sweep {
            end: from + motion * fraction,
            fraction,
            hit,
        }
    }

    /// What a cast would have said of one hop, found by overlaps alone.
    fn cast_by_overlaps(&mut self, from: Vec3, hop: Vec3) -> Option<Contact> {
        let at_start = self.backend.overlap(from);
        let sunk = at_start
            .iter()
            .map(|contact| contact.gap)
            .fold(0.0, f32::min);
        self.may_overlap |= sunk < 0.0;
        let deeper = at_start
            .into_iter()
            .find(|it| it.gap < 0.0 && faces(it, hop));
        deeper.or_else(|| self.first_overlap(from, hop, sunk, true))
    }

    /// Halves the hop until it finds where the collider, which starts `sunk` in something, goes
    /// into a surface ahead or farther into one beside it.
    fn first_overlap(
        &mut self,
        from: Vec3,
        hop: Vec3,
        sunk: f32,
        may_retry: bool,
    ) -> Option<Contact> {
        let (skin, (direction, length)) = (self.rules.skin, hop.normalize_and_length());
        let allowed = if sunk > -1.25 * skin {
            // Anything more would let it creep into a narrow wedge, a little on each tick.
            sunk.min(-skin / 2.0)
        } else {
            // Between two walls, the whole of the pinch can be on one side.
            2.0 * sunk - skin
        };
        let blocks = |hit: &Contact| hit.gap < if faces(hit, hop) { 0.0 } else { allowed };
        let (mut free, mut blocked) = (0.0, 1.0);
        let mut hit = self.backend.overlap(from + hop).into_iter().find(blocks)?;
        for _ in 0..MAX_HALVINGS {
            if (blocked - free) * length < skin {
                break;
            }
            let middle = f32::midpoint(free, blocked);
            match self
                .backend
                .overlap(from + hop * middle)
                .into_iter()
                .find(blocks)
            {
                Some(nearer) => (hit, blocked) = (nearer, middle),
                None => free = middle,
            }
        }
        if hit.normal.dot(direction) > -FACING / 10.0 {
            // So deep so suddenly, it was there all along, and an overlap has missed it.
            if may_retry && hit.gap < allowed - 2.0 * skin {
                self.may_overlap = true;
                return self.first_overlap(from, hop, hit.gap, false);
            }
            // No sliding along this surface would help, so it stops the motion head on.
            (hit.normal, hit.gap) = (-direction, (free - blocked) * length);
        }
        Some(seen_from_before(hit, hop * blocked))
    }
}

fn faces(contact: &Contact, motion: Vec3) -> bool {
    contact.normal.dot(motion) < -FACING * motion.length()
}

/// The same contact, with its gap as it was before the collider moved by `offset`.
fn seen_from_before(contact: Contact, offset: Vec3) -> Contact {
    let gap = contact.gap - contact.normal.dot(offset);
    Contact { gap, ..contact }
}
