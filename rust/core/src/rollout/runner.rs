//! One state of the player, and taking it on by a step.

use std::f32::consts::PI;
use std::slice;

use glam::Vec3;

use super::level::{Level, Scripts};
use super::reading::{Reading, Support};
use crate::bounded::{Bounded, Metres};
use crate::geometry::{Backs, Body, Bounds, View, ZoneView};
use crate::movement::Event;
use crate::movement::bridge::{self, Command, Mover};
use crate::stealth::bridge::Exposure;
use crate::stealth::noise_radius;
use crate::timeline::{Presence, RaysAt, Reach, is_open};

/// An imagined noise is this much louder, since the real guard listens a tick later.
const LOUDER: f64 = 1.05;
/// A route keeps this many metres from a place at which another has broken.
const BAN_RADIUS: f32 = 0.75;
/// How many metres the player's middle may be from something that it uses.
const ARMS_LENGTH: f32 = 1.0;
/// A route counts on this share of an interactor's reach, and of the angle that it may come from.
const SURE_SHARE: f32 = 0.85;
/// In metres: about how far the kit's pebble flies on level ground.
const THROW: std::ops::Range<f32> = 7.5..10.5;

#[derive(Clone)]
pub(crate) struct Runner {
    pub mover: Mover,
    pub reading: Reading,
    pub exposure: Exposure,
    /// For how many steps it has stayed where it is, with the same input.
    pub still_ticks: u32,
    command: Command,
}

/// Why a runner goes no farther.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Fault {
    /// With the area, unless it has fallen too far.
    Killed(Option<usize>),
    /// By this guard.
    Noticed(usize),
    /// It is out of the level, or has broken a rule.
    Lost,
    OutOfSteps,
}

/// Steps runners, on one thread.
pub(crate) struct Rollout<'a> {
    pub level: &'a Level,
    pub steps: u64,
    /// The marks to look out for, and those of them that have been reached.
    pub wanted: Vec<usize>,
    pub reached: Vec<usize>,
    allowance: u64,
    scripts: Option<&'a dyn Scripts>,
    view: View,
}

impl Runner {
    /// `mover` is the real one, after `tick` steps.
    pub fn new(level: &Level, mut mover: Mover, exposure: Exposure, tick: u32) -> Self {
        let geometry = level.geometry();
        let ground = mover.state.platform().and_then(|it| geometry.index_of(it));
        (mover.state).reanchor(
            ground
                .and_then(|it| geometry.body(it, tick))
                .map(|it| it.pose),
        );
        let mut before = Reading::default();
        before.tick = tick.wrapping_sub(1);
        Self {
            reading: Reading::of(level, &mover, ground, &before),
            mover,
            exposure,
            still_ticks: 0,
            command: Command::default(),
        }
    }

    /// For one from another load of `level`, in which its carrier had another id.
    pub fn adopt(&mut self, level: &Level) {
        let carrier = self
            .reading
            .spot
            .carrier
            .and_then(|it| level.geometry().body(it, self.tick()));
        if let Some(body) = carrier {
            self.mover.state.rebind_platform(Some(body.id));
        }
    }

    pub fn tick(&self) -> u32 {
        self.reading.tick
    }

    pub fn feet(&self) -> Vec3 {
        self.reading.feet
    }
}

impl<'a> Rollout<'a> {
    /// It makes at most `allowance` steps.
    pub fn new(level: &'a Level, scripts: Option<&'a dyn Scripts>, allowance: u64) -> Self {
        let (player, geometry) = (&level.player, level.timeline.geometry.clone());
        Self {
            level,
            steps: 0,
            wanted: Vec::new(),
            reached: Vec::new(),
            allowance,
            scripts,
            view: View::new(
                geometry,
                player.collider.clone(),
                player.setup.rules,
                level.profile.delta,
            ),
        }
    }

    pub fn is_out_of_steps(&self) -> bool {
        self.steps >= self.allowance
    }

    /// The bodies that it has run into since the last call, of those that change or could be made to.
    pub fn take_met(&mut self) -> Vec<usize> {
        std::mem::take(&mut self.view.met)
    }

