//! What one guard's mind is told in one tick.

use std::cell::RefCell;

use glam::Vec3;
use lightfoot_core::bounded::Seconds;
use lightfoot_core::stealth::{Glance, Noise, Perception};

use crate::diagnostics;
use crate::stealth::scene::{Listening, NodeId, Observer, Rays, Targets, acoustics};

pub(super) struct Senses<'a> {
    pub ear: Vec3,
    pub observer: &'a Observer,
    pub glances: &'a [(NodeId, Glance)],
    pub footsteps: &'a [Noise<NodeId>],
    pub targets: &'a Targets,
    pub rays: RefCell<&'a mut Rays>,
}

impl Perception<NodeId> for Senses<'_> {
    fn ear(&self) -> Vec3 {
        self.ear
    }

    fn glances(&self) -> &[(NodeId, Glance)] {
        self.glances
    }

    fn is_present(&self, target: &NodeId) -> bool {
        self.targets.contains(target)
    }

    fn footsteps(&self) -> &[Noise<NodeId>] {
        self.footsteps
    }

    fn is_behind_wall(&self, noise: &Noise<NodeId>) -> bool {
        Listening::new(&mut self.rays.borrow_mut(), self.observer, self.ear, noise).is_behind_wall()
    }

    fn loudness(&self, noise: &Noise<NodeId>) -> Option<(f32, Seconds)> {
        let mut rays = self.rays.borrow_mut();
        let (_, settings) = acoustics::of(rays.world())?;
        let way = Listening::new(&mut rays, self.observer, self.ear, noise).loudest_way(settings);
        let loudness = way.as_ref().map_or(0.0, |way| way.loudness);
        if let Some(way) = way {
            diagnostics::note_way(rays.world().instance_id(), way);
        }
        Some((loudness, settings.rules.attention_time))
    }
}
