//! All that is known of the ways through one level, for every mover that it is solid to.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use glam::{IVec2, Vec3};

use super::agent::Agent;
use super::links::{Outcome, Spacing, TileLinks};
use super::mesh::{Baker, Mesh, PERCH_RANGE, Sheet};
use super::terrain::Terrain;
use super::tiles::{TILE, TileCache, block_of, bounds_of, tiles_in};
use crate::bounded::Bounded;
use crate::geometry::Bounds;
use crate::track::digest;

/// Another release may move or find links otherwise, so its bakes count as outdated.
const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// A mover is on a mesh that is within this many metres of its feet.
pub(super) const FOOTING: f32 = 1.5;
/// A floor that is wider than this many metres is a plain, which is looked at only round what is on it.
const PLAIN_WIDTH: f32 = 300.0;

pub struct Atlas {
    pub terrain: Terrain,
    baker: Box<dyn Baker>,
    sheets: TileCache<Sheet>,
    links: TileCache<TileLinks>,
    /// By the digest of an agent.
    spacings: HashMap<u64, Spacing>,
    /// By the digest of a tile's sources.
    pub(super) baked: HashMap<u64, Vec<Outcome>>,
}

/// The atlas, as one mover reads it.
#[derive(Clone, Copy)]
pub struct Chart<'a> {
    pub(super) mesh: Mesh<'a>,
    pub(super) spacing: Spacing,
    atlas: &'a Atlas,
    owner: u64,
}

impl Atlas {
    pub fn new(baker: Box<dyn Baker>) -> Self {
        Self {
            terrain: Terrain::default(),
            baker,
            sheets: TileCache::default(),
            links: TileCache::default(),
            spacings: HashMap::new(),
            baked: HashMap::new(),
        }
    }

    pub fn set_spacing(&mut self, agent: &Agent, spacing: Spacing) {
        self.spacings.insert(agent.digest(), spacing);
    }

    /// It keeps to the level's own meshes on `layers`, if there are any.
    pub fn chart<'a>(&'a self, agent: &'a Agent, layers: u32) -> Chart<'a> {
        let has_mesh = self
            .terrain
            .regions
            .iter()
            .any(|it| it.layers & layers != 0 && !it.polygons.is_empty());
        self.chart_within(agent, has_mesh.then_some(layers))
    }

    /// The same, unless the mover's `feet` are off those meshes.
    pub fn chart_at<'a>(&'a self, agent: &'a Agent, layers: u32, feet: Vec3) -> Chart<'a> {
        let chart = self.chart(agent, layers);
        match chart.mesh.layers.is_some() && !chart.has_footing(feet) {
            true => self.chart_within(agent, None),
            false => chart,
        }
    }

    fn chart_within<'a>(&'a self, agent: &'a Agent, layers: Option<u32>) -> Chart<'a> {
        let spacing = self
            .spacings
            .get(&agent.digest())
            .copied()
            .unwrap_or_default();
        Chart {
            mesh: Mesh::new(&self.terrain, agent, &*self.baker, &self.sheets).keeping_to(layers),
            owner: digest((RELEASE, agent.digest(), layers, spacing.get().to_bits())),
            atlas: self,
            spacing,
        }
    }
}

impl Chart<'_> {
    /// It changes with anything that a way depends on.
    pub fn edition(&self) -> u64 {
        self.owner.wrapping_add(self.mesh.terrain.edition())
    }

    pub(super) fn has_footing(&self, feet: Vec3) -> bool {
        self.mesh.underfoot(feet, FOOTING).is_some()
    }

    pub(super) fn basis(&self) -> u64 {
        self.owner.wrapping_add(self.mesh.terrain.basis)
    }

    /// A digest of all that the links of `tile` depend on.
    pub(super) fn sources_of(&self, tile: IVec2) -> u64 {
        let (terrain, reach) = (self.mesh.terrain, bounds_of(tile).grown(TILE + 3.0));
        let layout = self
            .mesh
            .layers
            .map(|_| terrain.digest_of_layout_in(reach.grown(PERCH_RANGE)));
        digest((
            self.owner,
            tile,
            terrain.digest_of_bodies_in(reach),
            terrain.digest_of_hints_in(reach),
            layout,
        ))
    }

    /// All that may have a link, in a fixed order.
    pub(super) fn tiles(&self) -> Vec<IVec2> {
        let is_plain = |it: &Bounds| it.size().x.max(it.size().z) > PLAIN_WIDTH;
        let extents = self
            .mesh
            .terrain
            .extents()
            .filter(|it| !it.1 || !is_plain(&it.0));
        let tiles = extents.flat_map(|it| tiles_in(it.0.grown(2.0)).take(1 << 16));
        let tiles: BTreeSet<_> = tiles.map(|it| it.to_array()).collect();
        tiles.into_iter().map(IVec2::from).collect()
    }

    /// Does a little of the work that every search through `tile` needs. False if there is none left.
    pub fn outline(&self, tile: IVec2) -> bool {
        let unbaked = block_of(tile).find(|&it| !self.mesh.has_sheet(it));
        match unbaked {
            Some(it) => drop(self.mesh.sheet(it)),
            None => drop(self.links(tile)),
        }
        unbaked.is_some()
    }

    /// Proves one of the links that start in `tile`. False if there is none left.
    pub fn prove_one(&self, tile: IVec2) -> bool {
        let links = self.links(tile);
        links
            .first_unproved()
            .map(|it| links.outcome(&self.mesh, it))
            .is_some()
    }

    /// Those within `distance` of a global `point`, the nearest first.
    pub fn tiles_round(&self, point: Vec3, distance: f32) -> Vec<IVec2> {
        let point = self.mesh.terrain.upright.inward(point);
        let mut tiles: Vec<_> = tiles_in(Bounds::at(point).grown(distance)).collect();
        tiles.sort_by_key(|&it| bounds_of(it).distance(point) as u32);
        tiles
    }

    pub(super) fn links(&self, tile: IVec2) -> Rc<TileLinks> {
        self.atlas.links.get(
            (self.owner, tile),
            self.mesh.terrain.edition(),
            || self.sources_of(tile),
            |sources| {
                let baked = self.atlas.baked.get(&sources).map(Vec::as_slice);
                TileLinks::new(&self.mesh, tile, self.spacing, sources, baked)
            },
        )
    }
}
