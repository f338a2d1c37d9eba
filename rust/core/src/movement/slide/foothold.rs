//! Judging what the collider touches from above: a face, the edge of a step, or nothing to stand on.

use glam::Vec3;

use super::{OVERHANG, ROUNDING, Slider, TOLERANCE, Travel};
use crate::movement::state::{Support, Surface};
use crate::movement::world::{ALIKE, BodyId, Hit, World};

/// How far above (negative) or inside a large box a long sweep of Godot Physics can end.
const SWEEP_ERROR: std::ops::Range<f32> = -0.02..0.02;
/// How far behind an edge to look for its top face. The second is for a bevel.
const INSETS: [f32; 2] = [0.02, 0.08];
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

    /// Stands on what a fall touched at `rest`, if that is the edge of a stair within a step of
    /// the feet. A lone ledge is not, or jumps would reach higher than they are tuned to.
    pub(super) fn on_stair(&mut self, rest: Vec3, hit: &Hit) -> Option<(Vec3, Foothold)> {
        if !self.announces_steps || self.is_level(hit.normal) {
            return None;
        }
        let hull = self.world.hull();
        let reach = Reach {
            from: Support {
                normal: self.up,
                height: -hull.feet,
                kind: Surface::Level,
            },
            floor: self.height(rest) - hull.feet,
            climb: self.step_height,
            drop: 0.0,
            takes_steps: true,
        };
        if self.height(hit.point) > reach.floor + reach.climb + TOLERANCE {
            return None;
        }
        let (kind, height) = self
            .edge_at(hit, rest, reach)
            .filter(|&(kind, height)| kind == Surface::StairEdge && reach.allows(height))?;
        let is_clear = self.world.is_clear(rest + self.up * 2.0 * TOLERANCE);
        let top = rest + self.up * if is_clear { hull.radius } else { 0.0 };
        self.on_edge(top, rest, hit, kind, height, reach)
    }

    /// Stands with the feet at the height of the face behind an edge, as a flat sole would.
    /// A capsule that rolled over the edge instead would sink into every step.
    fn on_edge(
        &mut self,
        top: Vec3,
        rest: Vec3,
        hit: &Hit,
        kind: Surface,
        height: f32,
        reach: Reach,
    ) -> Option<(Vec3, Foothold)> {
        let lift = if kind.is_flush() {
            self.lift_to(height, rest).max(0.0)
        } else {
            0.0
        };
        let mut position = rest + self.up * lift;
        let unswept = self.height(position - top);
        if unswept > TOLERANCE {
            position = self.sweep(top, self.up * unswept).end;
        }
        if height > reach.floor + TOLERANCE && !self.feels_room_over(position, hit.point) {
            let onto = self.sweep(position, self.rules.across(hit.point - position));
            if onto
                .hits
                .iter()
                .any(|hit| self.height(hit.normal) < -OVERHANG)
            {
                return None;
            }
        }
        let support = Support {
            normal: if kind == Surface::StairEdge {
                hit.normal
            } else {
                self.up
            },
            height: height - self.height(position),
            kind,
        };
        let hover = self.height(position - rest).max(0.0);
        Some((
            position,
            Foothold {
                support,
                body: hit.body,
                velocity: hit.velocity,
                hover,
            },
        ))
    }

    /// If `hit` is the edge of a step or a ledge: which, and the height of its top.
    fn edge_at(&mut self, hit: &Hit, rest: Vec3, reach: Reach) -> Option<(Surface, f32)> {
        let same_slope =
            reach.from.kind == Surface::Slope && hit.normal.dot(reach.from.normal) > ALIKE;
        let upright = self.height(hit.normal) < 0.02;
        if !reach.takes_steps || self.is_level(hit.normal) || same_slope || upright {
            return None;
        }
        let walkable = self.is_walkable(hit.normal);
        let same_height = (-ROUNDING..TOLERANCE).contains(&(self.height(hit.point) - reach.floor));
        match reach.from.kind {
            Surface::StairEdge if same_height => return Some((Surface::StairEdge, reach.floor)),
            Surface::Ledge if same_height && walkable => {
                return Some((Surface::Ledge, reach.floor));
            }
            _ => {}
        }

        let outward = self.rules.across(hit.normal).normalize_or_zero();
        let face = INSETS
            .into_iter()
            .find_map(|inset| self.face_behind(hit, -outward * inset))?;
        let height = self.height(face.point);
        // The stair that it stands on is the ground below the next one.
        let climbs = reach.from.kind == Surface::StairEdge && height > reach.floor + TOLERANCE;
        if climbs && !walkable && self.is_level(face.normal) {
            return Some((Surface::StairEdge, height));
        }
        let below = [
            outward * (ROUNDING + 0.01),
            outward * 0.2,
            self.rules.across(rest - hit.point),
        ]
        .into_iter()
        .find_map(|offset| self.ground_below(hit.point + offset, height));
        let is_crest = below.is_some_and(|below| !self.is_level(below.normal));
        let kind = match below {
            _ if walkable && (is_crest || !self.is_level(face.normal)) => return None,
            None if !walkable && height <= reach.floor + TOLERANCE => return None,
            _ if !self.is_level(face.normal) => Surface::Slope,
            Some(_) => Surface::StairEdge,
            None => Surface::Ledge,
        };
        Some((kind, height))
    }

    /// The walkable face that `hit` is the rim of.
    fn face_behind(&mut self, hit: &Hit, inset: Vec3) -> Option<Hit> {
        let spot = hit.point + inset;
        let span = self.up * (inset.length() + ROUNDING);
        let face = self.world.ray(spot + span, spot - span)?;
        // A ray that starts inside a steep face can find the floor beneath it.
        let covers_hit = (hit.point - face.point).dot(face.normal) < TOLERANCE;
        (face.is_ground && covers_hit && self.is_walkable(face.normal)).then_some(face)
    }

    /// Walkable ground under `spot`, within a step down from `height`.
    fn ground_below(&mut self, spot: Vec3, height: f32) -> Option<Hit> {
        let level = spot + self.up * (height - self.height(spot));
        let to = level - self.up * (self.step_height + 2.0 * TOLERANCE);
        let hit = self.world.ray(level + self.up * TOLERANCE, to)?;
        self.is_walkable(hit.normal).then_some(hit)
    }

    /// How far to move up from `position` for the feet to rest at `height`.
    fn lift_to(&mut self, height: f32, position: Vec3) -> f32 {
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
