//! The edges of stairs and ledges: telling them from slopes, and standing flush with them.

use glam::Vec3;

use super::foothold::{Foothold, Reach};
use super::{ROUNDING, Slider, TOLERANCE};
use crate::movement::state::{Support, Surface};
use crate::movement::world::{ALIKE, Hit, World};

/// How far behind an edge to look for its top face. The second is for a bevel.
const INSETS: [f32; 2] = [0.02, 0.08];

impl<W: World> Slider<'_, W> {
    /// Stands on what a fall touched at `rest`, if that is the edge of a stair.
    pub(super) fn on_stair(&mut self, rest: Vec3, hit: &Hit) -> Option<(Vec3, Foothold)> {
        let (height, reach) = self.stair_at(rest, hit)?;
        let is_clear = self.world.is_clear(rest + self.up * 2.0 * TOLERANCE);
        let room = if is_clear {
            self.world.hull().radius
        } else {
            0.0
        };
        self.on_edge(
            rest + self.up * room,
            rest,
            hit,
            Surface::StairEdge,
            height,
            reach,
        )
    }

    /// The height of the stair whose edge a mover in the air touches at `rest`, if that is within
    /// a step of its feet. A lone ledge is no stair, or every jump would reach a step higher.
    pub(super) fn stair_at(&mut self, rest: Vec3, hit: &Hit) -> Option<(f32, Reach)> {
        if !self.announces_steps || !hit.is_ground || self.is_level(hit.normal) {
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
        let (kind, height) = self.edge_at(hit, rest, reach)?;
        (kind == Surface::StairEdge && reach.allows(height)).then_some((height, reach))
    }

    /// Stands with the feet at the height of the face behind an edge, as a flat sole would.
    /// A capsule that rolled over the edge instead would sink into every step.
    pub(super) fn on_edge(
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
        let flush = rest + self.up * lift;
        let mut position = flush;
        let unswept = self.height(position - top);
        if unswept > TOLERANCE {
            position = self.sweep(top, self.up * unswept).end;
        }
        let stoops = self.height(flush - position) > TOLERANCE;
        if height > reach.floor + TOLERANCE && !self.has_room_on(hit, position, stoops) {
            return None;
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

    /// Whether there is headroom on the step whose `edge` is reached at `position`. A mover that
    /// `stoops` there is held below the step's top by a ceiling, which may rise with the stairs.
    fn has_room_on(&mut self, edge: &Hit, position: Vec3, stoops: bool) -> bool {
        if stoops {
            let tread = edge.point - self.rules.across(edge.normal).normalize_or_zero() * INSETS[0];
            let head = tread + self.up * 2.0 * self.world.hull().half_height;
            if self.world.ray(tread + self.up * ROUNDING, head).is_some() {
                return false;
            }
        } else if self.feels_room_over(position, edge.point) {
            return true;
        }
        let onto = self.sweep(position, self.rules.across(edge.point - position));
        !onto.hits.iter().any(|hit| self.overhangs(hit.normal))
    }

    /// If `hit` is the edge of a step or a ledge: which, and the height of its top.
    pub(super) fn edge_at(
        &mut self,
        hit: &Hit,
        rest: Vec3,
        reach: Reach,
    ) -> Option<(Surface, f32)> {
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
}
