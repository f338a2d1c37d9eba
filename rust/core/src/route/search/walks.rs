//! The short moves from a node: to the floor around it, off its edges, along a ledge and through water.

use glam::Vec3;

use super::proposal::{Attempt, Proposal, Site, Target};
use crate::moves::{CELL, Move, Push, Walk};
use crate::rollout::{Gait, Level, Reading, Spot, Support, across, compass};

/// A walk goes to the floor within this many metres across, and this many up or down.
const REACH: f32 = 0.85;
const RISE: f32 = 0.8;
/// A drop is aimed this many metres past the feet.
const DROP_REACH: f32 = 1.1;
/// Seconds for which the stick is held on a ladder, on a ledge and in water.
const PUSH_TIME: f32 = 0.4;

/// The floor around a runner.
pub(super) struct Surroundings<'a> {
    level: &'a Level,
    feet: Vec3,
    tick: u32,
    floor: Vec<(Spot, Vec3)>,
}

/// `to_carriers` chooses between the floors that move and all else.
pub(super) fn propose(site: &Site, now: &Reading, to_carriers: bool) -> Vec<Proposal> {
    match now.support {
        Some(Support::Ground) if to_carriers && site.level.geometry().changing().is_empty() => {
            Vec::new()
        }
        Some(Support::Ground) => on_foot(site, now, to_carriers),
        Some(Support::Grip | Support::Water) if to_carriers == now.spot.carrier.is_some() => {
            pushes(site.level, now)
        }
        _ => Vec::new(),
    }
}

fn on_foot(site: &Site, now: &Reading, to_carriers: bool) -> Vec<Proposal> {
    let (level, around) = (site.level, Surroundings::of(site, now));
    let walk = |target, spot, point: Vec3| {
        let way = across(point - now.feet).normalize_or_zero();
        let stops = around.is_edge(point, way) && level.profile.turnaround() > 1;
        let walks = gaits(level, point).map(|gait| {
            Move::Walk(Walk {
                to: spot,
                gait,
                stops,
            })
        });
        Proposal {
            target,
            spot,
            attempt: Attempt::Any(walks.collect()),
        }
    };
    let is_near = |point: Vec3| across(point - now.feet).length() < REACH;
    let samples = around
        .floor
        .iter()
        .filter(|(spot, point)| spot.carrier.is_some() == to_carriers && is_near(*point));
    let samples = samples.map(|&(spot, point)| walk(Target::Floor, spot, point));
    if to_carriers {
        return samples.collect();
    }
    let aims = |marks: &[usize]| -> Vec<_> {
        marks
            .iter()
            .filter_map(|&it| Some((it, level.aim_for_mark(it, now.feet, now.tick)?)))
            .collect()
    };
    let marks = aims(site.marks)
        .into_iter()
        .filter(|it| it.1.distance(now.feet) < 2.0);
    let marks = marks.map(|(mark, point)| walk(Target::Mark(mark), Spot::fixed(point), point));
    // These go first, so that a way which has to be quick is not made of the grid's eight directions.
    let nearest = aims(site.goals)
        .into_iter()
        .map(|it| across(it.1 - now.feet))
        .min_by(|a, b| a.length().total_cmp(&b.length()));
    let straight = (nearest.into_iter().chain([across(now.velocity)]))
        .filter_map(|way| around.floor_at(now.feet + way.try_normalize()? * 1.2 * CELL))
        .map(|point| walk(Target::Floor, Spot::fixed(point), point));
    let drops = compass()
        .into_iter()
        .filter(|&way| around.is_edge(now.feet, way) && around.has_depths(way));
    let drops = drops.map(|way| {
        let spot = Spot::fixed(now.feet + way * DROP_REACH);
        let drop = Walk {
            to: spot,
            gait: Gait::Walk,
            stops: false,
        };
        Proposal {
            target: Target::Unknown,
            spot,
            attempt: Attempt::Any(vec![Move::Walk(drop)]),
        }
    });
    marks.chain(straight).chain(samples).chain(drops).collect()
}

