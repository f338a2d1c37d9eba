//! Moving across the ground, up slopes and along walls, without looking for ground at the end.

use glam::Vec3;

use super::{LEAST_MOTION, MAX_SLIDES, OVERHANG, Planes, ROUNDING, Slider};
use crate::movement::world::{ALIKE, Hit, World};

/// The cosine of the most that a seam between two rounded boxes bends a normal.
const SEAM_BEND: f32 = 0.96;

pub(super) struct Shuffle {
    pub end: Vec3,
    pub walls: Planes,
    /// The height of the lowest point at which a wall was touched.
    pub lowest_block: f32,
    /// One of the walls leant over the mover.
    pub overhung: bool,
}

impl<W: World> Slider<'_, W> {
    pub(super) fn shuffle(&mut self, start: Vec3, mut left: Vec3) -> Shuffle {
        let mut shuffle = Shuffle {
            end: start,
            walls: Planes::default(),
            lowest_block: f32::MAX,
            overhung: false,
        };
        let mut ramp = self.up;
        for slide in 0..MAX_SLIDES {
            let across = shuffle.walls.clip(left);
            if slide > 0 && across.length() < LEAST_MOTION {
                break;
            }
            let motion = if across.dot(ramp) < 0.0 {
                self.along(across, ramp)
            } else {
                across
            };
            let mut sweep = self.sweep(shuffle.end, motion);
            shuffle.end = sweep.end;
            if sweep.hits.is_empty() {
                break;
            }
            left *= 1.0 - sweep.fraction;
            if let Some((clear, wall)) = self.bridge_seam(sweep.end, &sweep.hits) {
                shuffle.end = clear;
                sweep.hits = [wall].into_iter().collect();
            }
            for hit in &sweep.hits {
                if !self.is_walkable(hit.normal) {
                    // A level ceiling over a ramp blocks as a wall across the ramp would.
                    let is_lid = self.is_walkable(-hit.normal) && ramp != self.up;
                    let normal = if is_lid { ramp } else { hit.normal };
                    self.add_wall(&mut shuffle.walls, &Hit { normal, ..*hit });
                    shuffle.lowest_block = shuffle.lowest_block.min(self.height(hit.point));
                    shuffle.overhung |= self.overhangs(hit.normal);
                } else if hit.normal.dot(motion) < 0.0 {
                    ramp = hit.normal;
                }
            }
        }
        shuffle
    }

    /// Rounded boxes in a row leave grooves, which would brake and deflect a round collider.
    /// Gives the flat wall that they stand for, and the place just clear of it.
    fn bridge_seam(&mut self, position: Vec3, hits: &[Hit]) -> Option<(Vec3, Hit)> {
        let first = hits
            .first()
            .filter(|hit| self.height(hit.normal).abs() < OVERHANG)?;
        let depth = first.normal * ROUNDING;
        let face = self.world.ray(first.point + depth, first.point - depth)?;
        let bend = face.normal.dot(first.normal);
        if bend > ALIKE
            || hits
                .iter()
                .any(|hit| hit.normal.dot(face.normal) < SEAM_BEND)
        {
            return None;
        }
        let sunk = (face.point - first.point).dot(face.normal).max(0.0)
            + self.world.hull().radius * (1.0 - bend);
        let clear = self
            .sweep(position, self.rules.across(face.normal) * sunk)
            .end;
        Some((
            clear,
            Hit {
                normal: face.normal,
                ..*first
            },
        ))
    }
}
