//! The quickest way to a place: A* over the polygons of a mesh and the links between them.
//!
//! A link is proved only when the search is about to take it. The engine's own search cannot do that,
//! and its map is built on other threads, at a pace that differs from run to run.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::rc::Rc;

use glam::{Vec3, Vec3Swizzles};

use super::atlas::{Chart, FOOTING};
use super::backward::BackwardSearch;
use super::funnel::{pull_taut, smooth};
use super::links::{Kind, Link, TileLinks};
use super::mesh::{Place, PolygonId};
use crate::bounded::{Bounded, Factor, Metres};
use crate::rollout::across;

/// A goal is looked for on the mesh within this many metres.
const GOAL_REACH: f32 = 2.0;
/// It steps up to this many metres off the level's own mesh, which keeps farther from walls than it must.
const OFF_MESH: f32 = 0.8;
/// No way strays so far that it is this many metres longer than the straight line.
const DETOUR: f32 = 200.0;
/// Seconds that are added for a leap, so that it does not hop over what it could as well walk round.
const LEAP_PENALTY: f32 = 0.35;
/// And for a way that has failed it. It tries that again if there is no other.
const SETBACK_PENALTY: f32 = 120.0;
/// A setback stands for this many metres round it.
const SETBACK_RADIUS: f32 = 1.3;
/// To get a metre nearer to a place that it cannot reach, it walks up to this many metres.
const WORTHWHILE_WALK: f32 = 8.0;
/// It can always get back up from a fall of this many metres.
const SAFE_FALL: f32 = 0.3;
/// The polygons round a goal whose tolls each search knows. More make a search on open ground dearer.
const NEAR_POLYGONS: usize = 32;
/// A place from which more polygons lead to the goal is no enclosure, but a part of the level.
const LARGEST_ENCLOSURE: usize = 300;

/// What a designer sets, of a navigator's choice of ways.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Preferences {
    pub max_drop: Metres,
    pub leap_cost: Factor,
}

/// A walk or a link that did not work out.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Setback {
    pub from: Vec3,
    pub to: Vec3,
    pub cause: Cause,
    pub seconds_left: f32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Cause {
    Blocked,
    Missed,
    /// Somebody stood at `to`.
    Occupied,
}

#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub from: Vec3,
    pub goal: Vec3,
    pub near_enough: f32,
    /// Of its walk.
    pub speed: f32,
    pub preferences: Preferences,
    pub setbacks: &'a [Setback],
}

/// A straight walk, and the link that starts at its end.
#[derive(Debug, Clone)]
pub(super) struct Leg {
    pub to: Vec3,
    pub link: Option<Link>,
}

pub(super) struct Way {
    /// If it cannot arrive, they lead as near as it can get. The last has no link.
    pub legs: Vec<Leg>,
    pub arrives: bool,
    /// How many nodes were looked at. It does not depend on what was cached.
    pub effort: u32,
}

struct Node {
    place: Place,
    cost: f32,
    parent: usize,
    via: Via,
}

#[derive(Clone)]
enum Via {
    Start,
    Portal([Vec3; 2]),
    /// A candidate, whose cost is a guess.
    Unproved(Rc<TileLinks>, usize),
    Link(Rc<TileLinks>, usize),
}

struct Search<'a> {
    chart: &'a Chart<'a>,
    query: Query<'a>,
    nodes: Vec<Node>,
    /// A cost is never negative, so its bits sort as it does.
    frontier: BinaryHeap<Reverse<(u32, usize)>>,
    /// The nodes by which each polygon has been entered.
    entries: HashMap<PolygonId, Vec<usize>>,
    backward: BackwardSearch,
    /// The toll of all that `backward` had not come to when this search began.
    far_toll: f32,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            max_drop: Metres(6.0),
            leap_cost: Factor(1.0),
        }
    }
}

impl Preferences {
    pub(super) fn allows(&self, link: &Link) -> bool {
        link.fall <= self.max_drop.as_f32() + 0.01 || link.kind == Kind::Walk
    }
}

impl Query<'_> {
    /// The seconds that it counts for a leap which takes `seconds`.
    fn price_of_leap(&self, seconds: f32) -> f32 {
        (seconds + LEAP_PENALTY) * self.preferences.leap_cost.as_f32()
    }

    /// `None` for a link that it does not take.
    fn price(&self, link: &Link) -> Option<f32> {
        let seconds = link.seconds.max(link.from.distance(link.to) / self.speed);
        self.preferences.allows(link).then(|| match link.kind {
            Kind::Walk => seconds,
            _ => self.price_of_leap(seconds),
        })
    }

    /// The least seconds that a way between two places counts for, with no leap in it.
    fn least_walk(&self, chart: &Chart, from: Vec3, to: Vec3) -> f32 {
        from.distance(to) * chart.mesh.terrain.least_cost() / self.speed
    }

    fn toll(&self, chart: &Chart, link: &Link) -> Option<f32> {
        Some((self.price(link)? - self.least_walk(chart, link.from, link.to)).max(0.0))
    }
}

