//! The places that a route may have to get to: goals, vias, triggers, and things to use.

use glam::Vec3;

use super::marker::MarkerRays;
use crate::geometry::{Backs, Body, Bounds, Geometry};
use crate::track::Look;

#[derive(Debug, Clone, PartialEq)]
pub struct Mark {
    pub reach: Reach,
    /// The ability whose button is to be pressed there.
    pub press: Option<usize>,
    pub manner: Manner,
    /// The same for those whose nodes have one script.
    pub family: u64,
    /// It takes a guard down.
    pub is_takedown: bool,
}

/// How the player goes about a mark. The last three are tried only if the others do nothing.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Manner {
    Plain,
    /// Its button is known to need holding for these seconds.
    Held(f32),
    FarFetched,
    /// Its button throws something, which takes a while to land.
    Thrown,
    /// It holds the button. With none it stays there, jumps and crouches.
    Lasting {
        /// The script may be waiting in a way that none of its variables shows.
        is_timed: bool,
    },
}

/// When the player is there. Places are global.
#[derive(Debug, Clone, PartialEq)]
pub enum Reach {
    /// Touching this body.
    Area(usize),
    Marker {
        position: Vec3,
        radius: f32,
        own_bodies: Vec<usize>,
    },
    /// Within an arm's length of this.
    Beside(Bounds),
    /// Within `reach` of an interactable's body, on the side of its +Z, with no wall between.
    Usable {
        body: usize,
        reach: f32,
        half_angle: f32,
    },
    /// A throw away from this, with no wall between.
    Throw(Vec3),
    /// Never: it is an area with no shape.
    Off(Vec3),
}

impl Mark {
    /// A place to get to, and to press a button at if there is one.
    pub fn plain(reach: Reach, press: Option<usize>) -> Self {
        Self {
            reach,
            press,
            manner: Manner::Plain,
            family: 0,
            is_takedown: false,
        }
    }

    pub(crate) fn is_plain(&self) -> bool {
        matches!(self.manner, Manner::Plain | Manner::Held(_))
    }
}

impl Look for Mark {
    fn look(&self) -> u64 {
        1
    }
}

pub(crate) struct RaysAt<'a> {
    pub geometry: &'a Geometry,
    pub tick: u32,
    pub own_bodies: &'a [usize],
}

impl MarkerRays for RaysAt<'_> {
    fn hit(&mut self, from: Vec3, to: Vec3) -> Option<(Vec3, bool)> {
        let is_in_the_way = |index, body: &Body| body.blocks() && !self.own_bodies.contains(&index);
        let hit = (self.geometry).ray(self.tick, [from, to], Backs::Open, is_in_the_way)?;
        Some((hit.point, hit.is_sheet))
    }
}
