//! Finding the windows and vents in a wall, which no mesh shows.

use glam::Vec3;

use crate::navigation::mesh::{Border, Mesh, Place};

/// A wall is within this many metres of a mesh's border, beyond the mover's radius.
const WALL_RANGE: f32 = 0.7;
/// A sill is looked for this many metres into its wall, and the room over it this far up.
const INSET: f32 = 0.08;
/// A floor is looked for this many metres before the face of the wall, and behind it.
const DEPTHS: [f32; 4] = [0.7, 1.0, 1.5, 2.0];

/// A place in one at which the mover fits.
pub(super) struct Opening {
    sill: Vec3,
    /// Square to the wall.
    inward: Vec3,
}

impl Opening {
    /// The middle of each whose sill is at most `highest` above `border`.
    pub fn along(mesh: &Mesh, border: &Border, highest: f32) -> Vec<Self> {
        let count = (4.0 * border.length() / mesh.agent.profile.radius)
            .ceil()
            .min(256.0);
        let place = |index: f32| border.ends[0].lerp(border.ends[1], (index + 0.5) / count);
        let at = |index: f32| Self::over(mesh, place(index), border.outward, highest);
        let open = Vec::from_iter((0..count as u16).filter(|&it| at(it.into()).is_some()));
        let runs = open.chunk_by(|&one, &other| one + 1 == other);
        runs.filter_map(|run| at(f32::from(run[0] + run[run.len() - 1]) / 2.0))
            .collect()
    }

    /// The floor before it, and the floor that it leads to.
    pub fn floors(&self, mesh: &Mesh) -> Option<(Place, Place)> {
        let chest = self.sill + Vec3::Y * mesh.agent.profile.radius;
        let floor = |way: Vec3| {
            let ends = DEPTHS.into_iter().map(|it| chest + way * it);
            let mut open = ends.take_while(|&it| mesh.terrain.ray(chest, it).is_none());
            open.find_map(|it| mesh.below(it))
        };
        floor(-self.inward).zip(floor(self.inward))
    }

    fn over(mesh: &Mesh, foot: Vec3, outward: Vec3, highest: f32) -> Option<Self> {
        let (terrain, profile) = (mesh.terrain, &mesh.agent.profile);
        let wall_from =
            |knee: Vec3| terrain.ray(knee, knee + outward * (profile.radius + WALL_RANGE));
        let knee = foot + Vec3::Y * profile.step_height();
        let wall = wall_from(knee)?;
        // This may start inside the wall over an opening, which does not stop it.
        let inside = wall + outward * INSET;
        let sill = terrain.ray(inside.with_y(foot.y + highest), inside)?;
        let above = sill + Vec3::Y * INSET;
        terrain.ray(above, above + Vec3::Y * (profile.height + WALL_RANGE))?;
        let chest = sill + Vec3::Y * (profile.radius + INSET / 2.0);
        terrain.has_room(chest, profile.radius).then_some(())?;
        // A border is only roughly in line with its wall.
        let along = wall_from(knee + outward.cross(Vec3::Y) * INSET)? - wall;
        let inward = Vec3::Y.cross(along).try_normalize()?;
        Some(Self { sill, inward })
    }
}
