//! Everything that a mover carries from one tick to the next, but for its transform.

use glam::{Affine3A, Vec3};

use super::platform::{Anchor, Pose, Ride};
use super::stance::Stance;
use super::world::World;
use crate::collision::{BodyId, GroundRules, Support};

/// The keys of some springs.
pub type Springs = [Option<u32>; 16];

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct State {
    pub(super) up: Vec3,
    /// The velocity across the ground that steering controls.
    pub(super) walk: Vec3,
    /// The velocity across the ground from a launch or a platform, which steering only adds to.
    pub(super) momentum: Vec3,
    pub(super) control_lock: f64,
    pub(super) footing: Footing,
    pub(super) press: Option<Press>,
    pub(super) stance: Stance,
    pub(super) window_open: bool,
    /// Ticks until a shortcut is worth trying again, after ground that needed a closer look.
    pub(super) rough_ticks: u8,
    /// It has had no room, and is not yet free again.
    pub(super) is_crushed: bool,
    /// The moving body that it has left in this flight, and may still be inside.
    pub(super) vehicle: Option<Anchor>,
    pub(super) traces: Traces,
}

/// What a tick leaves for the abilities and zones of the next one.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Traces {
    pub wall_normal: Vec3,
    pub driven: bool,
    /// What it holds on to, while it is in the air.
    pub grip: Option<Anchor>,
    /// The keys of the springs that it is in, which have had their turn.
    pub springs: Springs,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Footing {
    /// Put somewhere, and yet to find out what is underfoot.
    Placed,
    Grounded(Ground),
    Airborne(Flight),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Ground {
    pub support: Support,
    pub anchor: Option<Anchor>,
    /// Seconds until a jump is allowed.
    pub wait: f64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Flight {
    pub cause: Cause,
    /// Seconds since the cause.
    pub clock: f64,
    /// Speed along `up`.
    pub rise: f64,
    pub takeoff_walk: Vec3,
    /// Set while a release can still shorten the jump.
    pub cut: Option<Cut>,
    pub air_jumps_used: u8,
    pub locked_out: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    WalkedOff,
    Dropped,
    Jump,
    AirJump,
    Launch,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Cut {
    pub takeoff_speed: f64,
    /// The part of the rise that came from a lift, which a release leaves alone.
    pub boost: f64,
}

/// A press of the jump button that has not become a jump yet.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Press {
    /// Becomes a ground jump if the mover lands soon enough.
    Buffered { age: f64 },
    /// The same, but it passed up an air jump, and takes that if the landing does not come.
    Deferred { age: f64 },
    /// Becomes a ground jump as soon as one is allowed.
    Kept,
}

impl Default for State {
    fn default() -> Self {
        Self {
            up: Vec3::Y,
            walk: Vec3::ZERO,
            momentum: Vec3::ZERO,
            control_lock: 0.0,
            footing: Footing::Placed,
            press: None,
            stance: Stance::Standing,
            window_open: false,
            rough_ticks: 0,
            is_crushed: false,
            vehicle: None,
            traces: Traces::default(),
        }
    }
}

impl State {
    pub fn velocity(&self) -> Vec3 {
        self.walk + self.momentum + self.up * self.rise() as f32
    }

    pub fn is_grounded(&self) -> bool {
        matches!(self.footing, Footing::Grounded(_))
    }

    pub fn stance(&self) -> Stance {
        self.stance
    }

    pub(crate) fn momentum(&self) -> Vec3 {
        self.momentum
    }

    /// Of the wall that the last step ran into.
    pub(crate) fn wall_normal(&self) -> Vec3 {
        self.traces.wall_normal
    }

    pub(crate) fn was_driven(&self) -> bool {
        self.traces.driven
    }

    /// The keys of the springs that have thrown it, and that it is still in.
    pub(crate) fn springs(&self) -> Springs {
        self.traces.springs
    }

    /// For a world that has the platform's pose in another frame.
    pub(crate) fn reanchor(&mut self, pose: Option<Pose>) {
        let anchor = self.anchor_mut();
        *anchor = anchor.zip(pose).map(|(old, pose)| Anchor { pose, ..old });
    }

    pub fn forget_press(&mut self) {
        self.press = None;
    }

    /// The body that the mover rides, or holds on to.
    pub fn platform(&self) -> Option<BodyId> {
        let anchor = match self.footing {
            Footing::Grounded(ground) => ground.anchor,
            _ => self.traces.grip,
        };
        anchor.map(|anchor| anchor.body)
    }

    /// The body whose pose it remembers: its platform, or the vehicle that it has jumped in.
    pub fn anchor_body(&self) -> Option<BodyId> {
        self.platform().or(self.vehicle.map(|anchor| anchor.body))
    }

    /// Names the platform again after a snapshot was decoded. `None` lets go of it.
    pub fn rebind_platform(&mut self, body: Option<BodyId>) {
        let anchor = self.anchor_mut();
        *anchor = anchor.zip(body).map(|(old, body)| Anchor { body, ..old });
    }

    /// Gives each spring that it is in the key that `rename` has for it, if any.
    pub fn rename_springs(&mut self, rename: impl Fn(u32) -> Option<u32>) {
        for key in self.traces.springs.iter_mut().flatten() {
            *key = rename(*key).unwrap_or(*key);
        }
    }

    /// Takes the platform's pose, which was a global one, into the space of `frame`.
    pub fn reframe_platform(&mut self, frame: Affine3A) {
        if let Some(Anchor { pose, .. }) = self.anchor_mut()
            && frame != Affine3A::IDENTITY
        {
            let global = Affine3A::from_rotation_translation(pose.rotation, pose.origin);
            *pose = Pose::of(frame.inverse() * global);
        }
    }

    /// Reads how the platform has moved a mover at `position`, and brings the anchor up to date.
    pub(super) fn ride(
        &mut self,
        position: Vec3,
        rules: &GroundRules,
        delta: f32,
        world: &mut (impl World + ?Sized),
    ) -> Ride {
        let feet = match self.footing {
            Footing::Grounded(ground) => position + rules.up * ground.support.height,
            _ => position,
        };
        let anchor = self.anchor_mut();
        let platform = anchor.and_then(|anchor| world.platform(anchor.body));
        if let Some((anchor, platform)) = anchor.as_mut().zip(platform) {
            return anchor.ride(&platform, feet, rules, delta);
        }
        *anchor = None;
        Ride::default()
    }

    pub(super) fn anchor_mut(&mut self) -> &mut Option<Anchor> {
        match &mut self.footing {
            Footing::Grounded(ground) => &mut ground.anchor,
            _ if self.vehicle.is_some() => &mut self.vehicle,
            _ => &mut self.traces.grip,
        }
    }

    pub(super) fn flight(&self) -> Option<&Flight> {
        match &self.footing {
            Footing::Airborne(flight) => Some(flight),
            _ => None,
        }
    }

    pub(super) fn flight_mut(&mut self) -> Option<&mut Flight> {
        match &mut self.footing {
            Footing::Airborne(flight) => Some(flight),
            _ => None,
        }
    }

    pub(super) fn rise(&self) -> f64 {
        self.flight().map_or(0.0, |flight| flight.rise)
    }

    pub(super) fn take_off(&mut self, cause: Cause, rise: f64) {
        if let Footing::Grounded(ground) = self.footing {
            self.vehicle = ground.anchor.filter(Anchor::is_moving);
        }
        self.footing = Footing::Airborne(Flight {
            cause,
            clock: 0.0,
            rise,
            takeoff_walk: self.walk,
            cut: None,
            air_jumps_used: 0,
            locked_out: false,
        });
    }
}

impl Cause {
    /// Whether the jump phase runs. In a plain fall it does not.
    pub fn is_timed(self) -> bool {
        !matches!(self, Self::WalkedOff | Self::Dropped)
    }
}
