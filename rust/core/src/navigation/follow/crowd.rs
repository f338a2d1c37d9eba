//! The characters of a level in one tick, and what its navigators share: turns at links, and time to plan.

use glam::Vec3;

use crate::rollout::{Upright, across};
use crate::stealth::Grid;

/// A navigator minds the characters within this many metres.
pub(crate) const CROWD_RANGE: f32 = 3.5;
/// The nodes that all searches of one tick may look at, after which the rest wait for the next. More
/// makes a dearer tick when a crowd sets out, and less makes it slower to start.
const EFFORT_IN_A_TICK: u32 = 3000;
/// Two links share an end if theirs are within this many metres.
const SAME_END: f32 = 1.5;
/// One who is this many metres past the start of a link leaves room for the next.
const HEADWAY: f32 = 2.4;
/// One whose head is less than this many metres above the feet of another is under them.
const SHOULDER: f32 = 0.4;

#[derive(Debug, Clone, Copy)]
pub struct Character {
    pub id: i64,
    pub feet: Vec3,
    pub velocity: Vec3,
    pub radius: f32,
    pub height: f32,
}

/// A navigator's turn at a link.
#[derive(Debug, Clone, Copy)]
pub struct Claim {
    pub(super) from: Vec3,
    pub(super) to: Vec3,
    pub(super) feet: Vec3,
}

#[derive(Default)]
pub struct Crowd {
    characters: Vec<Character>,
    grid: Grid,
    claims: Vec<Claim>,
    /// How many navigators share the effort of a tick.
    busy: usize,
    effort: u32,
}

impl Crowd {
    /// The characters are global. There is one of `claims` for each navigator that is busy.
    pub fn begin_tick(
        &mut self,
        up: Vec3,
        characters: impl Iterator<Item = Character>,
        claims: impl Iterator<Item = Option<Claim>>,
    ) {
        let upright = Upright::of(up);
        let turned = |it: Character| Character {
            feet: upright.inward(it.feet),
            velocity: upright.inward(it.velocity),
            ..it
        };
        self.characters.clear();
        self.characters
            .extend(characters.filter(|it| it.feet.is_finite()).map(turned));
        self.grid
            .rebuild(self.characters.iter().map(|it| it.feet), CROWD_RANGE);
        let claims: Vec<_> = claims.collect();
        (self.busy, self.effort) = (claims.len(), 0);
        self.claims = claims.into_iter().flatten().collect();
    }

    /// The others whom `me` could run into.
    pub(super) fn near(&self, me: Character) -> impl Iterator<Item = &Character> {
        let near = self.grid.near(me.feet).map(|it| &self.characters[it]);
        near.filter(move |it| {
            let offset = it.feet - me.feet;
            it.id != me.id
                && offset.length_squared() < CROWD_RANGE * CROWD_RANGE
                && (SHOULDER - it.height..me.height).contains(&offset.y)
        })
    }

    /// Whoever would be in the way of `me`.
    pub(super) fn occupants(&self, me: Character) -> impl Iterator<Item = &Character> {
        self.near(me)
            .filter(move |it| across(it.feet - me.feet).length() < it.radius + me.radius)
    }

    pub(super) fn is_free(&self, wanted: Claim) -> bool {
        let is_near = |one: Vec3, other: Vec3| one.distance(other) < SAME_END;
        !self
            .claims
            .iter()
            .any(|it| match is_near(it.from, wanted.from) {
                true => it.lead() < HEADWAY,
                false => {
                    is_near(it.to, wanted.to)
                        || is_near(it.to, wanted.from) && is_near(it.from, wanted.to)
                }
            })
    }

    /// Whether somebody is on the way to where a link ends at `landing`.
    pub(super) fn is_awaited(&self, landing: Vec3) -> bool {
        self.claims
            .iter()
            .any(|it| it.to.distance(landing) < SAME_END)
    }

    /// The one with this `id`, if that is near `feet`.
    pub(super) fn find(&self, id: i64, feet: Vec3) -> Option<&Character> {
        self.grid
            .near(feet)
            .map(|it| &self.characters[it])
            .find(|it| it.id == id)
    }

    pub(super) fn claim(&mut self, claim: Claim) {
        self.claims.push(claim);
    }

    pub(super) fn has_time(&self) -> bool {
        self.effort < EFFORT_IN_A_TICK
    }

    /// Returns the ticks for which the spender should rest, so that every other gets its turn.
    pub(super) fn spend(&mut self, effort: u32) -> f32 {
        self.effort += effort;
        effort as f32 * self.busy as f32 / EFFORT_IN_A_TICK as f32
    }
}

impl Claim {
    /// How far its holder has got. On a steep link only height counts, or the next would step on its head.
    fn lead(&self) -> f32 {
        let (whole, done) = (self.to - self.from, self.feet - self.from);
        match whole.y.abs() > HEADWAY {
            true => done.y.abs(),
            false => done.length(),
        }
    }
}

impl Character {
    /// Whether it would run into `other` within `seconds`, if both kept their velocities.
    pub(super) fn meets(&self, other: &Self, seconds: f32) -> bool {
        /// Metres that it leaves between them.
        const BERTH: f32 = 0.1;
        let (offset, closing) = (
            across(other.feet - self.feet),
            across(self.velocity - other.velocity),
        );
        let nearest_time = offset.dot(closing) / closing.length_squared().max(1e-6);
        let miss = offset - closing * nearest_time.min(seconds);
        let room = (self.radius + other.radius + BERTH).min(0.99 * offset.length());
        nearest_time > 0.0 && offset.dot(self.velocity) > 0.0 && miss.length() < room
    }
}
