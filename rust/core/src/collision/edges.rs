//! The edges of stairs and ledges: telling them from slopes, and standing flush with them.

use glam::Vec3;

use super::backend::{Backend, Contact};
use super::controller::Controller;
use super::ground_probe::{Foothold, Reach, Support, Surface};
use super::slide::Slide;
use super::tolerances::{BEVEL, FACING, SLACK, SMOOTH};

/// How far behind an edge to look for its top face. The second is for a bevel.
const INSETS: [f32; 2] = [0.02, 0.08];
/// How far beyond it to look for the next tread. The second is for a nosing over a gap.
const OUTSETS: [f32; 2] = [BEVEL + 2.0 * SLACK, 0.2];

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub kind: Surface,
    /// Of the face behind it.
    pub height: f32,
}

impl<B: Backend> Controller<'_, B> {
    /// The edge that `hit` is on, if it is on one that is no higher than a step.
    pub(super) fn edge_at(&mut self, hit: &Contact, reach: &Reach) -> Option<Edge> {
        let (rules, from) = (self.rules, reach.support);
        let walkable = rules.is_walkable(hit.normal);
        let is_hill =
            walkable && from.kind == Surface::Slope && hit.normal.dot(from.normal) > SMOOTH;
        if is_hill || rules.is_level(hit.normal) || self.height(hit.normal) < FACING {
            return None;
        }
        let is_same_edge = self.is_at_floor(hit, reach)
            && (from.kind == Surface::StairEdge || from.kind == Surface::Ledge && walkable);
        if is_same_edge {
            let (kind, height) = (from.kind, reach.floor);
            return Some(Edge { kind, height });
        }

        let outward = rules.across(hit.normal).normalize_or_zero();
        let face = (INSETS.iter()).find_map(|&inset| self.face_behind(hit, -outward * inset))?;
        let (height, is_level) = (self.height(face.point), rules.is_level(face.normal));
        let climbs = height > reach.floor + SLACK;
        if height > reach.floor + reach.step + SLACK || walkable && !is_level {
            return None;
        }
        // The ground that it comes from is the tread below this one.
        if climbs && is_level && !walkable && from.kind.is_flush() {
            let kind = Surface::StairEdge;
            return Some(Edge { kind, height });
        }
        let below = (OUTSETS.iter())
            .find_map(|&outset| self.ground_below(hit.point + outward * outset, height));
        let kind = match below {
            None if !walkable && !climbs => return None,
            Some(below) if walkable && !rules.is_level(below.normal) => return None,
            // One that has begun to roll off an edge goes on rolling.
            _ if !is_level || !climbs && !walkable && from.kind == Surface::Slope => Surface::Slope,
            Some(_) => Surface::StairEdge,
            None => Surface::Ledge,
        };
        Some(Edge { kind, height })
    }

    /// Stands with the feet at the height of the face behind an edge, as a flat sole would. A
    /// capsule that rolled over the edge instead would sink into every step. The way from `rest` up
    /// to `top` is known to be free. Under a ceiling it stoops.
    pub(super) fn on_edge(
        &mut self,
        top: Vec3,
        rest: Vec3,
        hit: &Contact,
        edge: Edge,
        reach: &Reach,
    ) -> Option<Foothold> {
        let hull = self.backend.hull();
        if edge.height > reach.floor + SLACK && !self.has_headroom(hit, edge) {
            return None;
        }
        let mut position = rest;
        if edge.kind.is_flush() {
            let flush = edge.height + hull.feet + self.rules.skin;
            let lift = (flush - self.height(rest)).max(0.0);
            position += self.rules.unlocked(self.up(lift));
        }
        let unswept = self.height(position - top);
        if unswept > self.rules.skin / 2.0 {
            position = self.sweep(top, self.up(unswept)).end;
        }
        Some(Foothold {
            position,
            support: Support {
                normal: self.rules.up,
                height: edge.height - self.height(position),
                kind: edge.kind,
            },
            contact: *hit,
            hover: self.height(position - rest).max(0.0),
        })
    }

    /// A mover hovers over the stair that it is flush with, so a higher stair or a steep face beside it
    /// can stop a probe first. The stair still holds it at `position` if it would slip back onto that.
    pub(super) fn hidden_stair(&mut self, position: Vec3, reach: &Reach) -> Option<Foothold> {
        (reach.support.kind == Surface::StairEdge).then_some(())?;
        let depth = self.probe_from(position, reach).length();
        let mut slip = Slide::new(position, Vec3::ZERO, -depth);
        // Known once it has met what hides the stair.
        let mut hover = None;
        while let Some(hit) = self.slide_to_hit(&mut slip) {
            if let Some(hover) = hover
                && self.is_at_floor(&hit, reach)
                && self.rules.is_ground(&hit)
            {
                let height = reach.floor - self.height(position);
                return Some(Foothold {
                    position,
                    support: Support {
                        height,
                        ..reach.support
                    },
                    contact: hit,
                    hover,
                });
            }
            hover.get_or_insert(self.height(position - slip.position));
            self.deflect(&mut slip, &hit);
        }
        None
    }

    /// Whether `hit` is on the surface that the stride began on, or on its rounded rim.
    fn is_at_floor(&self, hit: &Contact, reach: &Reach) -> bool {
        (-BEVEL..SLACK).contains(&(self.height(hit.point) - reach.floor))
    }

    fn has_headroom(&mut self, hit: &Contact, edge: Edge) -> bool {
        let inward = -self.rules.across(hit.normal).normalize_or_zero();
        let tread = self.rules.across(hit.point) + inward * INSETS[0] + self.up(edge.height);
        let head = tread + self.rules.up * self.backend.hull().height;
        let above = self.backend.ray(tread + self.up(BEVEL), head);
        above.is_none_or(|above| !self.rules.overhangs(above.normal))
    }

    /// The walkable face that `hit` is the rim of.
    fn face_behind(&mut self, hit: &Contact, inset: Vec3) -> Option<Contact> {
        let (spot, span) = (hit.point + inset, self.up(inset.length() + BEVEL));
        let face = self.backend.ray(spot + span, spot - span)?;
        // A ray that starts inside a steep face can find the floor beneath it.
        let covers_hit = (hit.point - face.point).dot(face.normal) < SLACK;
        let holds = self.rules.is_ground(&face) && self.rules.is_walkable(face.normal);
        (covers_hit && holds).then_some(face)
    }

    /// Walkable ground under `spot`, within a step down from `height`.
    fn ground_below(&mut self, spot: Vec3, height: f32) -> Option<Contact> {
        let level = self.rules.across(spot) + self.up(height);
        let lowest = level - self.rules.up * (self.climb() + 2.0 * SLACK);
        let hit = self.backend.ray(level + self.up(SLACK), lowest)?;
        self.rules.is_walkable(hit.normal).then_some(hit)
    }
}
