//! What a mover is doing, as its animation shows it.
//!
//! It goes by what a snapshot holds, so a mover that is only restored shows the same.

use glam::Vec3;

use crate::movement::air_jump;
use crate::movement::input::Input;
use crate::movement::state::{Cause, Flight, Footing, State};
use crate::movement::tuning::Tuning;
use crate::time::{count_down, within};

/// A drop that is over in this many seconds, as from a stair or a kerb, is still a walk.
const BRIEF_DROP: f64 = 0.2;
/// A slower mover stands, in metres a second.
const LEAST_WALK: f32 = 0.1;
/// A mover that pushes at a wall meets it only on some ticks, and creeps between them. So for this
/// many seconds after each, it stands unless it has got to half its walking speed.
const BLOCKED_TIME: f64 = 0.1;
/// How long a landing lasts at least, in seconds.
const LANDING_TIME: f64 = 0.15;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Activity {
    #[default]
    Idle,
    Walk,
    Sprint,
    Crouch,
    Crawl,
    Jump,
    AirJump,
    Fall,
    Land,
}

impl Activity {
    pub const ALL: [Self; 9] = [
        Self::Idle,
        Self::Walk,
        Self::Sprint,
        Self::Crouch,
        Self::Crawl,
        Self::Jump,
        Self::AirJump,
        Self::Fall,
        Self::Land,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Walk => "walk",
            Self::Sprint => "sprint",
            Self::Crouch => "crouch",
            Self::Crawl => "crawl",
            Self::Jump => "jump",
            Self::AirJump => "air_jump",
            Self::Fall => "fall",
            Self::Land => "land",
        }
    }

    pub fn is_in_air(self) -> bool {
        matches!(self, Self::Jump | Self::AirJump | Self::Fall)
    }

    pub fn is_walking(self) -> bool {
        matches!(self, Self::Walk | Self::Sprint | Self::Crawl)
    }
}

impl State {
    /// `is_jump_shown` tells whether a jump that has stopped rising is not yet a fall.
    fn activity(
        &self,
        input: &Input,
        is_walking: bool,
        is_jump_shown: impl Fn(&Flight) -> bool,
    ) -> Activity {
        let is_brief = |it: &&Flight| it.cause == Cause::WalkedOff && within(it.clock, BRIEF_DROP);
        match self.flight().filter(|flight| !is_brief(flight)) {
            Some(flight) if flight.rise > 0.0 || is_jump_shown(flight) => {
                jump_of(flight).unwrap_or(Activity::Fall)
            }
            Some(_) => Activity::Fall,
            None => match (self.stance.is_crouched(), is_walking) {
                (true, true) => Activity::Crawl,
                (true, false) => Activity::Crouch,
                (false, true) if input.sprint => Activity::Sprint,
                (false, true) => Activity::Walk,
                (false, false) => Activity::Idle,
            },
        }
    }
}

fn jump_of(flight: &Flight) -> Option<Activity> {
    match flight.cause {
        Cause::Jump | Cause::Launch => Some(Activity::Jump),
        Cause::AirJump => Some(Activity::AirJump),
        Cause::WalkedOff | Cause::Dropped => None,
    }
}

/// All that an animator takes from a mover at one moment.
#[derive(Debug, Clone, Copy, Default)]
pub struct Reading {
    /// Never a landing, which takes two readings to see.
    pub activity: Activity,
    /// Across the ground, in metres a second.
    pub speed: f32,
    /// The same as a share of the walking speed.
    pub speed_share: f32,
    pub rise: f32,
    is_blocked: bool,
    is_placed: bool,
    flight: Option<Flight>,
}

