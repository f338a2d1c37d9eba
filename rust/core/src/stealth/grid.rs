//! Finds the targets near a guard without trying them all.

use glam::Vec3;

/// Cells along each side. The grid repeats, so a larger world only adds a few false candidates.
const SIDE: i64 = 64;
const END: u32 = u32::MAX;

/// A map of the ground plane, in which each cell lists the targets that can be seen from it.
#[derive(Debug, Default)]
pub struct Grid {
    cells_per_metre: f64,
    first_links: Vec<u32>,
    links: Vec<Link>,
}

#[derive(Debug, Clone, Copy)]
struct Link {
    cell: u32,
    target: u32,
    next: u32,
}

impl Grid {
    /// Lists each of `targets` in every cell within `reach` of it.
    pub fn rebuild(
        &mut self,
        targets: impl DoubleEndedIterator<Item = Vec3> + ExactSizeIterator,
        reach: f32,
    ) {
        self.first_links.resize((SIDE * SIDE) as usize, END);
        for link in self.links.drain(..) {
            self.first_links[link.cell as usize] = END;
        }
        // A little more, so that rounding never hides a target at the very edge.
        let reach = f64::from(reach) * 1.001 + 0.001;
        self.cells_per_metre = reach.recip();
        // In reverse, so that each list comes out in the targets' order.
        for (target, position) in targets.enumerate().rev() {
            let (x, z) = self.coordinates(position);
            for (dx, dz) in (-1..=1).flat_map(|dx| (-1..=1).map(move |dz| (dx, dz))) {
                let cell = cell(x.wrapping_add(dx), z.wrapping_add(dz));
                let next = std::mem::replace(&mut self.first_links[cell], self.links.len() as u32);
                self.links.push(Link {
                    cell: cell as u32,
                    target: target as u32,
                    next,
                });
            }
        }
    }

    /// The indices, in order, of all targets within the reach of `position`, and of some others.
    #[inline]
    pub fn near(&self, position: Vec3) -> impl Iterator<Item = usize> {
        let (x, z) = self.coordinates(position);
        let mut next = self.first_links.get(cell(x, z)).copied().unwrap_or(END);
        std::iter::from_fn(move || {
            let link = self.links.get(next as usize)?;
            next = link.next;
            Some(link.target as usize)
        })
    }

    #[inline]
    fn coordinates(&self, position: Vec3) -> (i64, i64) {
        // `floor` is a library call on baseline x86-64. Above zero, the cast does the same.
        const OFFSET: f64 = (1u64 << 36) as f64;
        let along = |metres: f32| (f64::from(metres) * self.cells_per_metre + OFFSET) as i64;
        (along(position.x), along(position.z))
    }
}

#[inline]
fn cell(x: i64, z: i64) -> usize {
    (x.rem_euclid(SIDE) * SIDE + z.rem_euclid(SIDE)) as usize
}
