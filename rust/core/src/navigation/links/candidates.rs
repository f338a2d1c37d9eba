//! Where a link might be, as far as the meshes and a few rays can tell.

use std::rc::Rc;

use glam::{IVec2, Vec3, Vec3Swizzles};

use super::course::{Approach, Course};
use super::openings::Opening;
use super::shimmy::Sill;
use crate::bounded::{Bounded, bounded};
use crate::geometry::Bounds;
use crate::movement::abilities::Zone;
use crate::navigation::mesh::{Border, Mesh, Place, PolygonId, Sheet};
use crate::navigation::tiles::{TILE, block_of, bounds_of, tile_of};
use crate::rollout::{across, compass};

bounded! {
    /// The metres between two links along one edge.
    Spacing: 0.25..=12.0;
}

/// A mesh stops up to this many metres short of the edge of its floor.
const MESH_MARGIN: f32 = 0.7;
/// No link is longer, so that it ends in the next tile at the farthest.
const LONGEST: f32 = TILE - 2.0;
/// A leap heads out from its border, and in at the other, within the angles of these cosines.
const OUTWARD: f32 = 0.45;
const INWARD: f32 = 0.25;
/// Floors within this many metres in height are alike as targets, of which one rim has at most this many.
const BAND: f32 = 0.6;
const MOST_TARGETS: usize = 5;
/// Meshes that are this many metres apart on one floor are joined, as the engine joins them. A wider gap
/// is the designer's, unless it is a step that the level's baker took for a wall.
const CRACK: f32 = 0.3;
const STEP_GAP: f32 = 1.6;
/// Two floors that differ by fewer metres are one.
const FLAT: f32 = 0.15;
/// A designer's link has to end within this many metres of the mesh.
const HINT_REACH: f32 = 1.0;

/// A place on a border, from which links are looked for.
#[derive(Clone, Copy)]
pub(in crate::navigation) struct Rim {
    pub place: Place,
    pub outward: Vec3,
}

#[derive(Clone, Copy)]
pub(in crate::navigation) struct Candidate {
    pub from: Place,
    pub to: Place,
    approach: Approach,
}

impl Default for Spacing {
    fn default() -> Self {
        Self(1.5)
    }
}

impl Candidate {
    fn new(from: Place, to: Place, approach: Approach) -> Self {
        Self { from, to, approach }
    }

    /// Whether it ends too high for any walk, even where the meshes are off their floors.
    pub fn is_a_climb(&self, mesh: &Mesh) -> bool {
        self.to.point.y - self.from.point.y > mesh.agent.profile.step_height() + CRACK + FLAT
    }

    pub fn course<'a>(&self, mesh: &Mesh<'a>) -> Course<'a> {
        Course::on(mesh, self.from, self.to, self.approach)
    }
}

/// Finds the candidates that start in one tile.
pub(super) struct Scout<'a> {
    mesh: &'a Mesh<'a>,
    tile: IVec2,
    spacing: f32,
    sheets: Vec<(IVec2, Rc<Sheet>)>,
}

impl<'a> Scout<'a> {
    pub fn new(mesh: &'a Mesh<'a>, tile: IVec2, spacing: Spacing) -> Self {
        let sheets = block_of(tile).map(|it| (it, mesh.sheet(it))).collect();
        Self {
            mesh,
            tile,
            spacing: spacing.as_f32(),
            sheets,
        }
    }

    pub fn candidates(&self) -> Vec<Candidate> {
        let (mut found, near) = (Vec::new(), bounds_of(self.tile).grown(2.0));
        for (tile, sheet) in &self.sheets {
            let rims = rims(*tile, sheet, self.spacing).into_iter();
            for rim in rims.filter(|it| near.meets(Bounds::at(it.place.point))) {
                found.extend(self.over_the_edge(rim).into_iter().flatten());
                if *tile == self.tile {
                    found.extend(self.across_from(rim));
                    found.extend(self.by_sill(rim).into_iter().flatten().flatten());
                }
            }
        }
        for (zone, bounds) in self.mesh.terrain.zones_in(bounds_of(self.tile).grown(3.0)) {
            found.extend(self.by_ladder(&zone, bounds).into_iter().flatten());
            found.extend(self.by_spring(&zone, bounds));
        }
        found.extend(self.through_openings());
        found.extend(self.hinted());
        found.retain(|it| it.from.polygon.tile == self.tile);
        found.sort_by_key(|it| it.from.polygon.index);
        found
    }

