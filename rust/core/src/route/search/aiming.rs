//! Choosing floors to jump to.

use std::collections::{BTreeMap, HashSet};

use glam::Vec3;

use super::Search;
use super::attempt::Intent;
use super::floors::FloorId;
use super::places::{CELL, Outlook, PlaceId};
use crate::bounded::Bounded;
use crate::route::level::Level;
use crate::route::moves::{Aim, Button, Cue, Leap, Move};
use crate::route::profile::Gait;
use crate::route::reading::Support;
use crate::route::space::{Bounds, Spot, across, sector};

/// Seconds that a place lets the walkers around it spread before it aims, and between two aims.
const AIMING_PAUSE: f32 = 0.25;
/// A look takes this many targets at most. They are tried this many seconds apart, the easiest first.
const MOST_TARGETS: usize = 4;
const TARGET_PAUSE: f32 = 0.4;
/// How far down a jump is aimed, and how far to the side from the open floor, in metres.
const DEEPEST: f32 = 8.0;
const OVERHEAD_RANGE: f32 = 4.0;
/// A floor this much higher or lower is on another level, and a metre up is as hard as this many across.
const STOREY: f32 = 0.4;
const CLIMB_EFFORT: f32 = 1.5;
/// A jump is aimed this far past a floor's rim, if the floor goes on.
const INSET: f32 = 0.4;
/// Between things that move, it first waits for a jump of this share of its range. After this many
/// seconds with no progress, any will do.
const EASY_SHARE: f32 = 0.5;
const CAUTIOUS_TIME: f32 = 8.0;
/// Seconds after which such a jump is aimed anew.
const MOVING_MEMORY: f32 = 1.5;

/// Where a look for targets is made from, and with what a flight would go on from there.
pub struct Viewpoint {
    pub source: PlaceId,
    pub spot: Spot,
    pub rise: f32,
    pub air_jumps: u8,
    pub outlook: Outlook,
}

#[derive(Clone, Copy)]
pub struct Target {
    pub spot: Spot,
    /// It can be walked to.
    pub is_level: bool,
}

struct Candidate {
    offset: Vec3,
    /// `None` for a goal or a zone.
    floor: Option<FloorId>,
}

impl Candidate {
    fn effort(&self) -> f32 {
        across(self.offset).length() + CLIMB_EFFORT * self.offset.y.max(0.0)
    }
}