impl Leg {
    pub fn points(&self) -> impl Iterator<Item = Vec3> + use<> {
        [Some(self.to), self.link.as_ref().map(|it| it.to)]
            .into_iter()
            .flatten()
    }
}

impl Way {
    pub fn end(&self) -> Vec3 {
        self.legs.last().map_or(Vec3::ZERO, |it| it.to)
    }
}

/// The time that `legs` take, for one who walks at `speed`.
pub(super) fn seconds<'a>(
    legs: impl IntoIterator<Item = &'a Leg>,
    mut from: Vec3,
    speed: f32,
) -> f32 {
    let time = |leg: &Leg| {
        let walk = std::mem::replace(&mut from, leg.points().last().unwrap_or(leg.to))
            .distance(leg.to)
            / speed;
        walk + leg.link.as_ref().map_or(0.0, |it| it.seconds)
    };
    legs.into_iter().map(time).sum()
}

/// `None` if the mover is on no mesh.
pub(super) fn find_way(chart: &Chart, query: Query) -> Option<Way> {
    let way = search(chart, query)?;
    let falls = way
        .legs
        .iter()
        .flat_map(|it| &it.link)
        .any(|it| it.fall > SAFE_FALL);
    if way.arrives || !falls {
        return Some(way);
    }
    // For a place that it cannot reach anyway, it does not strand itself.
    let back = search(
        chart,
        Query {
            from: way.end(),
            goal: query.from,
            near_enough: 1.0,
            ..query
        },
    )?;
    let preferences = Preferences {
        max_drop: Metres(SAFE_FALL.into()),
        ..query.preferences
    };
    let effort = way.effort + back.effort;
    let way = if back.arrives {
        way
    } else {
        search(
            chart,
            Query {
                preferences,
                ..query
            },
        )?
    };
    Some(Way { effort, ..way })
}

/// Every polygon that a mover at `from` can get to.
pub(super) fn flood(chart: &Chart, query: Query) -> Vec<PolygonId> {
    let Some(start) = chart.mesh.underfoot(query.from, FOOTING) else {
        return Vec::new();
    };
    let mut search = Search::new(chart, query);
    search.start_at(start);
    while let Some((index, _)) = search.next_node() {
        search.expand(index);
    }
    search.entries.into_keys().collect()
}

fn search(chart: &Chart, query: Query) -> Option<Way> {
    let (mesh, start) = (&chart.mesh, chart.mesh.underfoot(query.from, FOOTING)?);
    let target = mesh.nearest(query.goal, GOAL_REACH);
    let is_open = |&to: &Vec3| {
        let trace = mesh.trace(start, to);
        trace.is_whole && trace.cost <= mesh.terrain.least_cost() && query.setbacks.is_empty()
    };
    let (mut legs, effort) = match target.map(|it| it.point).filter(is_open) {
        Some(to) => (vec![Leg { to, link: None }], 1),
        None => {
            let mut search = Search::new(chart, query);
            let (last, end) = search.run(start, target);
            (
                search.legs(last, end),
                (search.nodes.len() + search.backward.len()) as u32,
            )
        }
    };
    let end = &mut legs.last_mut()?.to;
    *end = mesh.terrain.grounded(off_the_mesh(chart, *end, query.goal));
    let arrives = mesh.agent.distance(*end, query.goal) <= query.near_enough;
    Some(Way {
        legs,
        arrives,
        effort,
    })
}

fn off_the_mesh(chart: &Chart, end: Vec3, goal: Vec3) -> Vec3 {
    let (ground, rest) = (chart.mesh.keeping_to(None), across(goal - end));
    let is_beside = chart.mesh.layers.is_some() && (0.01..OFF_MESH).contains(&rest.length());
    let place = is_beside.then(|| ground.underfoot(end, 0.1)).flatten();
    place.map_or(end, |it| ground.trace(it, goal).end.point)
}

impl<'a> Search<'a> {
    fn new(chart: &'a Chart<'a>, query: Query<'a>) -> Self {
        Self {
            chart,
            query,
            nodes: Vec::new(),
            frontier: BinaryHeap::new(),
            entries: HashMap::new(),
            backward: BackwardSearch::default(),
            far_toll: 0.0,
        }
    }

    fn start_at(&mut self, place: Place) {
        self.push(Node {
            place,
            cost: 0.0,
            parent: 0,
            via: Via::Start,
        });
    }

