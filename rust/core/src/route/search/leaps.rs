//! Choosing what to leap at: the floors, marks and zones in range that nothing has reached.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::corridor;
use super::proposal::{Attempt, Proposal, Site, Target};
use super::walks::Surroundings;
use crate::geometry::{Body, Bounds};
use crate::movement::abilities::Zone;
use crate::moves::{CELL, Leap, Move, Sample, Via, Walk};
use crate::rollout::{Gait, LONGEST_AIM, Level, Reading, Spot, Support, across, compass};

/// From open floor, it leaps only at what is overhead within this many metres.
const OVERHEAD_RANGE: f32 = 2.0;
/// Of the floors in one slice of the compass and one band of height, it leaps at the nearest few.
const SECTORS: f32 = 16.0;
const BAND_HEIGHT: f32 = 1.5;
const TARGETS_IN_A_SECTOR: usize = 2;
/// Of the rim in a block of this many metres, only the nearest point is a target.
const BLOCK: Vec3 = Vec3::new(2.0, 1.0, 2.0);
/// A leap with no target heads for a point this many metres off.
const BLIND_RANGE: f32 = LONGEST_AIM;
/// Wind and low gravity within this many metres may take a flight anywhere.
const WEATHER_RANGE: f32 = 8.0;

/// What a runner might reach, at the very most.
struct Envelope<'a> {
    level: &'a Level,
    rise: f32,
    air_jumps: u8,
    /// How far and how high a script or the weather may take it.
    unknown: Option<Vec2>,
}

/// How far from `now` a target may be.
pub(super) fn range(level: &Level, now: &Reading) -> f32 {
    Envelope::of(level, now).farthest(-2.0)
}

/// `to_carriers` chooses between the floors that move and all else.
pub(super) fn propose(site: &Site, now: &Reading, to_carriers: bool) -> Vec<Proposal> {
    let level = site.level;
    if to_carriers && level.geometry().changing().is_empty() {
        return Vec::new();
    }
    let (around, envelope) = (Surroundings::of(site, now), Envelope::of(level, now));
    let is_open = |way| !now.is_on(Support::Ground) || around.ends(way);
    let open_ways: Vec<_> = compass().into_iter().filter(|&it| is_open(it)).collect();
    let radius = if open_ways.is_empty() {
        OVERHEAD_RANGE
    } else {
        envelope.farthest(level.bounds.min.y - now.feet.y)
    };
    let is_in_range = |point: Vec3| {
        let offset = point - now.feet;
        let (way, distance) = across(offset).normalize_and_length();
        let is_overhead = offset.y > level.profile.step_height() && distance < OVERHEAD_RANGE;
        offset.y <= envelope.highest()
            && (is_overhead || distance <= envelope.farthest(offset.y).min(radius) && is_open(way))
    };
    let leaper = Leaper {
        level,
        now,
        envelope: &envelope,
    };

    let mut proposals = Vec::new();
    let mut counts = BTreeMap::new();
    for (spot, point) in floors(site, now, radius, to_carriers, is_in_range) {
        let offset = point - now.feet;
        let sector = (offset.z.atan2(offset.x) / TAU * SECTORS)
            .round()
            .rem_euclid(SECTORS) as i32;
        let count = counts
            .entry((sector, (offset.y / BAND_HEIGHT).round() as i32))
            .or_insert(0);
        if *count < TARGETS_IN_A_SECTOR {
            let leaps = leaper.leaps_at(Target::Floor, spot, point);
            *count += usize::from(!leaps.is_empty());
            proposals.extend(leaps);
        }
    }
    if to_carriers {
        return proposals;
    }
    let marks = site.marks.iter().filter_map(|&it| {
        Some((
            Target::Mark(it),
            level.aim_for_mark(it, now.feet, now.tick)?,
        ))
    });
    for (target, point) in marks.chain(zones(site, now, radius)) {
        let is_zone_nearby =
            matches!(target, Target::Zone(_)) && point.distance(now.feet) < OVERHEAD_RANGE;
        if is_zone_nearby || is_in_range(point) {
            proposals.extend(leaper.leaps_at(target, Spot::fixed(point), point));
        }
    }
    proposals.extend(leaper.blind(&open_ways));
    proposals
}