    pub fn step(&mut self, runner: &mut Runner, command: Command) -> Result<(), Fault> {
        if self.is_out_of_steps() {
            return Err(Fault::OutOfSteps);
        }
        self.steps += 1;
        let (level, mover, tick) = (self.level, &mut runner.mover, runner.reading.tick + 1);
        let (geometry, setup, before) = (level.geometry(), &level.player.setup, mover.position);
        let zones = geometry.has_areas().then_some(ZoneView {
            geometry,
            tick,
            up: setup.rules.up,
        });
        self.view.begin(tick, before, mover.basis, &mover.state);
        let (scripts, mut teleported) = (self.scripts.map(|it| (it, mover.clone())), None);
        let stepped = bridge::step(
            mover,
            setup,
            level.outward(command),
            &mut self.view,
            zones,
            |index, ability, motion, view| {
                if let Some((scripts, before)) = &scripts
                    && teleported.is_none()
                {
                    teleported = scripts.run(index, ability, motion, view, before);
                }
            },
        );
        if let Some(Mover {
            state,
            position,
            basis,
            ..
        }) = teleported
        {
            (mover.state, mover.position, mover.basis) = (state, position, basis);
        }
        let ground = mover
            .state
            .platform()
            .filter(|_| !geometry.changing().is_empty());
        runner.reading = Reading::of(
            level,
            mover,
            ground.and_then(|it| geometry.index_of(it)),
            &runner.reading,
        );
        let is_still = mover.position.distance_squared(before) < 1e-10;
        let is_same = std::mem::replace(&mut runner.command, command) == command;
        runner.still_ticks = if is_still && is_same {
            runner.still_ticks + 1
        } else {
            0
        };

        self.check_rules(runner, &stepped.events)?;
        let zones = stepped.zones.iter().filter_map(|&it| geometry.index_of(it));
        self.check_hazards(runner, zones)?;
        self.face_guards(runner, self.noise(runner, &stepped.events), 1)?;
        self.note_marks(runner);
        Ok(())
    }

    /// Lets `ticks` pass for a runner that is at rest, with nothing near it that changes meanwhile.
    pub fn linger(&mut self, runner: &mut Runner, ticks: u32) -> Result<(), Fault> {
        let Runner { mover, reading, .. } = runner;
        reading.tick += ticks;
        self.view
            .begin(reading.tick, mover.position, mover.basis, &mover.state);
        self.face_guards(runner, None, ticks)?;
        self.note_marks(runner);
        Ok(())
    }

    /// Global. It holds all that `runner` could touch in a step or two.
    pub fn reach_of(&self, runner: &Runner) -> Bounds {
        self.view.bounds_at(runner.mover.position).grown(0.3)
    }

    pub fn is_at(&self, runner: &Runner, mark: usize) -> bool {
        let (level, tick, position) = (self.level, runner.tick(), runner.mover.position);
        let (geometry, profile) = (level.geometry(), &level.profile);
        match level.timeline.mark(mark, tick).map(|it| &it.reach) {
            None | Some(Reach::Off(_)) => false,
            Some(&Reach::Usable {
                body,
                reach,
                half_angle,
            }) => {
                let middle = position + self.view.centre();
                let is_in_reach = |it: &Body| {
                    let (way, back) = (middle - it.pose.origin, it.pose.rotation * Vec3::Z);
                    let [way, back] = [way, back].map(|it| level.upright.inward(it).with_y(0.0));
                    it.meets_ball(middle, reach * SURE_SHARE)
                        && (half_angle >= PI || way.angle_between(back) < half_angle * SURE_SHARE)
                        && self.sees(runner, it.bounds().centre(), Some(it))
                };
                geometry.swept(body).distance(middle) < reach
                    && geometry.body(body, tick).is_some_and(is_in_reach)
            }
            Some(&Reach::Throw(place)) => {
                runner.reading.is_on(Support::Ground)
                    && THROW.contains(&place.distance(position))
                    && self.sees(runner, place, None)
            }
            Some(&Reach::Area(body)) => {
                geometry.swept(body).meets(self.view.bounds_at(position))
                    && geometry
                        .body(body, tick)
                        .is_some_and(|it| self.view.touches(position, it))
            }
            Some(Reach::Beside(bounds)) => {
                bounds.distance(position + self.view.centre()) < ARMS_LENGTH
            }
            Some(&Reach::Marker {
                position,
                radius,
                ref own_bodies,
            }) => {
                let (feet, up) = (
                    level.upright.outward(runner.feet()),
                    level.player.setup.rules.up,
                );
                let sizes = [profile.height, profile.step_height()];
                feet.distance(position) <= radius
                    && is_open(
                        position,
                        feet,
                        up,
                        sizes,
                        &mut RaysAt {
                            geometry,
                            tick,
                            own_bodies,
                        },
                    )
            }
        }
    }

    /// Whether no wall is between its middle and the global `point`, but one inside a thing's `housing`.
    fn sees(&self, runner: &Runner, point: Vec3, housing: Option<&Body>) -> bool {
        let line = [runner.mover.position + self.view.centre(), point];
        let hit =
            (self.level.geometry()).ray(runner.tick(), line, Backs::Open, |_, it| it.is_terrain());
        hit.is_none_or(|hit| housing.is_some_and(|it| it.meets_ball(hit.point, 0.05)))
    }

