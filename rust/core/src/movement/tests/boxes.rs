//! A level of axis-aligned boxes, for a collider that is one too. Its origin is at its feet.

use glam::{Quat, Vec3};

use crate::movement::bridge::{BodyId, Hit, Hull, Platform, Pose, Stance, Sweep, World};

pub const HALF_WIDTH: f32 = 0.4;
pub const HEIGHT: f32 = 1.8;
/// The gap that the collider keeps, as `GroundRules` has it by default.
pub const SKIN: f32 = 0.001;
/// A shallower overlap is rounding, and only touches.
const TOUCH: f32 = 1e-4;
const MAX_PUSHES: usize = 4;

#[derive(Debug, Clone, Copy)]
pub struct Block {
    pub min: Vec3,
    pub max: Vec3,
}

impl Block {
    pub fn new(min: impl Into<Vec3>, max: impl Into<Vec3>) -> Self {
        let (min, max) = (min.into(), max.into());
        Self { min, max }
    }

    pub fn moved(self, by: Vec3) -> Self {
        Self::new(self.min + by, self.max + by)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    fn grown(self, by: f32) -> Self {
        Self::new(self.min - by, self.max + by)
    }

    /// The share of `motion` at which a point enters, and the axis of the face that it crosses.
    fn entry(self, from: Vec3, motion: Vec3) -> Option<(f32, usize)> {
        let (mut enter, mut exit) = ((f32::MIN, 0), f32::MAX);
        for axis in 0..3 {
            let [low, high] = [self.min, self.max].map(|corner| corner[axis] - from[axis]);
            if motion[axis] != 0.0 {
                let (a, b) = (low / motion[axis], high / motion[axis]);
                if a.min(b) > enter.0 {
                    enter = (a.min(b), axis);
                }
                exit = exit.min(a.max(b));
            } else if low >= 0.0 || high <= 0.0 {
                return None;
            }
        }
        ((0.0..=1.0).contains(&enter.0) && enter.0 < exit).then_some(enter)
    }

    /// The face across `axis` that `motion` runs into: its coordinate and its normal.
    fn face(self, axis: usize, motion: Vec3) -> (f32, Vec3) {
        if motion[axis] > 0.0 {
            (self.min[axis], -Vec3::AXES[axis])
        } else {
            (self.max[axis], Vec3::AXES[axis])
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Boxes {
    /// A block's index is its body's id.
    pub blocks: Vec<Block>,
    /// Whether it offers the motor's shortcut.
    pub glides: bool,
    stance: Stance,
    ignored: Option<BodyId>,
}

impl Boxes {
    pub fn of(blocks: impl IntoIterator<Item = Block>) -> Self {
        Self {
            blocks: blocks.into_iter().collect(),
            ..Self::default()
        }
    }

    /// Adds a floor whose top is at y = 0, as the first block.
    pub fn on_floor(blocks: impl IntoIterator<Item = Block>) -> Self {
        let floor = Block::new([-500.0, -1.0, -500.0], [500.0, 0.0, 500.0]);
        Self::of([floor].into_iter().chain(blocks))
    }

    pub fn collider(&self, position: Vec3) -> Block {
        let (feet, head) = match self.stance {
            Stance::Tucked(scale) => (HEIGHT * (1.0 - scale), HEIGHT),
            stance => (0.0, HEIGHT * stance.scale()),
        };
        let corner = |side: f32, height| Vec3::new(side, height, side);
        Block::new(corner(-HALF_WIDTH, feet), corner(HALF_WIDTH, head)).moved(position)
    }

    fn bodies(&self) -> impl Iterator<Item = (BodyId, Block)> {
        let ids = (0..).map(BodyId);
        ids.zip(self.blocks.iter().copied())
            .filter(|(id, _)| Some(*id) != self.ignored)
    }

    /// Where the origin may not be, because of `block`.
    fn forbidden(&self, block: Block) -> Block {
        let collider = self.collider(Vec3::ZERO);
        Block::new(block.min - collider.max, block.max - collider.min).grown(SKIN)
    }

    /// The shortest way out of the first block that the collider is in.
    fn escape(&self, position: Vec3) -> Option<Vec3> {
        let zone = self
            .bodies()
            .map(|(_, block)| self.forbidden(block))
            .find(|zone| zone.grown(-TOUCH).overlaps(Block::new(position, position)))?;
        [zone.min, zone.max]
            .into_iter()
            .flat_map(|corner| Vec3::AXES.map(|axis| axis * (corner - position)))
            .min_by(|a, b| a.length().total_cmp(&b.length()))
    }
}

fn hit(body: BodyId, point: Vec3, normal: Vec3) -> Hit {
    Hit {
        point,
        normal,
        is_ground: true,
        body: Some(body),
        velocity: Vec3::ZERO,
    }
}

impl World for Boxes {
    fn sweep(&mut self, start: Vec3, motion: Vec3) -> Sweep {
        let mut from = start;
        for _ in 0..MAX_PUSHES {
            from += self.escape(from).unwrap_or_default();
        }
        if let Some(way_out) = self.escape(from) {
            let jam = hit(BodyId(0), start, way_out.normalize());
            return Sweep {
                end: start,
                fraction: 0.0,
                hits: [jam].into_iter().collect(),
                pinched: true,
            };
        }
        let contacts = self.bodies().filter_map(|(id, block)| {
            let zone = self.forbidden(block);
            let (_, axis) = zone.grown(-TOUCH).entry(from, motion)?;
            let fraction = ((zone.face(axis, motion).0 - from[axis]) / motion[axis]).max(0.0);
            let collider = self.collider(from + motion * fraction);
            let mut point = (collider.min.max(block.min)).midpoint(collider.max.min(block.max));
            let (plane, normal) = block.face(axis, motion);
            point[axis] = plane;
            Some((fraction, hit(id, point, normal)))
        });
        let first = contacts.min_by(|a, b| a.0.total_cmp(&b.0));
        let fraction = first.map_or(1.0, |(fraction, _)| fraction);
        Sweep {
            end: from + motion * fraction,
            fraction,
            hits: first.map(|(_, hit)| hit).into_iter().collect(),
            pinched: false,
        }
    }

    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        let motion = to - from;
        let (id, block, (share, axis)) = self
            .bodies()
            .filter_map(|(id, block)| Some((id, block, block.entry(from, motion)?)))
            .min_by(|a, b| a.2.0.total_cmp(&b.2.0))?;
        Some(hit(id, from + motion * share, block.face(axis, motion).1))
    }

    fn hull(&mut self) -> Hull {
        Hull {
            feet: -self.collider(Vec3::ZERO).min.y,
            half_height: HEIGHT / 2.0,
            radius: HALF_WIDTH,
            height: HEIGHT,
            ..Hull::default()
        }
    }

    fn glide(&mut self, from: Vec3, motion: Vec3, grounded: bool) -> bool {
        let end = from + motion;
        self.glides
            && self.sweep(from, motion).end == end
            && (!grounded || !self.sweep(end, Vec3::NEG_Y * SKIN).hits.is_empty())
    }

    fn resize(&mut self, stance: Stance) {
        self.stance = stance;
    }

    fn platform(&mut self, body: BodyId) -> Option<Platform> {
        Some(Platform {
            pose: Pose {
                origin: self.blocks.get(usize::try_from(body.0).ok()?)?.min,
                rotation: Quat::IDENTITY,
            },
            belt_velocity: Vec3::ZERO,
            belt_spin: Vec3::ZERO,
        })
    }

    fn ignore(&mut self, body: Option<BodyId>) {
        self.ignored = body;
    }
}