    /// Learns the tolls round the goal, which a way has got to once it is within `reach`.
    fn look_back(&mut self, start: Place, reach: f32) {
        let (chart, query) = (self.chart, self.query);
        let goals = chart
            .mesh
            .polygons_within(reach.min(GOAL_REACH), query.goal);
        self.backward = BackwardSearch::from(goals);
        // With a longer reach a way may end on a polygon that is none of those.
        if reach <= GOAL_REACH {
            let is_start = |it| it == start.polygon;
            (self.backward).grow(chart, NEAR_POLYGONS, is_start, |it| query.toll(chart, it));
            self.far_toll = self.backward.toll_beyond().unwrap_or(0.0);
        }
    }

    fn toll(&self, place: Place) -> f32 {
        let known = self.backward.toll(place.polygon);
        known.map_or(self.far_toll, |it| it.min(self.far_toll))
    }

    /// Ends near enough to the goal, or at `target`, which is the place nearest to that. Failing
    /// those, it gives the nearest that is worth the walk.
    fn run(&mut self, start: Place, target: Option<Place>) -> (usize, Vec3) {
        let (mesh, query) = (self.chart.mesh, self.query);
        let reach = target
            .map_or(0.0, |it| it.point.distance(query.goal) + 0.05)
            .max(0.7 * query.near_enough);
        self.look_back(start, reach);
        self.start_at(start);
        let (mut nearest, mut may_arrive) = ((f32::MAX, 0, query.from), None);
        while let Some((index, estimate)) = self.next_node() {
            let Node { place, cost, .. } = self.nodes[index];
            let end =
                mesh.sheet(place.polygon.tile).polygons[place.polygon.index].nearest(query.goal);
            let distance = end.distance(query.goal);
            if distance <= reach {
                return (index, end);
            }
            let rank =
                distance + (cost * query.speed + place.point.distance(end)) / WORTHWHILE_WALK;
            if rank < nearest.0 {
                nearest = (rank, index, end);
            }
            let least_walk = (estimate - self.toll(place)) * query.speed;
            let is_futile = least_walk / WORTHWHILE_WALK > nearest.0;
            if is_futile && !*may_arrive.get_or_insert_with(|| self.may_arrive()) {
                break;
            }
            self.expand(index);
        }
        (nearest.1, nearest.2)
    }

    /// The next to enter its polygon, with the least that a whole way through it may cost.
    fn next_node(&mut self) -> Option<(usize, f32)> {
        loop {
            let Reverse((estimate, index)) = self.frontier.pop()?;
            if !self.is_outdone(&self.nodes[index]) && !self.prove(index) {
                self.entries
                    .entry(self.nodes[index].place.polygon)
                    .or_default()
                    .push(index);
                return Some((index, f32::from_bits(estimate)));
            }
        }
    }

    /// False if all that leads to the goal is a few polygons, of which the mover has reached none.
    fn may_arrive(&mut self) -> bool {
        let (chart, query, entries) = (self.chart, self.query, &self.entries);
        if entries.keys().any(|&it| self.backward.toll(it).is_some()) {
            return true;
        }
        let is_reached = |it| entries.contains_key(&it);
        (self.backward).grow(chart, LARGEST_ENCLOSURE, is_reached, |it| {
            query.toll(chart, it)
        });
        self.backward.toll_beyond().is_some()
    }

    /// Tells whether the node was a candidate. If that holds, it comes back at its true cost.
    fn prove(&mut self, index: usize) -> bool {
        let Node {
            place,
            parent,
            via: Via::Unproved(ref links, candidate),
            ..
        } = self.nodes[index]
        else {
            return false;
        };
        let (query, before) = (&self.query, &self.nodes[parent]);
        let Ok(link) = links.outcome(&self.chart.mesh, candidate) else {
            return true;
        };
        if let Some(price) = query.price(link) {
            let walk = before.place.point.distance(link.from) / query.speed;
            let is_it = |it: &&Setback| {
                it.from.distance(link.from) + it.to.distance(link.to) < SETBACK_RADIUS
            };
            let penalty = SETBACK_PENALTY * query.setbacks.iter().filter(is_it).count() as f32;
            let (cost, place) = (
                before.cost + walk + price + penalty,
                Place {
                    point: link.to,
                    ..place
                },
            );
            self.push(Node {
                place,
                cost,
                parent,
                via: Via::Link(links.clone(), candidate),
            });
        }
        true
    }

