//! A mover's jumps, dashes and launches on flat ground, flown by core's own rules at the project's tick rate.
//!
//! A jump starts at full speed. Each starts from the origin, along +X, with +Y up.

use glam::Vec3;
use godot::classes::ProjectSettings;
use godot::obj::Singleton;
use lightfoot_core::bounded::{Bounded, Delta, Seconds};
use lightfoot_core::movement::abilities::{Dash, LedgeGrab, Status};
use lightfoot_core::movement::{Event, Input, Simulation, Tuning};

/// A jump can be tuned to last for hours.
const MOST_TICKS: usize = 3000;

/// The length of a tick in the game, which the editor's own rate need not match.
pub(crate) fn project_delta() -> Option<Delta> {
    let rate = ProjectSettings::singleton().get("physics/common/physics_ticks_per_second");
    Delta::new(1.0 / f64::from(rate.try_to::<i32>().ok()?)).ok()
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Gait {
    Held,
    Tapped,
    Sprinting,
}

/// When in its window each air jump is made.
#[derive(Clone, Copy)]
pub(crate) enum Timing {
    Earliest,
    Latest,
    /// At the top of the jump before it.
    Highest,
}

#[derive(Clone)]
pub(crate) struct Arc {
    /// The mover after each tick, from take-off until just before it lands.
    ticks: Vec<Simulation>,
    /// None if it is still in the air when the preview ends.
    touchdown: Option<Vec3>,
    start: Vec3,
    input: Input,
    delta: Delta,
    /// The tick of its latest jump, and of its first air jump or its dash.
    jumped_at: usize,
    branched_at: usize,
}

impl Arc {
    pub fn new(mut tuning: Tuning, gait: Gait, delta: Delta) -> Self {
        tuning.walk.acceleration_time = Seconds::ZERO;
        tuning.jump.hold_to_rejump = false;
        let mut input = Input::default();
        input.direction = Vec3::X;
        input.sprint = gait == Gait::Sprinting;
        let mut mover = Simulation::on_flat_ground(tuning);
        mover.step(input, delta);
        input.jump_held = gait != Gait::Tapped;
        let mut arc = Self::starting(mover, input, delta);
        arc.press_after(0);
        arc
    }

    /// The flight of a mover that stands on a spring, with this `stick` held from then on. None if
    /// the spring does not lift it.
    pub fn off_spring(tuning: Tuning, launch: Vec3, stick: Vec3, delta: Delta) -> Option<Self> {
        let (mut mover, mut input) = (Simulation::on_flat_ground(tuning), Input::default());
        mover.step(input, delta);
        input.direction = stick;
        let mut arc = Self::starting(mover.clone(), input, delta);
        mover.step_on_spring(launch, input, delta);
        if mover.is_grounded() {
            return None;
        }
        arc.ticks.push(mover);
        arc.fly_on(input);
        Some(arc)
    }

    /// A dash along the ground, from where this jump takes off.
    pub fn dash_instead(&self, dash: &Dash) -> Option<Self> {
        let (mut arc, has_ended) = self.dashed(dash, 0)?;
        arc.touchdown = has_ended.then(|| arc.at(arc.ticks.len() - 1));
        Some(arc)
    }

    /// None if it cannot dash in the air.
    pub fn with_dash_at_the_top(&self, dash: &Dash) -> Option<Self> {
        let top = Some(self.highest_tick()).filter(|&tick| tick > 0)?;
        let (mut arc, _) = self.dashed(dash, top)?;
        arc.fly_on(self.input);
        Some(arc)
    }

    /// Where the feet and the rim are when a collider this `tall` catches the highest ledge that
    /// its latest jump reaches.
    pub fn highest_ledge(&self, grab: &LedgeGrab, tall: f32) -> Option<(Vec3, Vec3)> {
        (self.highest_tick()..self.ticks.len()).find_map(|tick| {
            let height = self.ticks[tick].highest_ledge(grab, tall, self.delta)?;
            Some((self.at(tick), self.at(tick) + Vec3::Y * height))
        })
    }

    /// The same jump with every air jump that it allows, if it allows any.
    pub fn with_air_jumps(&self, timing: Timing) -> Option<Self> {
        let mut arc = self.clone();
        arc.branched_at = self.pick(timing)?;
        while let Some(tick) = arc.pick(timing) {
            arc.press_after(tick);
        }
        Some(arc)
    }

    /// From take-off, or from the first air jump or the dash if there is one.
    pub fn points(&self) -> Vec<Vec3> {
        let flown = (self.branched_at..self.ticks.len()).map(|tick| self.at(tick));
        flown.chain(self.touchdown).collect()
    }

    /// Where the mover is at each tick on which a press is an air jump.
    pub fn window(&self) -> Vec<Vec3> {
        self.open_ticks().map(|tick| self.at(tick)).collect()
    }

    /// The top of its latest jump.
    pub fn apex(&self) -> Vec3 {
        self.at(self.highest_tick())
    }

    pub fn reach(&self) -> Option<f32> {
        self.touchdown.map(|point| point.x)
    }

    fn starting(mover: Simulation, input: Input, delta: Delta) -> Self {
        Self {
            start: mover.position(),
            ticks: vec![mover],
            touchdown: None,
            input,
            delta,
            jumped_at: 0,
            branched_at: 0,
        }
    }

    /// This arc up to `tick` and then a dash, if one starts, and whether that has ended.
    fn dashed(&self, dash: &Dash, tick: usize) -> Option<(Self, bool)> {
        let (mut arc, mut dash, mut status) = (self.clone(), dash.clone(), Status::default());
        arc.ticks.truncate(tick + 1);
        (arc.branched_at, arc.touchdown) = (tick, None);
        let mut mover = arc.ticks[tick].clone();
        status.begin_step(true);
        status.events.clear();
        while arc.ticks.len() < MOST_TICKS {
            mover.step_with(&mut dash, &mut status, self.input, self.delta);
            arc.ticks.push(mover.clone());
            if !status.active {
                break;
            }
        }
        let has_started = !status.events.is_empty();
        has_started.then_some((arc, !status.active))
    }

    fn at(&self, tick: usize) -> Vec3 {
        self.ticks[tick].position() - self.start
    }

    fn highest_tick(&self) -> usize {
        let ticks = self.jumped_at..self.ticks.len();
        let highest = ticks.max_by(|&a, &b| self.at(a).y.total_cmp(&self.at(b).y));
        highest.unwrap_or(0)
    }

    fn pick(&self, timing: Timing) -> Option<usize> {
        let mut open = self.open_ticks();
        match timing {
            Timing::Earliest => open.next(),
            Timing::Latest => open.next_back(),
            Timing::Highest => {
                let top = self.highest_tick();
                open.min_by_key(|tick| tick.abs_diff(top))
            }
        }
    }

    /// Tried, since a press just before landing is kept for the ground.
    fn open_ticks(&self) -> impl DoubleEndedIterator<Item = usize> {
        (self.jumped_at + 1..self.ticks.len().min(MOST_TICKS - 1)).filter(|&tick| {
            let mover = &self.ticks[tick];
            let press = || mover.clone().step(self.press(), self.delta);
            mover.can_air_jump() && press().contains(&Event::AirJumped)
        })
    }

    fn press(&self) -> Input {
        let mut input = self.input;
        input.jump_pressed = true;
        input
    }

    /// Flies on from `tick`, with a press, to the ground.
    fn press_after(&mut self, tick: usize) {
        self.ticks.truncate(tick + 1);
        (self.jumped_at, self.touchdown) = (tick, None);
        self.fly_on(self.press());
    }

    /// Flies from its last tick to the ground, with `input` on the first tick of that.
    fn fly_on(&mut self, mut input: Input) {
        let mut mover = self.ticks[self.ticks.len() - 1].clone();
        while self.ticks.len() < MOST_TICKS {
            mover.step(input, self.delta);
            if mover.is_grounded() {
                self.touchdown = Some(self.find_touchdown(input) - self.start);
                return;
            }
            self.ticks.push(mover.clone());
            input = self.input;
        }
    }

    /// The last tick walks on after it lands, which would overstate the reach.
    fn find_touchdown(&self, input: Input) -> Vec3 {
        let after = |seconds| {
            let mut mover = self.ticks[self.ticks.len() - 1].clone();
            mover.step(input, Delta::new(seconds).unwrap_or(self.delta));
            mover
        };
        let (mut aloft, mut down) = (0.0, self.delta.get());
        for _ in 0..16 {
            let middle = f64::midpoint(aloft, down);
            match after(middle).is_grounded() {
                true => down = middle,
                false => aloft = middle,
            }
        }
        after(down).position()
    }
}
