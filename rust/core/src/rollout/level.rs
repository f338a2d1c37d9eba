//! A timeline, with the player who is to get through it and the rules that a route has to keep.

use std::sync::Arc;

use glam::Vec3;

use super::profile::Player;
use super::profile::Profile;
use super::space::{Spot, Upright};
use crate::geometry::{Backs, Body, Bounds, Geometry, RayHit, View};
use crate::movement::Tuning;
use crate::movement::abilities::Motion;
use crate::movement::bridge::{AbilityState, Mover};
use crate::timeline::{Mark, Timeline};

/// A featureless floor that is wider than this many metres both ways is a plain.
const PLAIN_WIDTH: f32 = 60.0;
/// A level's only plain is searched this many metres past all that is on it.
const PLAIN_MARGIN: f32 = 12.0;
/// A flight is followed this many metres beside all that there is, and this many below.
const SIDE_MARGIN: f32 = 40.0;
const DEPTH_MARGIN: f32 = 3.0;
/// A change is a one-off if nothing has followed it for this many seconds. One that is over within
/// this many of the start is only a door that swings.
const REST_TIME: f32 = 5.0;
const SWING_TIME: f32 = 1.5;
/// A search for a claim also tries a player who jumps this much farther and higher.
const STRETCH: f64 = 1.02;

/// The scripts of the player's abilities. Only the thread that the level was loaded on can run them.
pub trait Scripts {
    /// The turn of the ability at `index`, in a step that `view` has begun with the mover as `before`.
    /// If the script puts the mover elsewhere, that is the whole step, and it returns the result.
    fn run(
        &self,
        index: usize,
        ability: &mut AbilityState,
        motion: &mut Motion,
        view: &View,
        before: &Mover,
    ) -> Option<Mover>;
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Rules {
    /// If no guard may leave calm: how much of the way to suspicion a route may take one.
    pub calm_share: Option<f64>,
    /// A guard may leave calm after all, for something other than the player.
    pub allows_lures: bool,
    /// A route is also safe from hazards and guards if it is this many ticks late.
    pub late_ticks: u32,
    /// The fewest ticks in any press's window.
    pub least_window: u32,
    /// A mark is reached only at a time when the player could stay there for this many ticks.
    pub grace: u32,
    /// Areas that have broken a route.
    pub avoided: Vec<usize>,
    /// Global places at which a route has broken.
    pub banned: Vec<Vec3>,
    /// Places that a leap was too tight to come down on.
    pub tight_landings: Vec<Spot>,
}

pub(crate) struct Level {
    pub timeline: Timeline,
    pub player: Player,
    pub profile: Profile,
    pub upright: Upright,
    pub rules: Rules,
    /// The tick from which the player is planned for.
    pub start: u32,
    /// Upright. Outside it, the player has left the level.
    pub bounds: Bounds,
    /// The tick at which a guard leaves calm who must not, as on finding a body, and that guard.
    pub alarm: Option<(u32, usize)>,
    /// Where the player starts.
    home: Vec3,
}

impl Level {
    pub fn new(
        timeline: Timeline,
        player: Player,
        mover: &Mover,
        rules: Rules,
        start: u32,
    ) -> Self {
        let upright = Upright::of(player.setup.rules.up);
        let mut level = Self {
            profile: Profile::of(&player, mover, upright),
            timeline,
            player,
            upright,
            rules,
            start,
            bounds: Bounds::EMPTY,
            alarm: None,
            home: upright.inward(mover.position),
        };
        level.index();
        level
    }

    /// One with no bounds, in which nothing changes. `geometry` has been indexed.
    pub fn still(geometry: Arc<Geometry>, player: Player, profile: Profile) -> Self {
        let mut timeline = Timeline::default();
        timeline.geometry = geometry;
        Self {
            alarm: None,
            upright: Upright::of(player.setup.rules.up),
            timeline,
            player,
            profile,
            rules: Rules::default(),
            start: 0,
            bounds: Bounds::around([Vec3::MIN, Vec3::MAX]),
            home: Vec3::ZERO,
        }
    }

    /// Makes it ready for questions, once its timeline has grown.
    pub fn index(&mut self) {
        self.timeline.index(self.start);
        self.bounds = self.measure();
        self.alarm = (self.timeline.first_alarm(self.start)).filter(|_| !self.rules.allows_lures);
    }