    /// Down and up, where a floor passes under the rim and so has no border there.
    fn over_the_edge(&self, rim: Rim) -> Option<Vec<Candidate>> {
        let (mesh, top) = (self.mesh, rim.place);
        let below = |distance: f32, drop: f32| {
            mesh.below(top.point + rim.outward * distance - Vec3::Y * drop)
        };
        let is_level = |it: &Place| (it.point.y - top.point.y).abs() < CRACK;
        if let Some(overlap) =
            below(CRACK / 2.0, -CRACK).filter(|it| mesh.layers.is_some() && is_level(it))
        {
            return Some(
                [(top, overlap), (overlap, top)]
                    .map(|it| Candidate::new(it.0, it.1, Approach::Open))
                    .into(),
            );
        }
        below(0.0, CRACK)?;
        let margin = if mesh.layers.is_some() {
            MESH_MARGIN
        } else {
            MESH_MARGIN / 2.0
        };
        let foot = below(margin + 2.0 * mesh.agent.profile.radius, CRACK)?;
        let ways = [(top, foot), (foot, top)].into_iter();
        Some(ways.filter_map(|(from, to)| self.leap(from, to)).collect())
    }

    /// To the nearest of the borders that face it, for each island and height.
    fn across_from(&self, rim: Rim) -> Vec<Candidate> {
        let (from, mut targets) = (rim.place.point, Vec::new());
        for (tile, sheet, border) in self.borders_within(self.farthest(-LONGEST), from) {
            let point = border.nearest(from);
            let (way, distance) = across(point - from).normalize_and_length();
            let is_facing = way.dot(rim.outward) > OUTWARD && way.dot(border.outward) < -INWARD;
            if is_facing && self.is_in_reach(from, point) {
                let band = ((point.y - from.y) / BAND).round() as i32;
                let sector = (way.cross(rim.outward).y * 2.0).round().clamp(-1.0, 1.0) as i32;
                let polygon = PolygonId {
                    tile,
                    index: border.polygon,
                };
                targets.push((
                    distance,
                    band,
                    sector,
                    (tile, sheet.islands[border.polygon]),
                    Place { polygon, point },
                ));
            }
        }
        targets.sort_by(|one, other| one.0.total_cmp(&other.0));
        let (mut tried, mut found) = (Vec::new(), Vec::new());
        for (_, band, sector, island, to) in targets {
            let is_covered =
                |it: &(i32, i32, _)| it.0 == band && (it.1 == sector || it.2 == island);
            if found.len() < MOST_TARGETS && !tried.iter().any(is_covered) {
                tried.push((band, sector, island));
                found.extend(self.leap(rim.place, to));
            }
        }
        found
    }

    /// To either side of a rim at the foot of a wall, where its floor soon ends.
    fn by_sill(&self, rim: Rim) -> Option<[Option<Candidate>; 2]> {
        let (mesh, profile) = (self.mesh, &self.mesh.agent.profile);
        (profile.shimmies && profile.may.jump).then_some(())?;
        let sill = Sill::over(mesh, rim.place.point, rim.outward, self.highest())?;
        // From out under the sill.
        let clear = sill.grip - rim.outward * (profile.radius + CRACK);
        let from = mesh.trace(rim.place, clear).end;
        Some([true, false].map(|is_leftward| {
            let aside = sill.side(is_leftward) * (self.spacing + CRACK);
            (mesh.room(from, aside) < self.spacing).then_some(())?;
            let (shimmy, to) = sill.follow(mesh, is_leftward, LONGEST - 1.0)?;
            let (grip, end) = (sill.grip, to.point);
            let candidate = Candidate::new(from, to, Approach::Sill { grip, shimmy, end });
            (!self.is_walked_round(from.point, end)).then_some(candidate)
        }))
    }

    /// Straight through the middle of each, which no rim may be in line with.
    fn through_openings(&self) -> Vec<Candidate> {
        let (mesh, sheet) = (self.mesh, self.mesh.sheet(self.tile));
        let openings =
            (sheet.borders.iter()).flat_map(|it| Opening::along(mesh, it, self.highest()));
        let floors = openings.filter_map(|it| it.floors(mesh));
        floors
            .map(|(from, to)| Candidate::new(from, to, Approach::Open))
            .collect()
    }