    /// As [`Self::is_at`], for a runner that this has not stepped.
    pub fn finds_at(&mut self, runner: &Runner, mark: usize) -> bool {
        let Mover {
            position,
            basis,
            state,
            ..
        } = &runner.mover;
        self.view.begin(runner.tick(), *position, *basis, state);
        self.is_at(runner, mark)
    }

    fn note_marks(&mut self, runner: &Runner) {
        for index in 0..self.wanted.len() {
            let mark = self.wanted[index];
            if self.is_at(runner, mark) && !self.reached.contains(&mark) {
                self.reached.push(mark);
            }
        }
    }

    fn check_rules(&self, runner: &Runner, events: &[Event]) -> Result<(), Fault> {
        let (level, feet) = (self.level, runner.feet());
        let may = level.profile.may;
        if runner.mover.position.y < level.player.lowest_height {
            return Err(Fault::Killed(None));
        }
        let is_lost = !level.bounds.holds(Bounds::at(feet))
            || !may.jump && events.contains(&Event::Jumped)
            || !may.air_jump && events.contains(&Event::AirJumped)
            || level
                .rules
                .banned
                .iter()
                .any(|it| it.distance(runner.mover.position) < BAN_RADIUS);
        if is_lost { Err(Fault::Lost) } else { Ok(()) }
    }

    /// `zones` are those that the step has met.
    fn check_hazards(
        &self,
        runner: &Runner,
        mut zones: impl Iterator<Item = usize>,
    ) -> Result<(), Fault> {
        let (level, position) = (self.level, runner.mover.position);
        let kills = |index: usize, tick| {
            let body = level.geometry().body(index, tick);
            body.filter(|it| {
                it.area().is_some_and(|it| it.is_lethal) || level.rules.avoided.contains(&index)
            })
        };
        let mut killer = zones.find(|&it| kills(it, runner.tick()).is_some());
        level
            .geometry()
            .areas_in(self.view.bounds_at(position), |index| {
                let mut states = level
                    .ticks_to_mind(runner.tick())
                    .into_iter()
                    .filter_map(|it| kills(index, it));
                killer = killer.or_else(|| {
                    states
                        .any(|it| self.view.touches(position, it))
                        .then_some(index)
                });
            });
        killer.map_or(Ok(()), |area| Err(Fault::Killed(Some(area))))
    }

    fn noise(&self, runner: &Runner, events: &[Event]) -> Option<Metres> {
        self.level.rules.calm_share?;
        let (target, now) = (&self.level.player.target, &runner.reading);
        let walk = now
            .is_on(Support::Ground)
            .then(|| now.velocity.with_y(0.0).length().into());
        let landing = events.iter().find_map(|event| match event {
            &Event::Landed(speed) => Some(speed),
            _ => None,
        });
        let sounds = [
            (target.footstep_radius, walk),
            (target.landing_radius, landing),
        ];
        let radii = sounds
            .into_iter()
            .filter_map(|(nominal, speed)| noise_radius(nominal, speed? * LOUDER));
        radii.max_by(|one, other| one.get().total_cmp(&other.get()))
    }

    fn face_guards(
        &self,
        runner: &mut Runner,
        noise: Option<Metres>,
        ticks: u32,
    ) -> Result<(), Fault> {
        let (level, position) = (self.level, runner.mover.position);
        let Some(share) = level.rules.calm_share else {
            return Ok(());
        };
        if let Some((_, guard)) = level.alarm.filter(|it| it.0 <= runner.tick()) {
            return Err(Fault::Noticed(guard));
        }
        let (target, centre) = (&level.player.target, position + self.view.centre());
        let markers: Vec<_> = target
            .sight_points
            .iter()
            .map(|&it| position + it)
            .collect();
        let presence = Presence {
            target,
            position,
            points: if markers.is_empty() {
                slice::from_ref(&centre)
            } else {
                &markers
            },
            is_crouching: runner.mover.state.stance().is_crouched(),
            noise,
        };
        let seconds = f64::from(ticks) * level.player.setup.delta.get();
        let moments = level.ticks_to_mind(runner.tick());
        let guard =
            level
                .timeline
                .expose(&presence, &mut runner.exposure, &moments, (seconds, share));
        guard.map_or(Ok(()), |it| Err(Fault::Noticed(it)))
    }
}

impl Level {
    /// `command`, in the world's axes.
    pub fn outward(&self, mut command: Command) -> Command {
        command.input.direction = self.upright.outward(command.input.direction);
        command.aim = self.upright.outward(command.aim);
        command
    }

    /// Those at which a player who plans to be somewhere at `tick` may really be there.
    fn ticks_to_mind(&self, tick: u32) -> arrayvec::ArrayVec<u32, 3> {
        let late = self.rules.late_ticks;
        let lags = [
            Some(0),
            (late > 0).then_some(late),
            (late > 4).then_some(late / 2),
        ];
        lags.into_iter().flatten().map(|lag| tick + lag).collect()
    }
}