impl<L: Level> Search<'_, L> {
    pub(super) fn widen_outlook(&mut self, id: PlaceId, outlook: Outlook) {
        if self.places[id].outlook < outlook {
            self.places[id].outlook = outlook;
            self.aim_again(id);
        }
    }

    pub(super) fn aim_again(&mut self, id: PlaceId) {
        let pause = self.course.ticks(AIMING_PAUSE) + self.course.profile().turnaround();
        (self.places[id].aims_at).get_or_insert(self.course.tick() + pause);
        self.places.busy.insert(id);
    }

    pub(super) fn aim_from(&mut self, id: PlaceId) {
        let (place, profile) = (&mut self.places[id], self.course.profile());
        place.aims_at = None;
        let view = Viewpoint {
            source: id,
            spot: place.spot,
            rise: profile.jump_speed(),
            air_jumps: profile.usable_air_jumps(profile.tuning.air_jump.count.get() as u8),
            outlook: place.outlook,
        };
        let mut due = self.course.tick();
        for Target { spot, is_level } in self.targets(&view) {
            let (source, plan) = match is_level {
                true => (
                    id,
                    Move::WalkTo {
                        spot,
                        gait: Gait::Walk,
                    },
                ),
                false => self.plan_leap(id, spot),
            };
            (self.places).add_attempt(source, Intent::First(Box::new(plan)), due);
            due += self.course.ticks(TARGET_PAUSE);
        }
    }

    /// Whether there is no more need to go from `id` to `aim`.
    pub(super) fn is_reached(&self, id: PlaceId, aim: Aim) -> bool {
        let Aim::Spot(spot) = aim else {
            return false;
        };
        let found = self.places.find(spot, Support::Ground);
        found.is_some() && self.ways_out(id).is_none()
    }

    /// The easiest new target in each direction and on each level, the easiest of all first.
    pub(super) fn targets(&mut self, view: &Viewpoint) -> Vec<Target> {
        let from = self.course.level.locate(view.spot);
        let ways_out = self.ways_out(view.source).cloned();
        let mut picks = Vec::new();
        for mut bin in self.candidates(view, from, ways_out.as_ref()).into_values() {
            bin.sort_by(|a, b| a.effort().total_cmp(&b.effort()));
            let mut bin = bin.into_iter();
            picks
                .extend(bin.find_map(|it| Some((self.spot_of(&it, from, ways_out.as_ref())?, it))));
        }
        picks.sort_by(|a, b| a.1.effort().total_cmp(&b.1.effort()));
        let region = ways_out.map(|_| self.places.regions.of(view.source));
        let targets = picks
            .into_iter()
            .filter_map(|(spot, it)| self.judge(view, spot, &it, region));
        targets.take(MOST_TARGETS).collect()
    }

    /// By sector and level. Each goal and zone has a bin of its own.
    fn candidates(
        &mut self,
        view: &Viewpoint,
        from: Vec3,
        ways_out: Option<&HashSet<PlaceId>>,
    ) -> BTreeMap<(usize, i8), Vec<Candidate>> {
        let profile = self.course.profile().clone();
        let highest = profile.highest_aim(view.rise, view.air_jumps);
        let farthest = |height| profile.farthest_aim(height, view.rise, view.air_jumps);
        let (lowest, range) = match view.outlook {
            Outlook::AllRound => (-DEEPEST, farthest(-DEEPEST)),
            _ => (profile.height, OVERHEAD_RANGE),
        };
        let is_in_range = |offset: Vec3| {
            let distance = across(offset).length();
            (offset * profile.free_axes).distance(offset) < CELL / 2.0 + 0.05
                && offset.y <= highest
                && distance <= range.min(farthest(offset.y))
        };

        let mut bins: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let side = across(profile.free_axes * range + CELL);
        let (min, max) = (
            from - side + Vec3::Y * lowest,
            from + side + Vec3::Y * highest,
        );
        let is_way_out =
            |place| ways_out.is_some_and(|it| it.contains(&self.places.regions.of(place)));
        self.floors
            .visit(&mut self.course.level, Bounds { min, max }, |id, floor| {
                let offset = floor.point - from;
                if floor.may_be_wanted(is_way_out) && offset.y >= lowest && is_in_range(offset) {
                    let level = i8::from(offset.y > STOREY) - i8::from(offset.y < -STOREY);
                    let bin = bins.entry((sector(offset).into(), level)).or_default();
                    bin.push(Candidate {
                        offset,
                        floor: Some(id),
                    });
                }
            });

        let level = &self.course.level;
        let open =
            (self.goals.iter()).filter(|it| !self.routes.contains_key(it) || ways_out.is_some());
        for (index, lure) in open
            .map(|&it| level.goal(it))
            .chain(level.lures())
            .enumerate()
        {
            let offset = lure.nearest(from).move_towards(lure.centre(), INSET / 2.0) - from;
            if is_in_range(offset) && offset.y >= -DEEPEST && lure.distance(from) > 0.0 {
                bins.insert(
                    (8 + index, 0),
                    vec![Candidate {
                        offset,
                        floor: None,
                    }],
                );
            }
        }
        bins
    }

    /// `None` if it turns out not to be wanted.
    fn spot_of(
        &mut self,
        it: &Candidate,
        from: Vec3,
        ways_out: Option<&HashSet<PlaceId>>,
    ) -> Option<Spot> {
        let Some(id) = it.floor else {
            return Some(Spot::fixed(from + it.offset));
        };
        let floor = self.floors.get(id)?;
        floor.check(&mut self.course.level, &self.places);
        let is_way_out =
            |place| ways_out.is_some_and(|it| it.contains(&self.places.regions.of(place)));
        floor.may_be_wanted(is_way_out).then_some(floor.spot)
    }

    fn judge(
        &mut self,
        view: &Viewpoint,
        spot: Spot,
        it: &Candidate,
        region: Option<PlaceId>,
    ) -> Option<Target> {
        let (from, now) = (self.course.level.locate(view.spot), self.course.tick());
        let (to, is_moving) = (
            from + it.offset,
            spot.carrier != self.places[view.source].spot.carrier,
        );
        let is_level = self.course.floor_runs(from, to);
        if is_level {
            // Walkers get there by themselves, unless it is small or about to leave.
            let is_near_lure = it.floor.is_none() && it.effort() < 4.0 * CELL;
            (is_moving || is_near_lure).then_some(())?;
        } else if is_moving && self.is_too_bold(view, it.offset) {
            self.aim_again(view.source);
            return None;
        } else if !self.has_way(view, from, to) {
            return None;
        }
        let effort = across(it.offset).length() + CLIMB_EFFORT * it.offset.y;
        let void_before = match is_moving {
            true => now.saturating_sub(self.course.ticks(MOVING_MEMORY)),
            false => 0,
        };
        (self
            .claims
            .claim_aim((spot, region), effort, now, void_before))
        .then_some(())?;

        let deeper = to + across(it.offset).normalize_or_zero() * INSET + Vec3::Y * STOREY;
        let level = &mut self.course.level;
        let inside = (it
            .floor
            .and_then(|_| level.surface_below(deeper, 2.0 * STOREY)))
        .filter(|surface| surface.is_floor && surface.carrier == spot.carrier);
        let spot = inside.map_or(spot, |surface| level.spot(spot.carrier, surface.point));
        Some(Target { spot, is_level })
    }

    fn is_too_bold(&self, view: &Viewpoint, offset: Vec3) -> bool {
        let (profile, daring) = (self.course.profile(), self.horizon.stall / CAUTIOUS_TIME);
        let arc = profile.arc_to(offset.y + STOREY, view.rise, 0);
        let range = profile.top_speed(Gait::Walk) * arc.seconds * (EASY_SHARE + daring);
        daring < 1.0 && (!arc.is_high_enough || across(offset).length() > range + 2.0 * CELL)
    }

    /// Whether rays find a way over to `to`, low or high.
    fn has_way(&mut self, view: &Viewpoint, from: Vec3, to: Vec3) -> bool {
        let (start, end) = (from + Vec3::Y * STOREY, to + Vec3::Y * STOREY);
        let low = start.y.max(end.y);
        let high = from.y + self.course.profile().highest_aim(view.rise, view.air_jumps);
        let above = [low, (low + high) / 2.0, high].map(|y| (y, end.with_y(y)));
        let aslant = (low, start.midpoint(end).with_y(low));
        above.into_iter().chain([aslant]).any(|(y, turn)| {
            let corners = [start, start.with_y(y), turn, end];
            (corners.windows(2))
                .all(|it| it[0] == it[1] || self.course.level.is_clear(it[0], it[1]))
        })
    }

    /// A jump from `edge`, and the place from which to run up to it.
    fn plan_leap(&self, edge: PlaceId, target: Spot) -> (PlaceId, Move) {
        let (level, profile, place) = (
            &self.course.level,
            self.course.profile(),
            &self.places[edge],
        );
        let from = level.locate(place.spot);
        let offset = level.locate(target) - from;
        let (direction, distance) = across(offset).normalize_and_length();
        let seconds = profile.arc_to(offset.y, profile.jump_speed(), 0).seconds;
        let gait = match distance < profile.top_speed(Gait::Walk) * seconds {
            true => Gait::Walk,
            false => profile.fastest_gait(),
        };
        let leap = |cue| Move::Leap(Leap::new(Aim::Spot(target), gait, cue, Some(Button::Jump)));
        if place.support != Support::Ground {
            return (edge, leap(Cue::Tick(0)));
        }

        let early = (profile.top_speed(gait) * seconds - distance).max(0.0);
        let run_up = early + profile.run_up(gait) + self.room_for_window(gait);
        let (mut source, mut height, mut misses) = (edge, from.y, 0);
        for index in 1..=(run_up / CELL).ceil().min(40.0) as u32 {
            let point = (from - direction * CELL * index as f32).with_y(height);
            let behind = self
                .places
                .find_near(level.spot(place.spot.carrier, point), Support::Ground);
            match behind.filter(|&it| self.places.regions.of(it) == self.places.regions.of(edge)) {
                Some(id) if self.places[id].resident().is_some() => {
                    (source, height, misses) = (id, level.locate(self.places[id].spot).y, 0);
                }
                _ if misses == 0 => misses += 1,
                _ => break,
            }
        }
        (source, leap(Cue::Open))
    }
}