    /// How many of the things that decide where the player can go are known to change.
    pub fn changing_terrain(&self) -> usize {
        let states = self
            .geometry()
            .changing()
            .iter()
            .map(|&it| self.geometry().track(it).from(self.start));
        states
            .filter_map(|mut it| it.find(|it| it.1.shapes_the_way()))
            .count()
    }

    /// Whether any of those never comes to rest.
    pub fn has_moving_terrain(&self) -> bool {
        self.last_changes().any(|it| !self.is_at_rest(it))
    }

    /// The tick by which those that do come to rest have, unless they do so at once.
    pub fn rest_tick(&self) -> Option<u32> {
        let last = self.last_changes().filter(|&it| self.is_at_rest(it)).max();
        last.filter(|&it| it > self.start + self.ticks(SWING_TIME))
    }

    fn last_changes(&self) -> impl Iterator<Item = u32> {
        let geometry = self.geometry();
        let is_planned =
            |it: &Body| it.shapes_the_way() && it.solid().is_none_or(|it| !it.is_loose);
        let tracks = geometry.changing().iter().map(|&it| geometry.track(it));
        let tracks = tracks.filter(move |it| it.from(0).any(|it| is_planned(it.1)));
        tracks.map(|it| it.last_change())
    }

    fn is_at_rest(&self, last_change: u32) -> bool {
        last_change + self.ticks(REST_TIME) < self.timeline.end()
    }

    /// Whether the end of its timeline says too little of what follows, for two loads to be compared.
    pub fn is_lively(&self) -> bool {
        let geometry = self.geometry();
        let stirs = |&index: &usize| {
            let track = geometry.track(index);
            let is_own_will = |it: &Body| it.solid().is_some_and(|it| it.is_actor || it.is_loose);
            !self.is_at_rest(track.last_change())
                && !geometry.first_state(index).is_some_and(is_own_will)
        };
        self.rules.calm_share.is_some() || geometry.changing().iter().any(stirs)
    }

    /// Makes the player a little better, and returns its real tuning.
    pub fn stretch(&mut self) -> Tuning {
        let real = self.player.setup.tuning;
        self.retune(real.stretched(STRETCH));
        real
    }

    pub fn retune(&mut self, tuning: Tuning) {
        (self.player.setup.tuning, self.profile.tuning) = (tuning, tuning);
    }

    /// As it is at the start, or else as it first appears after that.
    pub fn first_mark(&self, mark: usize) -> Option<&Mark> {
        Some(self.timeline.marks.get(mark)?.from(self.start).next()?.1)
    }

    #[inline]
    pub fn geometry(&self) -> &Geometry {
        &self.timeline.geometry
    }

    pub fn ticks(&self, seconds: f32) -> u32 {
        self.profile.ticks(seconds)
    }

    /// `point` on `body`, if that is one that moves.
    pub fn spot(&self, body: Option<usize>, point: Vec3, tick: u32) -> Spot {
        let carrier = body.filter(|&it| self.geometry().moves(it));
        match carrier.and_then(|it| self.geometry().body(it, tick)) {
            Some(body) => Spot {
                carrier,
                local: body.to_local(self.upright.outward(point)),
            },
            None => Spot::fixed(point),
        }
    }

    #[inline]
    pub fn locate(&self, spot: Spot, tick: u32) -> Vec3 {
        let Some(carrier) = spot.carrier else {
            return spot.local;
        };
        let body = self
            .geometry()
            .body(carrier, tick)
            .or_else(|| self.geometry().first_state(carrier));
        self.upright
            .inward(body.map_or(spot.local, |it| it.to_global(spot.local)))
    }

    /// The first terrain on a line.
    pub fn ray(&self, tick: u32, from: Vec3, to: Vec3) -> Option<RayHit> {
        self.ray_among(tick, from, to, |_, body| body.is_terrain())
    }

    /// The same, of the terrain that never changes and that cannot be jumped through.
    pub fn lasting_ray(&self, from: Vec3, to: Vec3) -> Option<RayHit> {
        self.ray_among(self.start, from, to, |index, body| {
            self.is_lasting(index, body)
        })
    }