impl Reading {
    pub fn of(state: &State, tuning: &Tuning, input: &Input) -> Self {
        let speed = (state.walk + state.momentum).length();
        // Steering counts as a walk, since a mover that turns back passes through rest.
        let (is_moving, is_steering) = (speed > LEAST_WALK, input.direction != Vec3::ZERO);
        let share = speed / tuning.walk.speed.0 as f32;
        Self {
            activity: state.activity(input, is_moving || is_steering, |_| false),
            speed,
            speed_share: if share.is_finite() { share } else { 0.0 },
            rise: state.rise() as f32,
            is_blocked: is_steering && !is_moving && state.rough_ticks > 0,
            is_placed: state.footing == Footing::Placed,
            flight: state.flight().copied(),
        }
    }

    /// For a tree whose jump clip times the air jump's window, and so plays to its end. It goes by
    /// the stick and not the speed, and a crouch or a sprint is a plain walk or stand.
    pub fn timed(state: &State, tuning: &Tuning, input: &Input) -> Self {
        let is_jump_shown = |flight: &Flight| air_jump::phase(flight, tuning) < 1.0;
        let activity = match state.activity(input, input.direction != Vec3::ZERO, is_jump_shown) {
            Activity::Sprint | Activity::Crawl => Activity::Walk,
            Activity::Crouch => Activity::Idle,
            activity => activity,
        };
        Self {
            activity,
            speed_share: input.direction.length(),
            ..Self::of(state, tuning, input)
        }
    }

    /// A correction that moves a jump by a few ticks is not a new one.
    fn has_jumped_since(&self, before: &Self) -> bool {
        let Some(now) = self
            .flight
            .filter(|it| it.rise > 0.0 && it.cause.is_timed())
        else {
            return false;
        };
        before.flight.is_none_or(|before| {
            !before.cause.is_timed()
                || now.air_jumps_used > before.air_jumps_used
                || before.rise <= 0.0 && now.clock < before.clock / 2.0
        })
    }
}

/// What to show in one frame.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Cue {
    pub activity: Activity,
    /// What goes on if the activity has no clip: the jump before a fall, the walk under a landing.
    pub beneath: Option<Activity>,
}

/// Follows a mover from frame to frame. What happens between two readings is not seen.
#[derive(Debug, Clone, Default)]
pub struct Timeline {
    last: Reading,
    since_landing: Option<f64>,
    /// Seconds for which it still counts as blocked.
    blocked_for: f64,
}

impl Timeline {
    /// Also tells whether a jump has begun, which plays its clip from the start. A mover that
    /// stands still takes the `landing_clip`'s seconds over its landing.
    pub fn advance(&mut self, reading: Reading, delta: f64, landing_clip: f64) -> (Cue, bool) {
        let before = std::mem::replace(&mut self.last, reading);
        self.blocked_for = match reading.is_blocked {
            true => BLOCKED_TIME,
            false => count_down(self.blocked_for, delta),
        };
        let is_held_up = self.blocked_for > 0.0 && reading.speed_share < 0.5;
        let activity = match reading.activity {
            Activity::Walk | Activity::Sprint if is_held_up => Activity::Idle,
            Activity::Crawl if is_held_up => Activity::Crouch,
            activity => activity,
        };
        let length = match activity {
            Activity::Idle => landing_clip.max(LANDING_TIME),
            _ => LANDING_TIME,
        };
        self.since_landing = match (before.activity.is_in_air(), activity.is_in_air()) {
            _ if reading.is_placed => None,
            (_, true) => None,
            (true, false) => Some(0.0),
            (false, false) => self.since_landing.map(|time| time + delta),
        }
        .filter(|&time| time < length);
        let (activity, beneath) = match activity {
            _ if self.since_landing.is_some() => (Activity::Land, Some(activity)),
            Activity::Fall => (activity, reading.flight.as_ref().and_then(jump_of)),
            _ => (activity, None),
        };
        (Cue { activity, beneath }, reading.has_jumped_since(&before))
    }

    /// An ability that brings the mover to the ground, as up a ladder, ends in no landing.
    pub fn skip_landing(&mut self) {
        (self.last.activity, self.since_landing) = (Activity::Idle, None);
    }
}
