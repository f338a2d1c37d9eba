//! Between links and their stored form.

use glam::Vec3;

use super::crossing::{Crossing, Stage};
use super::link::{Kind, Link};
use super::shimmy::Shimmy;
use crate::format::{twin_enums, v2};
use crate::moves::steering::Memory;
use crate::moves::{Button, Leap, Press, Via};
use crate::rollout::{Gait, Spot, Support};

twin_enums! {
    Stage, v2::CrossingStage: Leaping, Shimmying, Climbing, Landing;
    Support, v2::Support: Ground, Grip, Water, Spring;
}

impl From<&Link> for v2::Link {
    fn from(link: &Link) -> Self {
        let via = |via: &Via| match via {
            Via::Round(it) => v2::Via::Round(it.local.into()),
            Via::Below(it) => v2::Via::Below(it.local.into()),
        };
        let press = |press: &Press| v2::LeapPress {
            delay: press.delay,
            ability: match press.button {
                Button::Jump => None,
                Button::Ability(index) => Some(index as u8),
            },
            heading: press.heading.map(Into::into),
        };
        Self {
            from: link.from.into(),
            to: link.to.into(),
            kind: match link.kind {
                Kind::Walk => v2::LinkKind::Walk,
                Kind::Drop => v2::LinkKind::Drop,
                Kind::Jump => v2::LinkKind::Jump,
                Kind::Ability(index) => v2::LinkKind::Ability(index as u8),
            },
            seconds: link.seconds,
            fall: link.fall,
            takeoff: link.leap.takeoff.map(|it| it.local.into()),
            vias: link.leap.vias.iter().map(via).collect(),
            sprints: link.leap.gait == Gait::Sprint,
            presses: link.leap.presses.iter().map(press).collect(),
            hop: link.leap.hop,
            shimmy: link.shimmy.map(|it| v2::Shimmy {
                grip: link.leap.aim.local.into(),
                is_leftward: it.is_leftward,
                exit: it.exit.into(),
            }),
        }
    }
}

impl From<&v2::Link> for Link {
    fn from(stored: &v2::Link) -> Self {
        let spot = |point: [f32; 3]| Spot::fixed(point.into());
        let via = |via: &v2::Via| match *via {
            v2::Via::Round(it) => Via::Round(spot(it)),
            v2::Via::Below(it) => Via::Below(spot(it)),
        };
        let press = |press: &v2::LeapPress| Press {
            delay: press.delay,
            button: press
                .ability
                .map_or(Button::Jump, |it| Button::Ability(it.into())),
            heading: press.heading.map(Vec3::from),
        };
        let gait = if stored.sprints {
            Gait::Sprint
        } else {
            Gait::Walk
        };
        Self {
            from: stored.from.into(),
            to: stored.to.into(),
            kind: match stored.kind {
                v2::LinkKind::Walk => Kind::Walk,
                v2::LinkKind::Drop => Kind::Drop,
                v2::LinkKind::Jump => Kind::Jump,
                v2::LinkKind::Ability(index) => Kind::Ability(index.into()),
            },
            seconds: stored.seconds,
            fall: stored.fall,
            leap: Leap {
                takeoff: stored.takeoff.map(spot),
                vias: stored.vias.iter().map(via).collect(),
                presses: stored.presses.iter().map(press).collect(),
                hop: stored.hop,
                ..Leap::to(spot(stored.shimmy.map_or(stored.to, |it| it.grip)), gait)
            },
            shimmy: stored.shimmy.map(|it| Shimmy {
                is_leftward: it.is_leftward,
                exit: it.exit.into(),
            }),
        }
    }
}

impl From<&Crossing> for v2::Crossing {
    fn from(
        Crossing {
            link,
            stage,
            memory,
        }: &Crossing,
    ) -> Self {
        Self {
            link: link.into(),
            stage: (*stage).into(),
            ticks: memory.ticks,
            cue: memory.cue,
            bearing: memory.bearing.map(Into::into),
            vias_passed: memory.vias_passed as u8,
            has_flown: memory.has_flown,
            first_support: memory.first_support.map(Into::into),
            nearest: memory.nearest,
        }
    }
}

impl From<&v2::Crossing> for Crossing {
    fn from(stored: &v2::Crossing) -> Self {
        Self {
            link: (&stored.link).into(),
            stage: stored.stage.into(),
            memory: Memory {
                ticks: stored.ticks,
                cue: stored.cue,
                bearing: stored.bearing.map(Into::into),
                vias_passed: stored.vias_passed.into(),
                has_flown: stored.has_flown,
                first_support: stored.first_support.map(Into::into),
                nearest: stored.nearest,
            },
        }
    }
}
