//! The snapshot of any of the three movers: what each has, then a section for each part that
//! differs from the usual. Fields with no comment are as in version 1.

use serde::{Deserialize, Serialize};

use super::ability::Ability;
use super::navigator::Navigator;
use crate::format::v1;

const USUAL_UP: [f32; 3] = [0.0, 1.0, 0.0];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    pub basis: [f32; 9],
    pub origin: [f32; 3],
    pub facing: Option<[f32; 9]>,
    pub controls: v1::Controls,
    pub walk: [f32; 3],
    pub footing: Footing,
    pub press: Option<v1::Press>,
    pub stance: v1::Stance,
    pub window_open: bool,
    pub rough_ticks: u8,
    pub platform: String,
    pub sections: Vec<Section>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Footing {
    Placed,
    Grounded {
        normal: [f32; 3],
        height: f32,
        surface: v1::Surface,
        /// In the space of the nearest node above both the mover and the platform.
        anchor: Option<v1::Anchor>,
    },
    Airborne(v1::Flight),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Section {
    /// Without it, the same as `origin`.
    GlobalOrigin([f32; 3]),
    /// Without it, +Y.
    Up([f32; 3]),
    /// This and the next two are zero if they are left out.
    Momentum([f32; 3]),
    ControlLock(f64),
    LandingWait(f64),
    /// The anchor is a global pose, as in version 1.
    GlobalAnchor,
    Ride(Ride),
    /// It has had no room, and is not yet free again.
    Crushed,
    /// One for each ability.
    Ability(Box<Ability>),
    /// The normal of the wall that the last step ran into.
    Wall([f32; 3]),
    /// An ability drove the last step.
    Driven,
    /// In the air, it holds on to the platform. It comes before `Ride`.
    Grip(v1::Anchor),
    /// The key of a spring that it is in.
    Spring(u32),
    /// Its navigator has a goal, or a move to finish.
    Navigator(Box<Navigator>),
    /// In the air, it has left the platform while that was moving. It comes before `Ride`.
    Vehicle(v1::Anchor),
}

/// How a platform has been moving.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Ride {
    /// Of the point underfoot in the last two steps, the latest first.
    pub velocities: [[f32; 3]; 2],
    /// The length of the last step.
    pub delta: f32,
}

/// Compares bits, since −0 equals 0 and yet may lead to another run.
pub fn differs<const N: usize>(one: [f32; N], other: [f32; N]) -> bool {
    one.map(f32::to_bits) != other.map(f32::to_bits)
}

impl From<v1::Mover> for Mover {
    fn from(mover: v1::Mover) -> Self {
        let state = mover.state;
        let (footing, wait) = match state.footing {
            v1::Footing::Placed => (Footing::Placed, 0.0),
            v1::Footing::Airborne(flight) => (Footing::Airborne(flight), 0.0),
            v1::Footing::Grounded(ground) => {
                let footing = Footing::Grounded {
                    normal: ground.normal,
                    height: ground.height,
                    surface: ground.surface,
                    anchor: ground.anchor,
                };
                (footing, ground.wait)
            }
        };
        let sections = [
            differs(mover.global_origin, mover.origin)
                .then_some(Section::GlobalOrigin(mover.global_origin)),
            differs(state.up, USUAL_UP).then_some(Section::Up(state.up)),
            differs(state.momentum, [0.0; 3]).then_some(Section::Momentum(state.momentum)),
            (state.control_lock != 0.0).then_some(Section::ControlLock(state.control_lock)),
            (wait != 0.0).then_some(Section::LandingWait(wait)),
        ];
        Self {
            basis: mover.basis,
            origin: mover.origin,
            facing: mover.facing,
            controls: mover.controls,
            walk: state.walk,
            footing,
            press: state.press,
            stance: state.stance,
            window_open: state.window_open,
            rough_ticks: state.rough_ticks,
            platform: mover.platform,
            sections: sections.into_iter().flatten().collect(),
        }
    }
}

impl Mover {
    /// What version 1 held too, and the sections that it had no place for.
    pub fn split(self) -> (v1::Mover, Vec<Section>) {
        let (mut global_origin, mut up, mut momentum) = (self.origin, USUAL_UP, [0.0; 3]);
        let (mut control_lock, mut wait, mut others) = (0.0, 0.0, Vec::new());
        for section in self.sections {
            match section {
                Section::GlobalOrigin(stored) => global_origin = stored,
                Section::Up(stored) => up = stored,
                Section::Momentum(stored) => momentum = stored,
                Section::ControlLock(stored) => control_lock = stored,
                Section::LandingWait(stored) => wait = stored,
                other => others.push(other),
            }
        }
        let footing = match self.footing {
            Footing::Placed => v1::Footing::Placed,
            Footing::Airborne(flight) => v1::Footing::Airborne(flight),
            Footing::Grounded {
                normal,
                height,
                surface,
                anchor,
            } => v1::Footing::Grounded(v1::Ground {
                normal,
                height,
                surface,
                anchor,
                wait,
            }),
        };
        let base = v1::Mover {
            basis: self.basis,
            origin: self.origin,
            global_origin,
            facing: self.facing,
            controls: self.controls,
            state: v1::State {
                up,
                walk: self.walk,
                momentum,
                control_lock,
                footing,
                press: self.press,
                stance: self.stance,
                window_open: self.window_open,
                rough_ticks: self.rough_ticks,
            },
            platform: self.platform,
        };
        (base, others)
    }
}