/// The nearest first.
fn floors(
    site: &Site,
    now: &Reading,
    radius: f32,
    to_carriers: bool,
    is_in_range: impl Fn(Vec3) -> bool,
) -> Vec<(Spot, Vec3)> {
    let (level, mut blocks) = (site.level, BTreeMap::<_, (Spot, Vec3)>::new());
    let distance = |point: Vec3| point.distance_squared(now.feet);
    let mut consider = |sample: Sample, point: Vec3| {
        let block = (point / BLOCK).floor().as_ivec3().to_array();
        if sample.is_rim
            && blocks
                .get(&block)
                .is_none_or(|it| distance(point) < distance(it.1))
            && site
                .graph
                .floor_held_until(level, sample.spot, now.tick + level.ticks(1.0))
                != Some(u32::MAX)
            && is_in_range(point)
        {
            blocks.insert(block, (sample.spot, point));
        }
    };
    match to_carriers {
        true => site
            .floors
            .moving_near(level, now.tick, now.feet, radius, consider),
        false => site
            .floors
            .fixed_near(level, now.feet, radius, |it| consider(it, it.spot.local)),
    }
    let mut floors: Vec<_> = blocks.into_values().collect();
    floors.sort_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
    floors
}

/// Those that may take the player somewhere, each with a point to head for.
fn zones(site: &Site, now: &Reading, radius: f32) -> Vec<(Target, Vec3)> {
    let (level, mut found) = (site.level, Vec::new());
    each_zone(level, now, radius, |index, body, zone| {
        let bounds = level.upright.bounds_in(body.bounds());
        let nearest = bounds.nearest(now.feet);
        let point = match zone {
            _ if site.graph.has_been_in(index) => None,
            Zone {
                climbable: true, ..
            } if level.profile.climbs => {
                let middle = bounds.centre().with_y(
                    nearest
                        .y
                        .min(bounds.max.y - level.profile.height / 2.0)
                        .max(bounds.min.y),
                );
                Some(middle + across(level.upright.inward(zone.forward)) * level.profile.radius)
            }
            _ if zone.launch_velocity != Vec3::ZERO => {
                Some(nearest.move_towards(bounds.centre().with_y(nearest.y), 1.0))
            }
            Zone { water: true, .. } => {
                Some(nearest.move_towards(bounds.centre().with_y(nearest.y), 1.0))
            }
            _ => None,
        };
        found.extend(point.map(|it| (Target::Zone(index), it)));
    });
    found
}

fn each_zone(level: &Level, now: &Reading, radius: f32, mut visit: impl FnMut(usize, &Body, Zone)) {
    let around = level.upright.bounds_out(Bounds::at(now.feet).grown(radius));
    level.geometry().areas_in(around, |index| {
        let body = level.geometry().first_state(index);
        if let Some((body, zone)) =
            body.and_then(|it| Some((it, it.area().filter(|it| !it.is_lethal)?.zone?)))
        {
            visit(index, body, zone);
        }
    });
}

impl<'a> Envelope<'a> {
    fn of(level: &'a Level, now: &Reading) -> Self {
        let profile = &level.profile;
        let least = Vec2::new(LONGEST_AIM, LONGEST_AIM / 2.0);
        let mut unknown = profile.has_scripts.then_some(least);
        each_zone(level, now, WEATHER_RANGE, |_, body, zone| {
            if zone.drift != Vec3::ZERO || zone.gravity_scale < 1.0 || zone.speed_scale > 1.0 {
                let bounds = level.upright.bounds_in(body.bounds());
                let far = (bounds.max - now.feet)
                    .abs()
                    .max((bounds.min - now.feet).abs());
                let reach =
                    Vec2::new(across(far).length(), bounds.max.y - now.feet.y) + WEATHER_RANGE;
                unknown = Some(unknown.unwrap_or(least).max(reach.min(least * 3.0)));
            }
        });
        Self {
            level,
            rise: match now.support {
                Some(Support::Spring) | None => now.velocity.y,
                _ => profile.jump_speed(),
            },
            air_jumps: profile.air_jumps(),
            unknown: match now.support {
                Some(Support::Spring) | None if now.momentum != Vec3::ZERO => {
                    unknown.or(Some(least * 2.0))
                }
                _ => unknown,
            },
        }
    }

    fn highest(&self) -> f32 {
        let own = self.level.profile.highest_aim(self.rise, self.air_jumps);
        self.unknown.map_or(own, |it| it.y.max(own))
    }

    fn farthest(&self, height: f32) -> f32 {
        let own = (self.level.profile).farthest_aim(height, self.rise, self.air_jumps);
        self.unknown.map_or(own, |it| it.x.max(own))
    }
}

struct Leaper<'a> {
    level: &'a Level,
    now: &'a Reading,
    envelope: &'a Envelope<'a>,
}