    fn expand(&mut self, parent: usize) {
        let (mesh, query) = (self.chart.mesh, self.query);
        let Node {
            place: Place { polygon, point },
            cost,
            ..
        } = self.nodes[parent];
        let sheet = mesh.sheet(polygon.tile);
        let pace = sheet.polygons[polygon.index].cost / query.speed;
        mesh.neighbours(&sheet, polygon, |polygon, ends| {
            let place = Place {
                polygon,
                point: crossing_point(ends, point, query.goal),
            };
            let is_in_the_way = |it: &&Setback| {
                it.cause != Cause::Missed
                    && ends.iter().all(|end| end.distance(it.to) < SETBACK_RADIUS)
            };
            let penalty =
                SETBACK_PENALTY * query.setbacks.iter().filter(is_in_the_way).count() as f32;
            let cost = cost + point.distance(place.point) * pace + penalty;
            self.push(Node {
                place,
                cost,
                parent,
                via: Via::Portal(ends),
            });
        });
        let links = self.chart.links(polygon.tile);
        for index in links.starting_on(polygon.index) {
            let candidate = &links.candidates[index];
            let (from, place) = (candidate.from.point, candidate.to);
            let seconds = from.distance(place.point) / query.speed;
            let least = match candidate.is_a_climb(&mesh) {
                true => query.price_of_leap(seconds),
                false => seconds * query.preferences.leap_cost.as_f32().min(1.0),
            };
            let cost = cost + point.distance(from) * pace + least;
            self.push(Node {
                place,
                cost,
                parent,
                via: Via::Unproved(links.clone(), index),
            });
        }
    }

    fn push(&mut self, node: Node) {
        let (query, point) = (self.query, node.place.point);
        let detour = query.from.distance(point) + point.distance(query.goal)
            - query.from.distance(query.goal);
        if detour < DETOUR && !self.is_outdone(&node) {
            let left = query.least_walk(self.chart, point, query.goal) + self.toll(node.place);
            let estimate = node.cost + left;
            self.frontier
                .push(Reverse((estimate.to_bits(), self.nodes.len())));
            self.nodes.push(node);
        }
    }

    /// Whether its polygon has been entered from the same one already, or in a way that leads here sooner.
    fn is_outdone(&self, node: &Node) -> bool {
        let origin = |it: &Node| {
            matches!(it.via, Via::Portal(_)).then(|| self.nodes[it.parent].place.polygon)
        };
        let entries = self
            .entries
            .get(&node.place.polygon)
            .map_or(&[][..], Vec::as_slice);
        entries.iter().map(|&it| &self.nodes[it]).any(|known| {
            let walk = known.place.point.distance(node.place.point) / self.query.speed;
            known.cost + walk <= node.cost + 1e-3
                || origin(node).is_some() && origin(node) == origin(known)
        })
    }

    fn legs(&self, last: usize, end: Vec3) -> Vec<Leg> {
        let mesh = &self.chart.mesh;
        let mut path: Vec<_> =
            std::iter::successors(Some(last), |&it| (it > 0).then(|| self.nodes[it].parent))
                .collect();
        path.reverse();
        let (mut legs, mut portals) = (Vec::new(), Vec::new());
        let mut points = vec![self.nodes[0].place.point];
        let mut walk = |points: &[Vec3], link: Option<&Link>| {
            let corners = smooth(mesh, points);
            let (last, before) = (corners.len() - 1, legs.len());
            legs.extend(corners[1..].iter().map(|&to| Leg { to, link: None }));
            legs[before + last - 1].link = link.cloned();
        };
        for index in path {
            match &self.nodes[index].via {
                &Via::Portal(ends) => portals.push(ends),
                Via::Link(links, index) => {
                    let (candidate, link) = (
                        &links.candidates[*index],
                        links.outcome(mesh, *index).as_ref().ok(),
                    );
                    points.extend(pull_taut(
                        points[points.len() - 1],
                        &portals,
                        candidate.from.point,
                    ));
                    points.extend(link.map(|it| it.from));
                    walk(&points, link);
                    points = link
                        .map(|it| it.to)
                        .into_iter()
                        .chain([candidate.to.point])
                        .collect();
                    portals.clear();
                }
                Via::Start | Via::Unproved(..) => {}
            }
        }
        points.extend(pull_taut(points[points.len() - 1], &portals, end));
        walk(&points, None);
        legs
    }
}

/// The point of a portal that makes the way from `from` to `goal` shortest, seen from above.
fn crossing_point(ends: [Vec3; 2], from: Vec3, goal: Vec3) -> Vec3 {
    let (along, length) = (ends[1] - ends[0]).xz().normalize_and_length();
    let [from, goal] = [from, goal].map(|it| (it - ends[0]).xz());
    let [near, far] = [from, goal].map(|it| along.perp_dot(it).abs());
    let point = from.lerp(goal, near / (near + far).max(1e-6));
    ends[0].lerp(
        ends[1],
        (point.dot(along) / length.max(1e-6)).clamp(0.0, 1.0),
    )
}
