//! What the floor map can show, and in which colours.

use godot::prelude::*;

/// Values, and their colours. Those in between are blended.
type Scale = [(f64, Color); 2];

const HOT: Color = Color::from_rgb(1.0, 0.15, 0.1);
const MILD: Color = Color::from_rgb(1.0, 0.9, 0.2);
const SAFE: Color = Color::from_rgb(0.2, 0.6, 1.0);
const COVERED: Color = Color::from_rgb(0.2, 0.85, 0.35);
const SECONDS: Scale = [(0.5, HOT), (2.0, MILD)];
const PERCENT: Scale = [(50.0, HOT), (5.0, MILD)];
const STRONG: f32 = 0.55;
const FAINT: f32 = 0.25;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Topic {
    #[default]
    TimeToSpot,
    TimeWatched,
    Reach,
}

/// What is known of a place on the floor.
#[derive(Clone, Copy)]
pub(super) struct Danger {
    /// The least that a target lasts there, at any moment.
    pub seconds: f64,
    /// The share of the time for which no guard sees it.
    pub unwatched: f64,
    pub is_covered: bool,
    pub is_reached: bool,
}

impl Danger {
    pub const NONE: Self = Self {
        seconds: f64::INFINITY,
        unwatched: 1.0,
        is_covered: false,
        is_reached: false,
    };

    /// With that from another guard. Rounds of different lengths drift, so each is as likely at any time.
    pub fn and(self, other: Self) -> Self {
        Self {
            seconds: self.seconds.min(other.seconds),
            unwatched: self.unwatched * other.unwatched,
            is_covered: self.is_covered || other.is_covered,
            is_reached: self.is_reached || other.is_reached,
        }
    }
}

impl Topic {
    pub const ALL: [Self; 3] = [Self::TimeToSpot, Self::TimeWatched, Self::Reach];

    pub fn title(self) -> &'static str {
        match self {
            Self::TimeToSpot => "Time to Spot",
            Self::TimeWatched => "Time Watched",
            Self::Reach => "Guards' Reach",
        }
    }

    pub fn legend(self) -> Vec<(Color, String)> {
        let [hot, mild] = match self {
            Self::TimeToSpot => [
                format!("≤{} s", SECONDS[0].0),
                format!("≥{} s", SECONDS[1].0),
            ],
            Self::TimeWatched => [format!("≥{}%", PERCENT[0].0), format!("≤{}%", PERCENT[1].0)],
            Self::Reach => {
                let reached = (HOT, "a guard can get here".into());
                return vec![reached, (SAFE, "none can".into())];
            }
        };
        let unseen = [(SAFE, "unseen".into()), (COVERED, "cover".into())];
        [[(HOT, hot), (MILD, mild)], unseen].concat()
    }

    pub fn color(self, danger: Danger) -> Color {
        let is_seen = danger.seconds.is_finite();
        match self {
            Self::Reach if danger.is_reached => HOT.with_alpha(FAINT),
            Self::Reach => SAFE.with_alpha(STRONG),
            _ if !is_seen && danger.is_covered => COVERED.with_alpha(STRONG),
            _ if !is_seen => SAFE.with_alpha(FAINT),
            Self::TimeToSpot => blend(SECONDS, danger.seconds),
            Self::TimeWatched => blend(PERCENT, 100.0 * (1.0 - danger.unwatched)),
        }
    }
}

fn blend([(first, hot), (last, mild)]: Scale, value: f64) -> Color {
    let share = (value / first).log(last / first).clamp(0.0, 1.0);
    hot.lerp(mild, share).with_alpha(STRONG)
}