impl Leaper<'_> {
    /// One for each way there that has room.
    fn leaps_at(&self, target: Target, spot: Spot, point: Vec3) -> Vec<Proposal> {
        let (level, feet) = (self.level, self.now.feet);
        let reach = self.envelope.farthest(point.y - feet.y);
        let ways = corridor::ways(level, self.now, point, self.envelope.highest(), reach);
        let gaits = [
            Some(level.profile.fastest_gait()),
            level.rules.calm_share.map(|_| Gait::Walk),
        ];
        let mut gaits: Vec<_> = gaits.into_iter().flatten().collect();
        gaits.dedup();
        let aim = self.deeper(target, spot, point);
        let leaps = ways.iter().flat_map(|vias| {
            gaits.iter().map(|&gait| Leap {
                vias: vias.clone(),
                ..Leap::to(aim, gait)
            })
        });
        leaps
            .map(|leap| self.proposal(target, spot, leap))
            .collect()
    }

    /// A little past a rim, if the floor goes on.
    fn deeper(&self, target: Target, spot: Spot, point: Vec3) -> Spot {
        let (level, tick) = (self.level, self.now.tick);
        let past = point + across(point - self.now.feet).normalize_or_zero() * CELL;
        let floor = level.ray(tick, past + Vec3::Y * CELL, past - Vec3::Y * CELL);
        match floor.filter(|it| matches!(target, Target::Floor) && it.normal.y > 0.7) {
            Some(floor) => level.spot(spot.carrier, floor.point, tick),
            None => spot,
        }
    }

    /// For what no rule can foresee: a shaft of walls, and whatever a script does.
    fn blind(&self, open_ways: &[Vec3]) -> Vec<Proposal> {
        let (level, now, profile) = (self.level, self.now, &self.level.profile);
        let cell = (now.feet / CELL).floor().as_ivec3();
        let is_wall = |way: Vec3| {
            let waist = now.feet + Vec3::Y * profile.height / 2.0;
            let ray = |way: Vec3, length| level.ray(now.tick, waist, waist + way * length);
            ray(way, 2.0 * CELL)
                .is_some_and(|wall| wall.normal.dot(way) < -0.9 && ray(wall.normal, 6.0).is_some())
        };
        let is_spaced = |cells: i32| (cell.x + cell.z).rem_euclid(cells) == 0;
        let mut ways = match now.support {
            Some(Support::Spring) | None => [&compass()[..], &[Vec3::ZERO]].concat(),
            Some(Support::Grip) => vec![across(now.facing).normalize_or_zero() / BLIND_RANGE],
            _ if profile.has_scripts && is_spaced(3) && !open_ways.is_empty() => open_ways.to_vec(),
            _ if profile.has_scripts && cell.x.rem_euclid(6) == 0 && cell.z.rem_euclid(6) == 0 => {
                compass().to_vec()
            }
            _ => Vec::new(),
        };
        let walls = open_ways
            .iter()
            .copied()
            .filter(|&it| profile.jumps_off_walls && is_spaced(2) && is_wall(it));
        ways.extend(walls);
        let proposal = |way: Vec3| {
            let spot = level.spot(now.spot.carrier, now.feet + way * BLIND_RANGE, now.tick);
            self.proposal(
                Target::Unknown,
                spot,
                Leap::to(spot, profile.fastest_gait()),
            )
        };
        ways.into_iter().map(proposal).collect()
    }

    fn proposal(&self, target: Target, spot: Spot, leap: Leap) -> Proposal {
        let (level, now) = (self.level, self.now);
        let first = leap
            .vias
            .first()
            .map_or(leap.aim, |&(Via::Round(it) | Via::Below(it))| it);
        let way = across(level.locate(first, now.tick) - now.feet).normalize_or_zero();
        // It has to be at full speed by the edge, which is less than a cell away.
        let length = level.profile.run_up(leap.gait);
        let has_floor = |&length: &f32| {
            let back = now.feet - way * length;
            level
                .ray(now.tick, back + Vec3::Y * CELL, back - Vec3::Y * CELL)
                .is_some()
        };
        let back = [length + CELL, length].into_iter().find(has_floor);
        let back = back.filter(|_| now.is_on(Support::Ground) && length > 0.05);
        let run_up = back.map(|length| {
            let to = level.spot(now.spot.carrier, now.feet - way * length, now.tick);
            Move::Walk(Walk {
                to,
                gait: Gait::Walk,
                stops: true,
            })
        });
        Proposal {
            target,
            spot,
            attempt: Attempt::Flight(run_up, leap.into()),
        }
    }
}
