//! Judging what the collider touches from above: a face, the edge of a step, or nothing to stand on.

use glam::Vec3;

use super::{Slider, TOLERANCE, Travel};
use crate::movement::state::{Support, Surface};
use crate::movement::world::{ALIKE, BodyId, Hit, World};

/// How far above (negative) or inside a large box a long sweep of Godot Physics can end.
const SWEEP_ERROR: std::ops::Range<f32> = -0.02..0.02;
/// How far to slide down steep faces to find out whether something holds the mover.
const SLIP: f32 = 0.02;

#[derive(Debug, Clone, Copy)]
pub(in crate::movement) struct Foothold {
    pub support: Support,
    pub body: Option<BodyId>,
    pub velocity: Vec3,
    pub hover: f32,
}

impl Foothold {
    pub fn still_body(&self) -> Option<BodyId> {
        self.body.filter(|_| self.velocity == Vec3::ZERO)
    }
}

/// Where a stride began, and how far up or down the next surface may be from there.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub from: Support,
    /// The height of the surface that the stride began on.
    pub floor: f32,
    pub climb: f32,
    pub drop: f32,
    /// Whether the rim of a face counts as a step.
    pub takes_steps: bool,
}

impl Reach {
    pub fn allows(&self, height: f32) -> bool {
        (-self.drop - TOLERANCE..=self.climb + TOLERANCE).contains(&(height - self.floor))
    }
}

impl<W: World> Slider<'_, W> {
    /// Looks for ground just below a mover that was put at `position`.
    pub fn find_ground(&mut self, position: Vec3) -> Travel {
        // Sweeps push out of deep overlaps only bit by bit.
        let mut free = position;
        for _ in 0..super::MAX_SLIDES {
            free = self.sweep(free, Vec3::ZERO).end;
        }
        let reach = self.rules.snap_length.max(TOLERANCE);
        let (travel, _) = self.fall_until_ground(free, Vec3::ZERO, -reach);
        if travel.foothold.is_some() {
            travel
        } else {
            Travel {
                end: free,
                ..Travel::default()
            }
        }
    }

    /// Stands on what stopped a downward sweep from `top` at `rest`.
    pub(super) fn stand(
        &mut self,
        top: Vec3,
        mut rest: Vec3,
        hits: &[Hit],
        reach: Reach,
    ) -> Option<(Vec3, Foothold)> {
        let hit = self.flattest(hits.iter().filter(|hit| hit.is_ground))?;
        let edge = self
            .edge_at(&hit, rest, reach)
            .filter(|(_, height)| reach.allows(*height));
        if let Some((kind, height)) = edge {
            return self.on_edge(top, rest, &hit, kind, height, reach);
        }
        let foothold = if self.is_walkable(hit.normal) {
            self.on_face(&mut rest, &hit)
        } else {
            let (slid, _) = self.fall_until_ground(rest, Vec3::ZERO, -SLIP);
            rest = slid.end;
            slid.foothold?
        };
        reach
            .allows(self.height(rest) + foothold.support.height)
            .then_some((rest, foothold))
    }

    pub(super) fn flattest<'h>(&self, hits: impl Iterator<Item = &'h Hit>) -> Option<Hit> {
        hits.max_by(|a, b| self.height(a.normal).total_cmp(&self.height(b.normal)))
            .copied()
    }

    /// Stands on a walkable face. On a level one, `rest` is made exact, which sweeps are not.
    pub(super) fn on_face(&mut self, rest: &mut Vec3, hit: &Hit) -> Foothold {
        let mut kind = Surface::Slope;
        if self.is_level(hit.normal) {
            kind = Surface::Level;
            let error = self.lift_to(self.height(hit.point), *rest);
            if SWEEP_ERROR.contains(&error) {
                *rest += self.rules.unlocked(self.up * error);
            }
        }
        let support = Support {
            normal: hit.normal,
            height: self.height(hit.point - *rest),
            kind,
        };
        Foothold {
            support,
            body: hit.body,
            velocity: hit.velocity,
            hover: 0.0,
        }
    }

    /// Between two walls that pinch it, a sweep can report those and miss the floor.
    pub(super) fn stand_by_ray(&mut self, mut position: Vec3) -> Option<(Vec3, Foothold)> {
        let sole = position - self.up * self.world.hull().feet;
        let span = self.up * 2.0 * TOLERANCE;
        let floor = self.world.ray(sole + span, sole - span)?;
        if !floor.is_ground || !self.is_level(floor.normal) {
            return None;
        }
        let foothold = self.on_face(&mut position, &floor);
        Some((position, foothold))
    }

    pub(super) fn in_wedge(&mut self, hit: &Hit) -> Foothold {
        let support = Support {
            normal: self.up,
            height: -self.world.hull().feet,
            kind: Surface::Wedge,
        };
        Foothold {
            support,
            body: hit.body,
            velocity: hit.velocity,
            hover: 0.0,
        }
    }

    /// How far to move up from `position` for the feet to rest at `height`.
    pub(super) fn lift_to(&mut self, height: f32, position: Vec3) -> f32 {
        let hull = self.world.hull();
        if hull.radius == 0.0 {
            return 0.0;
        }
        height + hull.feet + self.rules.skin - self.height(position)
    }

    pub(super) fn is_level(&self, normal: Vec3) -> bool {
        self.height(normal) > ALIKE
    }
}
