//! Moving a collider through a level: along walls, over steps and onto ground.
//!
//! Everything here asks its questions through [`Backend`], and knows no physics engine.

mod backend;
mod controller;
mod corner_correction;
mod depenetration;
mod edges;
mod faces;
mod fall;
mod ground_probe;
mod planes;
mod rules;
mod slide;
mod step_up;
mod sweep;
mod tolerances;
mod walk;

pub use self::backend::{Backend, BodyId, Cast, Contact, Contacts, Hull};
pub(crate) use self::controller::Controller;
pub use self::depenetration::{Depenetration, Pace};
pub(crate) use self::faces::Faces;
pub(crate) use self::ground_probe::{Foothold, Support, Surface};
pub use self::rules::{GroundRules, OnLeave};
pub(crate) use self::slide::Travel;
pub use self::tolerances::{ALIKE, BEVEL, OVERHANG, SLACK};
