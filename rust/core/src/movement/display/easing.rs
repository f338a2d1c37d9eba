//! Hiding what a mover does in one tick, by holding its model back and letting it catch up.

use glam::{DVec3, Vec3};

use crate::bounded::Seconds;
use crate::collision::GroundRules;
use crate::movement::event::Event;
use crate::movement::state::{Footing, State};

/// A model that would be left farther behind than this, in metres, goes along at once.
const FARTHEST: f32 = 3.0;
/// One that is nearer than this has caught up.
const NEAREST: f32 = 1e-4;
/// Motion is not expected to have gone on unseen for more seconds than this.
const LONGEST_GAP: f64 = 0.25;

/// Running totals of a mover's sudden moves. A reader compares them with those that it last saw.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Jolts {
    /// Of its steps and corner corrections.
    shift: DVec3,
    restores: u64,
    teleports: u64,
}

impl Jolts {
    pub fn note_step(&mut self, events: &[Event], state: &State) {
        for event in events {
            match *event {
                Event::Stepped(height) => self.shift += (state.up * height).as_dvec3(),
                Event::Slipped(shift) => self.shift += shift.as_dvec3(),
                _ => {}
            }
        }
    }

    pub fn note_restore(&mut self) {
        self.restores += 1;
    }

    pub fn note_teleport(&mut self) {
        self.teleports += 1;
    }

    pub fn has_restored_since(&self, before: &Self) -> bool {
        self.restores != before.restores
    }
}

/// A mover at one moment.
#[derive(Debug, Clone, Copy)]
struct Sample {
    time: f64,
    position: Vec3,
    velocity: Vec3,
}

#[derive(Debug, Clone, Default)]
pub struct Easing {
    offset: Vec3,
    jolts: Jolts,
    last: Option<Sample>,
    /// The mean velocities between the last three samples.
    seen: [Vec3; 2],
}

impl Easing {
    /// From the mover to where its model is shown.
    pub fn offset(&self) -> Vec3 {
        self.offset
    }

    /// The totals that it last saw.
    pub fn jolts(&self) -> &Jolts {
        &self.jolts
    }

    /// Holds the model back by whatever was sudden since the last call. `time` is in seconds.
    pub fn follow(&mut self, time: f64, position: Vec3, state: &State, jolts: Jolts) {
        let before = std::mem::replace(&mut self.jolts, jolts);
        let velocity = travel_velocity(state);
        let now = Sample {
            time,
            position,
            velocity,
        };
        let is_placed = jolts.teleports != before.teleports || state.footing == Footing::Placed;
        let Some(last) = self.last.filter(|_| !is_placed) else {
            (self.offset, self.last, self.seen) = (Vec3::ZERO, Some(now), Default::default());
            return;
        };
        let moved = position - last.position;
        // It is waiting for its next step or snapshot, which will cover this time too.
        if moved == Vec3::ZERO && velocity != Vec3::ZERO {
            return;
        }
        let elapsed = (time - last.time).clamp(0.0, LONGEST_GAP) as f32;
        self.offset -= if jolts.has_restored_since(&before) {
            self.unexplained(moved, elapsed, [last.velocity, velocity])
        } else {
            (jolts.shift - before.shift).as_vec3()
        };
        if !self.offset.is_finite() || self.offset.length() > FARTHEST {
            self.offset = Vec3::ZERO;
        }
        let mean = Some(moved / elapsed).filter(|it| it.is_finite());
        self.seen = mean.map_or(self.seen, |mean| [mean, self.seen[0]]);
        self.last = Some(now);
    }

    /// Lets the model catch up for `delta` seconds. It covers 63% of the way in `smoothing_time`.
    pub fn catch_up(&mut self, delta: f64, smoothing_time: Seconds) {
        if self.offset.length() < NEAREST || smoothing_time.0 == 0.0 {
            self.offset = Vec3::ZERO;
        } else {
            self.offset *= (-delta / smoothing_time.0).exp() as f32;
        }
    }

    /// A snapshot does not say how the mover got there. So steady is any motion between its own
    /// velocities, and what it has been seen to do twice running, as in a wind.
    fn unexplained(&self, moved: Vec3, elapsed: f32, [first, last]: [Vec3; 2]) -> Vec3 {
        let [newer, older] = self.seen;
        let (low, high) = (first.min(last), first.max(last));
        let (low, high) = (low.min(newer.max(older)), high.max(newer.min(older)));
        moved - moved.max(low * elapsed).min(high * elapsed)
    }
}

/// Its velocity with the climb of a slope, and with that of the ground.
fn travel_velocity(state: &State) -> Vec3 {
    let Footing::Grounded(ground) = state.footing else {
        return state.velocity();
    };
    let rules = GroundRules {
        up: state.up,
        ..GroundRules::default()
    };
    let own = state.velocity();
    let history = ground.anchor.and_then(|anchor| anchor.history);
    (ground.support.slope()).map_or(own, |slope| rules.along(own, slope))
        + history.map_or(Vec3::ZERO, |history| history.velocities[0])
}