    fn by_ladder(&self, zone: &Zone, bounds: Bounds) -> Option<[Candidate; 2]> {
        (zone.climbable && self.mesh.agent.profile.climbs).then_some(())?;
        let forward = across(self.mesh.terrain.upright.inward(zone.forward)).try_normalize()?;
        let below = |distance: f32, height: f32| {
            self.mesh
                .below(bounds.centre().with_y(height) + forward * distance)
        };
        let middle = bounds.centre().y;
        let is_head = |it: &Place| it.point.y > middle;
        let head = [0.8, 1.1, 1.5, 2.0]
            .into_iter()
            .find_map(|it| below(it, bounds.max.y + 0.5).filter(is_head))?;
        let foot = [-0.9, -0.6, -1.3, -0.3]
            .into_iter()
            .find_map(|it| below(it, middle))?;
        Some([(foot, head), (head, foot)].map(|it| Candidate::new(it.0, it.1, Approach::Ladder)))
    }

    /// To the nearest border of each island that the throw may reach.
    fn by_spring(&self, zone: &Zone, bounds: Bounds) -> Vec<Candidate> {
        let (profile, spring) = (
            &self.mesh.agent.profile,
            bounds.centre().with_y(bounds.min.y),
        );
        let launch = self.mesh.terrain.upright.inward(zone.launch_velocity);
        if launch.y <= 0.0 {
            return Vec::new();
        }
        let (mut targets, highest) = (Vec::new(), profile.highest_aim(launch.y, 0));
        for (tile, sheet, border) in self.borders_within(LONGEST - 3.0, spring) {
            let (point, polygon) = (
                border.nearest(spring),
                PolygonId {
                    tile,
                    index: border.polygon,
                },
            );
            let (distance, rise) = (across(point - spring).length(), point.y - spring.y);
            let carried = across(launch).length() * profile.arc_to(rise, launch.y, 0).seconds;
            let is_own_floor = rise.abs() < 1.0 && bounds.distance(point) < 1.5;
            if rise < highest
                && !is_own_floor
                && distance < profile.longest_leap(rise, launch.y, 0) + carried
            {
                targets.push((
                    distance,
                    (tile, sheet.islands[border.polygon]),
                    Place { polygon, point },
                ));
            }
        }
        targets.sort_by(|one, other| one.0.total_cmp(&other.0));
        let (mut islands, mut found) = (Vec::new(), Vec::new());
        for (_, island, to) in targets {
            if !islands.contains(&island) {
                islands.push(island);
                let mut sides = compass();
                sides.sort_by(|one, other| {
                    one.dot(to.point - spring)
                        .total_cmp(&other.dot(to.point - spring))
                });
                let distance = across(bounds.size()).length() / 2.0 + 1.0;
                let beside = |side: Vec3| self.mesh.underfoot(spring + side * distance, 0.3);
                let from = sides.into_iter().find_map(beside);
                found.extend(from.map(|from| Candidate::new(from, to, Approach::Spring(spring))));
            }
        }
        found
    }

    fn hinted(&self) -> impl Iterator<Item = Candidate> {
        let (mesh, layers) = (self.mesh, self.mesh.layers.unwrap_or(u32::MAX));
        let hints = mesh.terrain.hints.iter().filter(move |it| {
            let is_near = (tile_of(it.from.xz()) - self.tile).abs().max_element() <= 1;
            it.layers & layers != 0 && is_near && across(it.to - it.from).length() < LONGEST
        });
        hints.filter_map(|it| {
            let (from, to) = (
                mesh.nearest(it.from, HINT_REACH)?,
                mesh.nearest(it.to, HINT_REACH)?,
            );
            Some(Candidate::new(from, to, Approach::Open))
        })
    }

    fn leap(&self, from: Place, to: Place) -> Option<Candidate> {
        let is_worth_a_try = self.is_in_reach(from.point, to.point)
            && self.has_corridor(from.point, to.point)
            && !self.is_walked_round(from.point, to.point);
        is_worth_a_try.then(|| Candidate::new(from, to, Approach::Open))
    }