    /// The same, of the terrain that has no change left to make by `tick`, such as a door that has shut.
    pub fn settled_ray(&self, tick: u32, from: Vec3, to: Vec3) -> Option<RayHit> {
        self.ray_among(tick, from, to, |index, body| {
            let has_settled = || self.geometry().track(index).last_change() < tick;
            is_a_barrier(body) && (!self.geometry().changes(index) || has_settled())
        })
    }

    pub fn is_lasting(&self, index: usize, body: &Body) -> bool {
        is_a_barrier(body) && !self.geometry().changes(index)
    }

    pub fn ray_among(
        &self,
        tick: u32,
        from: Vec3,
        to: Vec3,
        admits: impl Fn(usize, &Body) -> bool,
    ) -> Option<RayHit> {
        let line = [from, to].map(|it| self.upright.outward(it));
        self.geometry()
            .ray(tick, line, Backs::Open, admits)
            .map(|hit| RayHit {
                point: self.upright.inward(hit.point),
                normal: self.upright.inward(hit.normal),
                ..hit
            })
    }

    /// Upright. `None` while the mark is not there.
    pub fn bounds_of_mark(&self, mark: usize, tick: u32) -> Option<Bounds> {
        Some(
            self.upright
                .bounds_in(self.timeline.bounds_of_mark(mark, tick)?),
        )
    }

    /// Where feet near `from` have to go, to get the player well into a mark.
    pub fn aim_for_mark(&self, mark: usize, from: Vec3, tick: u32) -> Option<Vec3> {
        let bounds = self.bounds_of_mark(mark, tick)?;
        let rim = bounds.nearest(from);
        let inside = rim.move_towards(bounds.centre().with_y(rim.y), 2.0 * self.profile.radius);
        let is_a_point = bounds.size() == Vec3::ZERO;
        let headroom = if is_a_point {
            0.0
        } else {
            self.profile.height * 0.8
        };
        Some(inside.with_y(from.y.clamp(bounds.min.y - headroom, bounds.max.y)))
    }

    /// The last tick at which anything changes that a route has to mind.
    pub fn last_change(&self) -> u32 {
        let bodies =
            (self.geometry().changing().iter()).map(|&it| self.geometry().track(it).last_change());
        let senses = self
            .rules
            .calm_share
            .map(|_| self.timeline.last_change_of_senses());
        bodies.chain(senses).fold(0, u32::max)
    }

    fn measure(&self) -> Bounds {
        let geometry = self.geometry();
        let bodies = geometry.indices().filter_map(|it| {
            Some((
                geometry.first_state(it)?,
                self.upright.bounds_in(geometry.swept(it)),
            ))
        });
        let is_wide = |bounds: Bounds| bounds.size().x.min(bounds.size().z) > PLAIN_WIDTH;
        // An area as wide as a plain is a kill floor, or the weather.
        let (wide, rest): (Vec<_>, Vec<_>) =
            bodies.partition(|(body, bounds)| is_wide(*bounds) && body.shape.is_featureless());
        let plains: Vec<_> = wide
            .iter()
            .filter(|it| it.0.is_terrain())
            .map(|it| it.1)
            .collect();
        let marks = (0..self.timeline.marks.len())
            .filter_map(|it| self.bounds_of_mark(it, self.start.max(1)));
        let guards = self
            .timeline
            .guards
            .iter()
            .filter_map(|it| it.at(self.start));
        let guards = guards.map(|it| self.upright.bounds_in(it.range()));
        let contents = rest
            .iter()
            .map(|it| it.1)
            .chain(marks.filter(|it| !is_wide(*it)))
            .chain(guards);
        let contents = contents.fold(Bounds::at(self.home), Bounds::joined);
        let all = plains.iter().copied().fold(contents, Bounds::joined);
        let mut bounds = match plains.len() {
            1 => contents.grown(PLAIN_MARGIN),
            _ => all.grown(SIDE_MARGIN),
        };
        (bounds.min.y, bounds.max.y) = (all.min.y - DEPTH_MARGIN, f32::MAX);
        bounds
    }
}

fn is_a_barrier(body: &Body) -> bool {
    body.is_terrain() && body.solid().is_some_and(|it| !it.is_one_way)
}
