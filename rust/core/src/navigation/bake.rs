//! All of one mover's links in a level, found a little at a time, and kept up as the level changes.

use std::collections::BTreeMap;

use glam::{IVec2, Vec3};

use super::atlas::{Atlas, Chart};
use super::links::{DeadEnd, Kind, Link, Obstacle, Outcome, path_of};
use crate::format::{self, Refusal, twin_enums, v2};

#[derive(Clone, Default)]
pub struct Bake {
    /// A digest of the mover, and of all in the level that is not made to move.
    basis: u64,
    /// The chart's edition, once it has been compared with one.
    edition: Option<u64>,
    tiles: BTreeMap<[i32; 2], BakedTile>,
    pending: Vec<IVec2>,
}

#[derive(Clone)]
struct BakedTile {
    sources: u64,
    outcomes: Vec<Outcome>,
    dead_ends: Vec<DeadEnd>,
}

/// A link that is no plain walk. It is global.
pub struct BakedLink {
    pub from: Vec3,
    pub to: Vec3,
    pub kind: Kind,
    pub seconds: f32,
}

twin_enums! {
    Obstacle, v2::Obstacle: TooHigh, TooFar, NoRoom, FallsShort, NoFooting, Lethal;
}

impl Bake {
    /// Whether the level or the mover is no longer what it was baked for.
    pub fn is_outdated(&self, chart: &Chart) -> bool {
        self.basis != chart.basis()
    }

    /// Drops each tile that has been outdated, and lists those that are to be found.
    pub fn review(&mut self, chart: &Chart) {
        if self.edition.replace(chart.edition()) == Some(chart.edition()) {
            return;
        }
        self.basis = chart.basis();
        self.tiles
            .retain(|&tile, it| it.sources == chart.sources_of(tile.into()));
        self.pending = chart.tiles();
        self.pending
            .retain(|it| !self.tiles.contains_key(&it.to_array()));
    }

    /// Does a little of what [`Self::review`] has listed. False if there is none left.
    pub fn advance(&mut self, chart: &Chart) -> bool {
        let Some(&tile) = self.pending.last() else {
            return false;
        };
        if !chart.outline(tile) && !chart.prove_one(tile) {
            let links = chart.links(tile);
            let baked = BakedTile {
                sources: links.sources,
                outcomes: links.outcomes(&chart.mesh).cloned().collect(),
                dead_ends: links.dead_ends(&chart.mesh, tile, chart.spacing),
            };
            self.tiles.insert(tile.to_array(), baked);
            self.pending.pop();
        }
        true
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        1.0 - self.pending.len() as f32 / (self.tiles.len() + self.pending.len()).max(1) as f32
    }

    /// Spares navigators the proofs, for each tile that is still as it was.
    pub fn lend_to(&self, atlas: &mut Atlas) {
        let tiles = self
            .tiles
            .values()
            .map(|it| (it.sources, it.outcomes.clone()));
        atlas.baked.extend(tiles);
    }

    /// Each tile's, with a number that changes whenever they may have.
    pub fn links<'a>(
        &'a self,
        chart: &Chart,
    ) -> impl Iterator<Item = (u64, impl Iterator<Item = BakedLink> + use<'a>)> + use<'a> {
        let upright = chart.mesh.terrain.upright;
        let global = move |link: &Link| BakedLink {
            from: upright.outward(link.from),
            to: upright.outward(link.to),
            kind: link.kind,
            seconds: link.seconds,
        };
        self.tiles
            .values()
            .map(move |it| (it.sources, it.leaps().map(global)))
    }

    /// The global way of the mover's feet on each link.
    pub fn paths(&self, chart: &Chart) -> Vec<(Kind, Vec<Vec3>)> {
        let links = self.tiles.values().flat_map(BakedTile::leaps);
        links
            .map(|it| (it.kind, path_of(chart.mesh.terrain, chart.mesh.agent, it)))
            .collect()
    }

    /// Global.
    pub fn dead_ends(&self, chart: &Chart) -> Vec<DeadEnd> {
        let upright = chart.mesh.terrain.upright;
        let global = |it: &DeadEnd| DeadEnd {
            point: upright.outward(it.point),
            outward: upright.outward(it.outward),
            ..*it
        };
        self.tiles
            .values()
            .flat_map(|it| &it.dead_ends)
            .map(global)
            .collect()
    }

    pub fn encode(&self) -> Vec<u8> {
        let outcome = |it: &Outcome| it.as_ref().map(Into::into).map_err(|&it| it.into());
        let tile = |(&tile, it): (&[i32; 2], &BakedTile)| v2::BakedTile {
            tile,
            sources: it.sources,
            outcomes: it.outcomes.iter().map(outcome).collect(),
            dead_ends: (it.dead_ends.iter())
                .map(|it| (it.point.into(), it.outward.into(), it.obstacle.into()))
                .collect(),
        };
        let stored = v2::Bake {
            basis: self.basis,
            tiles: self.tiles.iter().map(tile).collect(),
        };
        format::encode(format::Kind::LightfootLinks, &stored)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Refusal> {
        let stored: v2::Bake = format::decode(format::Kind::LightfootLinks, bytes)?;
        let outcome = |it: &Result<v2::Link, v2::Obstacle>| {
            it.as_ref().map(Into::into).map_err(|&it| it.into())
        };
        let dead_end = |&(point, outward, obstacle): &([f32; 3], [f32; 3], v2::Obstacle)| DeadEnd {
            point: point.into(),
            outward: outward.into(),
            obstacle: obstacle.into(),
        };
        let tile = |it: &v2::BakedTile| BakedTile {
            sources: it.sources,
            outcomes: it.outcomes.iter().map(outcome).collect(),
            dead_ends: it.dead_ends.iter().map(dead_end).collect(),
        };
        let tiles = stored.tiles.iter().map(|it| (it.tile, tile(it))).collect();
        Ok(Self {
            basis: stored.basis,
            tiles,
            ..Self::default()
        })
    }
}

impl BakedTile {
    fn leaps(&self) -> impl Iterator<Item = &Link> {
        self.outcomes
            .iter()
            .flatten()
            .filter(|it| it.kind != Kind::Walk)
    }
}
