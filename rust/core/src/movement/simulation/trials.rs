//! Trying abilities and springs on a [`Simulation`], by the rules that they follow in a game.

use glam::Vec3;

use super::{FlatGround, Simulation, rules};
use crate::bounded::{Bounded, Delta};
use crate::collision::{Backend, Cast, Contact, Contacts, Hull};
use crate::movement::abilities::{Ability, LedgeGrab, Motion, Status, Zone, ZoneMap};
use crate::movement::input::Input;
use crate::movement::tuning::Allowance;
use crate::movement::world::World;

/// The collider's width plays no part in how high it reaches.
const RADIUS: f32 = 0.3;
/// Enough to find a height to the precision of positions.
const HALVINGS: u32 = 20;

/// What Lightfoot's own previews need. It may change in any release.
#[doc(hidden)]
impl Simulation {
    /// Advances by a tick in which `ability` runs.
    pub fn step_with(
        &mut self,
        ability: &mut dyn Ability,
        status: &mut Status,
        input: Input,
        delta: Delta,
    ) {
        let mut motion = self.motion(input, delta);
        ability.run(status, &mut motion, &mut FlatGround);
        status.end_step(delta.get());
        self.follow(&motion);
    }

    /// Advances by a tick that starts in a zone with this `launch_velocity`.
    pub fn step_on_spring(&mut self, launch_velocity: Vec3, input: Input, delta: Delta) {
        let mut motion = self.motion(input, delta);
        motion.enter_zones(&mut FlatGround, &mut Spring(launch_velocity));
        self.follow(&motion);
    }

    /// How far above the feet the highest ledge is that a collider this `tall` would catch on the
    /// next tick, pushing towards it. None if it would catch none.
    pub fn highest_ledge(&self, grab: &LedgeGrab, tall: f32, delta: Delta) -> Option<f32> {
        let input = Input {
            direction: Vec3::X,
            ..Input::default()
        };
        // At the origin, since a jump can go so high that positions are coarse.
        let mover = Self {
            position: Vec3::ZERO,
            ..self.clone()
        };
        let catches = |top| {
            let (mut status, mut motion) = (Status::default(), mover.motion(input, delta));
            (grab.clone()).run(&mut status, &mut motion, &mut Cliff { top, tall });
            status.active
        };
        let mut caught = Some(0.9 * tall).filter(|&face| catches(face))?;
        let mut missed = tall + 2.0 * Allowance::MAX as f32;
        for _ in 0..HALVINGS {
            let middle = caught.midpoint(missed);
            match catches(middle) {
                true => caught = middle,
                false => missed = middle,
            }
        }
        Some(caught)
    }

    fn motion(&self, input: Input, delta: Delta) -> Motion {
        let (state, tuning, position) = (&self.state, &self.tuning, self.position);
        Motion::new(state, tuning, &rules(), input, position, Vec3::X, delta)
    }

    fn follow(&mut self, motion: &Motion) {
        self.position = motion.tick(&mut self.state, &mut FlatGround).position;
    }
}

/// A spring that is everywhere.
struct Spring(Vec3);

impl ZoneMap for Spring {
    fn zones_at(&mut self, _feet: Vec3, _hull: Hull) -> Vec<Zone> {
        vec![Zone {
            launch_velocity: self.0,
            ..Zone::default()
        }]
    }
}

/// A block whose face touches a collider at the origin, on the side of +X. Only rays find it.
struct Cliff {
    top: f32,
    tall: f32,
}

impl World for Cliff {}

impl Backend for Cliff {
    fn cast(&mut self, _from: Vec3, _motion: Vec3) -> Cast {
        Cast::Clear
    }

    fn overlap(&mut self, _at: Vec3) -> Contacts {
        Contacts::new()
    }

    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Contact> {
        let rim = Vec3::new(RADIUS, self.top, 0.0);
        let faces = [(Vec3::Y, Vec3::NEG_X), (Vec3::NEG_X, Vec3::Y)];
        faces.into_iter().find_map(|(normal, other)| {
            let (before, after) = ((from - rim).dot(normal), (to - rim).dot(normal));
            let point = from.lerp(to, before / (before - after));
            (before > 0.0 && after <= 0.0 && (point - rim).dot(other) <= 0.0).then(|| Contact {
                point,
                normal,
                layers: u32::MAX,
                ..Contact::default()
            })
        })
    }

    fn hull(&mut self) -> Hull {
        Hull {
            height: self.tall,
            radius: RADIUS,
            ..Hull::default()
        }
    }
}
