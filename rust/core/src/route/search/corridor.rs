//! Whether there is room for a leap, and which way round, as far as a few rays can tell. A rollout
//! costs as much as a thousand of them.

use glam::Vec3;

use crate::moves::Via;
use crate::rollout::{Level, Reading, Spot, across, compass};

/// Metres between two rays that look for the end of a wall or a ceiling, and how far they look.
const SPACING: f32 = 0.1;
const FARTHEST_END: f32 = 4.0;
/// A flight bends round this many walls at most.
const MOST_WALLS: u32 = 3;

/// The vias of each way from the feet as they are `now` to those at `to`, for a mover that can `rise`
/// and `reach` that many metres.
pub(super) fn ways(level: &Level, now: &Reading, to: Vec3, rise: f32, reach: f32) -> Vec<Vec<Via>> {
    let (from, tick) = (now.feet, now.tick);
    let (radius, lift) = (level.profile.radius, Vec3::Y * (level.profile.radius + 0.1));
    let is_clear = |path: &[Vec3]| {
        path.windows(2)
            .all(|it| level.settled_ray(tick, it[0], it[1]).is_none())
    };
    let (start, end) = (from + lift, to + lift);
    let (way, distance) = across(to - from).normalize_and_length();
    let below = |point: Vec3| Via::Below(Spot::fixed(point));

    let is_above = to.y - from.y > level.profile.step_height() + 0.1;
    let before = end - way * (radius + 0.55);
    if is_above && distance > radius + 0.75 && is_clear(&[start, before, end]) {
        return vec![vec![below(before)]];
    }
    let (top, peak) = (
        start.y.max(end.y),
        start.y + rise - level.profile.hand_height() + radius,
    );
    let arcs = [top, top.midpoint(peak), peak]
        .into_iter()
        .filter(|&it| it >= top);
    let is_open = |height| {
        is_clear(&[start, start.with_y(height), end.with_y(height), end])
            || is_clear(&[start, start.midpoint(end).with_y(height), end])
    };
    if arcs.into_iter().any(is_open) {
        return vec![Vec::new()];
    }
    match level.settled_ray(
        tick,
        start,
        if is_above { start.with_y(end.y) } else { start },
    ) {
        Some(_) => past_ceiling(level, tick, start, end, reach)
            .into_iter()
            .map(|it| vec![below(it)])
            .collect(),
        None => {
            let mut ways = round_wall(
                level,
                tick,
                start.with_y(top),
                end.with_y(top),
                reach,
                MOST_WALLS,
            );
            // The floor may be a storey below the way round.
            ways.retain(|vias| match vias.last() {
                Some(&Via::Round(last)) => [last.local, end.with_y(top)]
                    .iter()
                    .any(|&it| is_clear(&[it, end])),
                _ => true,
            });
            ways
        }
    }
}

/// The nearest place beside a ceiling from which the floor on top of it can be reached.
fn past_ceiling(level: &Level, tick: u32, start: Vec3, end: Vec3, reach: f32) -> Option<Vec3> {
    let is_clear = |from, to| level.settled_ray(tick, from, to).is_none();
    let distances = (1..=(FARTHEST_END / SPACING / 2.0) as u32).map(|it| it as f32 * SPACING * 2.0);
    let places = distances.flat_map(|distance| compass().map(|way| (start + way * distance, way)));
    let mut places =
        places.filter(|(place, _)| across(end - *place).length() < (reach / 3.0).min(1.5));
    let is_open = |&(place, _): &(Vec3, Vec3)| {
        is_clear(place, place.with_y(end.y))
            && is_clear(start, place)
            && is_clear(place.with_y(end.y), end)
    };
    places
        .find(is_open)
        .map(|(place, way)| place + way * (level.profile.radius + SPACING))
}

/// Out past either end of the wall between two points and back, and so round up to `walls` in all.
fn round_wall(
    level: &Level,
    tick: u32,
    start: Vec3,
    end: Vec3,
    reach: f32,
    walls: u32,
) -> Vec<Vec<Via>> {
    let radius = level.profile.radius;
    let (Some(front), Some(back)) = (
        level.settled_ray(tick, start, end),
        level.settled_ray(tick, end, start),
    ) else {
        return Vec::new();
    };
    let Some(normal) = across(front.normal).try_normalize() else {
        return Vec::new();
    };
    let thickness = {
        // The far side of this wall, and not of the last one on the line.
        let probes = (1..=(FARTHEST_END / SPACING) as u32).map(|it| it as f32 * SPACING * 2.0);
        let whole = (front.point - back.point).dot(normal).max(0.0);
        let mut backs = probes.take_while(|&it| it < whole).filter_map(|it| {
            let hit = level.settled_ray(tick, front.point - normal * it, front.point);
            hit.filter(|it| it.normal.dot(normal) < 0.0)
        });
        backs
            .next()
            .map_or(whole, |it| (front.point - it.point).dot(normal))
    };
    let is_clear = |from, to| level.settled_ray(tick, from, to).is_none();
    let round = |side: Vec3| {
        let pair = |distance: f32| {
            let near = front.point + normal * radius / 2.0 + side * distance;
            [near, near - normal * (thickness + radius)]
        };
        let length =
            |[near, far]: [Vec3; 2]| start.distance(near) + near.distance(far) + far.distance(end);
        let distances = (1..=(FARTHEST_END / SPACING) as u32).map(|it| it as f32 * SPACING);
        let mut distances = distances.take_while(|&it| length(pair(it)) < reach);
        let distance = distances.find(|&it| is_clear(pair(it)[0], pair(it)[1]))?;
        let [near, far] = pair(distance + radius * 0.9);
        is_clear(near, far).then_some(())?;
        let spare = reach - length([near, far]);
        let [before, after] =
            [[start, near], [far, end]].map(|[from, to]| match is_clear(from, to) {
                true => Some(Vec::new()),
                false if walls > 1 && spare > 0.0 => {
                    round_wall(level, tick, from, to, from.distance(to) + spare, walls - 1).pop()
                }
                false => None,
            });
        let own = [near, far].map(|it| Via::Round(Spot::fixed(it)));
        Some([&before?[..], &own, &after?].concat())
    };
    let side = normal.cross(Vec3::Y);
    [side, -side].into_iter().filter_map(round).collect()
}
