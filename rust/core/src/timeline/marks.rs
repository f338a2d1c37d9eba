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
    /// It is tried only if plainer events do nothing. With no press, the player stays there, and jumps.
    pub is_far_fetched: bool,
    /// Its node has a script of its own, and so is the likelier to have heard a press.
    pub has_script: bool,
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
}

impl Mark {
    /// A place to get to, and to press a button at if there is one.
    pub fn plain(reach: Reach, press: Option<usize>) -> Self {
        Self {
            reach,
            press,
            is_far_fetched: false,
            has_script: false,
        }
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