    fn borders_within(
        &self,
        distance: f32,
        of: Vec3,
    ) -> impl Iterator<Item = (IVec2, &Sheet, &Border)> {
        let near = self
            .sheets
            .iter()
            .filter(move |it| bounds_of(it.0).distance(of) < distance);
        near.flat_map(|(tile, sheet)| sheet.borders.iter().map(move |it| (*tile, &**sheet, it)))
    }

    fn is_in_reach(&self, from: Vec3, to: Vec3) -> bool {
        let (rise, distance) = (to.y - from.y, across(to - from).length());
        let is_shaft = || distance < 2.0 && rise < LONGEST && self.is_in_shaft(from, to);
        distance < LONGEST
            && (rise < self.highest() && distance < self.farthest(rise) || is_shaft())
    }

    /// Whether it could jump to and fro between the wall ahead and one behind it.
    fn is_in_shaft(&self, from: Vec3, to: Vec3) -> bool {
        let (profile, back) = (
            &self.mesh.agent.profile,
            across(from - to).normalize_or_zero(),
        );
        let middle = from.with_y(from.y.midpoint(to.y));
        profile.jumps_off_walls && self.mesh.terrain.ray(middle, middle + back * 4.0).is_some()
    }

    fn highest(&self) -> f32 {
        let profile = &self.mesh.agent.profile;
        profile.highest_aim(profile.jump_speed(), self.mesh.agent.air_jumps()) + FLAT
    }

    fn farthest(&self, rise: f32) -> f32 {
        let profile = &self.mesh.agent.profile;
        profile.longest_leap(rise, profile.jump_speed(), self.mesh.agent.air_jumps())
            + 2.0 * MESH_MARGIN
    }

    /// Whether some way up, across and down is clear.
    fn has_corridor(&self, from: Vec3, to: Vec3) -> bool {
        let (profile, terrain) = (&self.mesh.agent.profile, self.mesh.terrain);
        let [start, end] = [from, to].map(|it| it + Vec3::Y * profile.radius);
        let (top, peak) = (start.y.max(end.y), from.y + self.highest());
        let is_clear = |height: f32| {
            let path = [start, start.with_y(height), end.with_y(height), end];
            path.windows(2).all(|it| {
                terrain.ray(it[0], it[1]).is_none() && terrain.ray(it[1], it[0]).is_none()
            })
        };
        [top, top.midpoint(peak), peak]
            .into_iter()
            .filter(|&it| it >= top)
            .any(is_clear)
    }

    /// Whether the ground goes on between them, so that any gap in the mesh is meant.
    fn is_walked_round(&self, from: Vec3, to: Vec3) -> bool {
        let (ground, distance) = (self.mesh.keeping_to(None), across(to - from).length());
        let is_flaw = distance < CRACK
            || distance < STEP_GAP && (to.y - from.y).abs() > FLAT
            || self
                .mesh
                .terrain
                .has_door_within(CRACK, from.midpoint(to) + Vec3::Y * CRACK);
        let goes_on = || {
            ground
                .underfoot(from, CRACK)
                .is_some_and(|it| ground.trace(it, to).is_whole)
        };
        !(is_flaw && self.mesh.layers.is_some()) && goes_on()
    }
}

/// About `spacing` apart along each border.
pub(super) fn rims(tile: IVec2, sheet: &Sheet, spacing: f32) -> Vec<Rim> {
    let (mut borders, mut rims) = (sheet.borders.clone(), Vec::<Rim>::new());
    borders.sort_by(|one, other| other.length().total_cmp(&one.length()));
    for border in borders {
        let (count, known) = ((border.length() / spacing).round().max(1.0), rims.len());
        for index in 0..count as usize {
            let point = border.ends[0].lerp(border.ends[1], (index as f32 + 0.5) / count);
            let is_alike = |it: &Rim| {
                let offset = it.place.point - point;
                offset.length() < 0.6 * spacing
                    && offset.y.abs() < CRACK
                    && it.outward.dot(border.outward) > 0.6
            };
            if !rims[..known].iter().any(is_alike) {
                let polygon = PolygonId {
                    tile,
                    index: border.polygon,
                };
                rims.push(Rim {
                    place: Place { polygon, point },
                    outward: border.outward,
                });
            }
        }
    }
    rims
}