/// The quickest first.
fn gaits(level: &Level, point: Vec3) -> impl Iterator<Item = Gait> {
    let (profile, minds_guards) = (&level.profile, level.rules.calm_share.is_some());
    let is_low = || {
        let ceiling = |side: Vec3| {
            level.lasting_ray(
                point + side + Vec3::Y / 2.0,
                point + side + Vec3::Y * profile.height,
            )
        };
        compass()
            .into_iter()
            .step_by(2)
            .any(|way| ceiling(way * profile.radius).is_some())
    };
    let quiet = (minds_guards && profile.fastest_gait() == Gait::Sprint).then_some(Gait::Walk);
    let sneak = (minds_guards || profile.may.crouch && is_low()).then_some(Gait::Sneak);
    [Some(profile.fastest_gait()), quiet, sneak]
        .into_iter()
        .flatten()
}

fn pushes(level: &Level, now: &Reading) -> Vec<Proposal> {
    let (ahead, side) = (
        across(now.facing).normalize_or_zero(),
        now.facing.cross(Vec3::Y).normalize_or_zero(),
    );
    let mut sticks = match now.is_on(Support::Water) {
        true => compass().to_vec(),
        false => vec![ahead, -ahead, side, -side],
    };
    sticks.push(Vec3::ZERO);
    let dives = sticks
        .iter()
        .filter(|&&it| level.profile.may.crouch && (now.is_on(Support::Water) || it == Vec3::ZERO));
    let pushes =
        (sticks.iter().map(|&it| (it, Gait::Walk))).chain(dives.map(|&it| (it, Gait::Sneak)));
    let proposal = |(stick, gait): (Vec3, Gait)| Proposal {
        target: Target::Unknown,
        spot: Spot {
            local: now.spot.local + stick - Vec3::Y * f32::from(gait == Gait::Sneak),
            ..now.spot
        },
        attempt: Attempt::Any(vec![Move::Push(Push {
            stick,
            gait,
            ticks: level.ticks(PUSH_TIME),
        })]),
    };
    pushes.map(proposal).collect()
}

impl<'a> Surroundings<'a> {
    pub fn of(site: &Site<'a>, now: &Reading) -> Self {
        const RADIUS: f32 = 1.8;
        let (level, mut floor) = (site.level, Vec::new());
        site.floors.fixed_near(level, now.feet, RADIUS, |it| {
            floor.push((it.spot, it.spot.local))
        });
        site.floors
            .moving_near(level, now.tick, now.feet, RADIUS, |it, point| {
                floor.push((it.spot, point))
            });
        floor.retain(|(_, point)| {
            (point.y - now.feet.y).abs() < RISE.max(across(*point - now.feet).length())
        });
        Self {
            level,
            feet: now.feet,
            tick: now.tick,
            floor,
        }
    }

    /// `point` at the height of the floor there.
    pub fn floor_at(&self, point: Vec3) -> Option<Vec3> {
        let distance = |it: &Vec3| across(*it - point).length();
        let near = self
            .floor
            .iter()
            .map(|it| it.1)
            .filter(|it| distance(it) < 0.75 * CELL);
        near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .map(|it| point.with_y(it.y))
    }

    /// Whether the player cannot simply walk on along `way`.
    pub fn ends(&self, way: Vec3) -> bool {
        let ahead = self.floor_at(self.feet + way * 1.5 * CELL);
        ahead.is_none_or(|it| {
            it.y - self.feet.y > self.level.profile.step_height() + CELL / 2.0
                || self.is_walled(self.feet, way)
        })
    }

    fn is_edge(&self, from: Vec3, way: Vec3) -> bool {
        self.floor_at(from + way * 1.3 * CELL).is_none() && !self.is_walled(from, way)
    }

    fn is_walled(&self, from: Vec3, way: Vec3) -> bool {
        let knee = from + Vec3::Y * (self.level.profile.step_height() + 0.1);
        let hit = self.level.ray(self.tick, knee, knee + way * DROP_REACH);
        hit.is_some_and(|it| it.normal.y < 0.5)
    }

    /// Whether there is anything to drop onto or into.
    fn has_depths(&self, way: Vec3) -> bool {
        let (level, top) = (self.level, self.feet + way * DROP_REACH + Vec3::Y * 0.3);
        level.geometry().has_areas()
            || !level.geometry().changing().is_empty()
            || level
                .ray(self.tick, top, top.with_y(level.bounds.min.y))
                .is_some()
    }
}
