//! Playing a route once, with each of its presses also made early and late, to find their windows.

use std::collections::BTreeMap;

use glam::Vec3;

use super::window::try_on;
use crate::route::course::{Course, Runner, Setback};
use crate::route::level::{Command, Errand, Level, Phase, Problem};
use crate::route::moves::{Act, Button, Cue, Leap, Move, Passage, Run, slipped};
use crate::route::reading::{Reading, Support};
use crate::route::space::Spot;

/// Seconds by which a press is shifted, each way. One that works for all of either is not timed.
const WIDEST_SHIFT: f32 = 0.6;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tick {
    pub command: Command,
    pub checkpoint: Vec3,
    pub feet: Vec3,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Press {
    Jump,
    AirJump,
    /// The jump button, which an ability took.
    WallJump,
    Ability(usize),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Timing {
    pub press: Press,
    pub feet: Vec3,
    /// How many ticks it could be made on.
    pub window: u32,
    /// Where its leap ends.
    pub(crate) landing: Spot,
}

pub struct Rehearsal {
    pub track: Vec<Tick>,
    pub tightest: Option<Timing>,
    /// Leaps with their presses nearer to the middle of their windows, by the index of their passage.
    pub easier: Vec<(usize, Leap)>,
}

impl Rehearsal {
    pub fn narrowest(&self) -> u32 {
        self.tightest.map_or(u32::MAX - 1, |it| it.window)
    }
}

/// A passage's index and that of its act.
type PressId = (usize, usize);

struct Trial<S> {
    run: Run<S>,
    press: PressId,
    shift: i32,
}

struct Gauge<'a, L: Level> {
    course: &'a mut Course<L>,
    route: &'a [Passage],
    goal: usize,
    widest: i32,
    trials: Vec<Trial<L::Saved>>,
    /// The shifts that work, each with where its leap took off.
    shifts: BTreeMap<(PressId, i32), Option<Spot>>,
    presses: BTreeMap<PressId, (Press, Vec3)>,
}

pub(in crate::route) async fn rehearse<L: Level>(
    course: &mut Course<L>,
    route: &[Passage],
    goal: usize,
) -> Result<Result<Rehearsal, Setback>, Problem> {
    let mut gauge = Gauge {
        widest: course.ticks(WIDEST_SHIFT) as i32,
        course,
        route,
        goal,
        trials: Vec::new(),
        shifts: BTreeMap::new(),
        presses: BTreeMap::new(),
    };
    let track = match gauge.play().await? {
        Ok(track) => track,
        Err(place) => return Ok(Err(gauge.course.setback(place))),
    };
    while !gauge.trials.is_empty() && gauge.course.limit_reached().is_none() {
        gauge.next_tick().await?;
    }
    // A trial that a limit has ended would count as a press that fails.
    if let Some(limit) = gauge.course.limit_reached() {
        return Ok(Err(Setback::CutShort(limit)));
    }
    let timings = gauge
        .presses
        .keys()
        .filter_map(|&press| gauge.timing(press));
    Ok(Ok(Rehearsal {
        track,
        tightest: timings.min_by_key(|it| it.window),
        easier: (0..route.len()).flat_map(|it| gauge.eased(it)).collect(),
    }))
}

impl<L: Level> Gauge<'_, L> {
    /// The inner error is the place at which it stopped.
    async fn play(&mut self) -> Result<Result<Vec<Tick>, Vec3>, Problem> {
        let (mut runner, mut track) = (self.course.start(), Vec::new());
        let ends_at_once = self.course.level.errand(self.goal) == Errand::Arrive;
        let mut was_at_goal = false;
        for (index, passage) in self.route.iter().enumerate() {
            self.add_trials(index, &runner);
            let mut run = Run::new(passage.plan.clone(), runner);
            let mut is_done = false;
            while !is_done {
                if self.course.is_out_of_time() {
                    return Ok(Err(run.reading().feet));
                }
                self.add_early_trials(index, &run.runner);
                self.next_tick().await?;
                let before = run.runner.clone();
                let Ok(done) = run.advance(self.course) else {
                    return Ok(Err(before.reading().feet));
                };
                self.note_press(index, &run, before.reading());
                let (
                    command,
                    &Reading {
                        checkpoint, feet, ..
                    },
                ) = (run.command, run.reading());
                track.push(Tick {
                    command,
                    checkpoint,
                    feet,
                });
                was_at_goal |= run.reading().goals.contains(&self.goal);
                if was_at_goal && ends_at_once {
                    return Ok(Ok(track));
                }
                is_done = done;
            }
            runner = run.runner;
        }
        Ok(was_at_goal.then_some(track).ok_or(runner.reading().feet))
    }

    async fn next_tick(&mut self) -> Result<(), Problem> {
        self.course.next_tick(Phase::Timing).await?;
        self.trials.retain_mut(|trial| {
            let verdict = try_on(
                self.course,
                &mut trial.run,
                &self.route[trial.press.0],
                self.goal,
            );
            if verdict == Some(true) {
                self.shifts
                    .insert((trial.press, trial.shift), trial.run.mark());
            }
            verdict.is_none()
        });
        Ok(())
    }

    /// At the start of a passage.
    fn add_trials(&mut self, index: usize, runner: &Runner<L::Saved>) {
        let plan = &self.route[index].plan;
        for (act, _) in plan.presses() {
            for shift in (-self.widest..=self.widest).filter(|&shift| shift != 0) {
                let leap = plan.leap().and_then(|leap| slipped(leap, act, shift));
                self.add_trial(leap, runner, (index, act), shift);
            }
        }
    }

    /// Take-offs that come before their own passages have begun. They count until another press.
    fn add_early_trials(&mut self, index: usize, runner: &Runner<L::Saved>) {
        let is_pressing = |it: &Passage| it.plan.presses().next().is_some();
        let next = (index + 1..self.route.len()).find(|&it| is_pressing(&self.route[it]));
        let Some(next) = next.filter(|_| runner.reading().support == Some(Support::Ground)) else {
            return;
        };
        let passage = &self.route[next];
        if let Some(
            leap @ &Leap {
                cue: Cue::Tick(cue),
                ..
            },
        ) = passage.plan.leap()
            && leap.acts[0].delay == 0
            && !is_pressing(&self.route[index])
        {
            let shift = self.course.tick() as i32 - (passage.ticks.start + cue) as i32;
            let cue = Cue::Tick(0);
            let leap = (shift >= -self.widest).then(|| Leap {
                cue,
                ..leap.clone()
            });
            self.add_trial(leap, runner, (next, 0), shift);
        }
    }

    fn add_trial(
        &mut self,
        leap: Option<Leap>,
        runner: &Runner<L::Saved>,
        press: PressId,
        shift: i32,
    ) {
        let run = leap.map(|leap| Run::new(Move::Leap(leap), runner.clone()));
        self.trials
            .extend(run.map(|run| Trial { run, press, shift }));
    }

    fn note_press(&mut self, index: usize, run: &Run<L::Saved>, before: &Reading) {
        let (act, now) = (
            run.plan
                .presses()
                .find(|it| run.since_cue() == Some(it.1.delay + 1)),
            run.reading(),
        );
        let Some((act, it)) = act else {
            return;
        };
        let press = match it.button {
            Some(Button::Ability(ability)) => Press::Ability(ability),
            _ if now.air_jumped => Press::AirJump,
            _ if it.aim.is_some() => Press::WallJump,
            _ => Press::Jump,
        };
        self.presses.insert((index, act), (press, before.feet));
    }

    /// How many ticks early and late it works.
    fn window(&self, press: PressId) -> (i32, i32) {
        let count = |way: i32| {
            let works = |ticks: &i32| self.shifts.contains_key(&(press, way * ticks));
            (1..=self.widest).take_while(works).count() as i32
        };
        (count(-1), count(1))
    }

    fn timing(&self, id: PressId) -> Option<Timing> {
        let ((early, late), (press, feet)) = (self.window(id), self.presses[&id]);
        // Late without end, it can be taken at leisure. Early without end, the window is as wide as seen.
        (late < self.widest).then_some(Timing {
            press,
            feet,
            window: (1 + early + late) as u32,
            landing: self.route[id.0].end,
        })
    }

    /// With only its first press moved, and with all of them.
    fn eased(&self, index: usize) -> Vec<(usize, Leap)> {
        let (passage, mut leaps) = (&self.route[index], Vec::new());
        let Move::Leap(mut leap) = passage.loose_plan() else {
            return leaps;
        };
        for (act, &Act { delay, .. }) in passage.plan.presses() {
            let (early, late) = self.window((index, act));
            let shift = if late < self.widest {
                (late - early) / 2
            } else {
                0
            };
            let moved = match (delay, self.shifts.get(&((index, act), shift))) {
                (_, None) => None,
                (0, Some(mark)) => mark.map(|mark| {
                    let cue = Cue::Mark(mark, 2 * (passage.ticks.len() as u32) + 30);
                    Leap {
                        cue,
                        ..leap.clone()
                    }
                }),
                (_, Some(_)) => slipped(&leap, act, shift),
            };
            if let Some(moved) = moved {
                leap = moved;
                leaps.truncate(1);
                leaps.push((index, leap.clone()));
            }
        }
        leaps
    }
}
