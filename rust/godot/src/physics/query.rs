//! Casts, overlaps and rays through one filter, with the engine's answers checked.

use glam::Vec3;
use godot::prelude::*;
use lightfoot_core::collision::{ALIKE, BodyId, Cast, Contact, Contacts, Hull, OVERHANG, SLACK};

use super::box_probe::BoxProbe;
use super::filter::{Filter, Start};
use super::motion_test::{Answer, MotionTest};
use super::shapes;
use super::space::NodeSpace;
use crate::ffi::RayQuery;
use crate::support::{ToGlam, ToGodotType};
use lightfoot_core::geometry::Part;

/// A cast is found by halving, and may end this share of its length inside a surface.
const COARSENESS: f32 = 1.0 / 64.0;

pub(crate) struct Query {
    pub(super) test: MotionTest,
    pub(super) filter: Filter,
    /// The collider's shapes, once this step has measured them.
    pub(super) parts: Vec<Part>,
    /// Measured at most once a step, and only if it is needed.
    pub(super) hull: Option<Hull>,
    pub(super) up: Vec3,
    pub(super) mask: u32,
    pub(super) space: NodeSpace,
    pub(super) boxes: Option<BoxProbe>,
    pub(super) loses_floors: bool,
    rays: RayQuery,
}

impl Query {
    pub(super) fn new(node: Gd<Node3D>, body: Rid) -> Self {
        let mut query = Self {
            test: MotionTest::new(body),
            filter: Filter::default(),
            parts: Vec::new(),
            hull: None,
            up: Vec3::Y,
            mask: 0,
            space: NodeSpace::of(&node),
            boxes: None,
            loses_floors: false,
            rays: RayQuery::default(),
        };
        query.exclude(&[]);
        query
    }

    pub(super) fn begin(&mut self, basis: Basis, start: Start) {
        // A collider at rest is outside this margin, and so is not pushed.
        (self.test.basis, self.test.margin) = (basis, start.rules.skin / 2.0);
        (self.up, self.hull) = (start.rules.up, None);
        self.space.expire();
        if self.filter.begin(start) {
            self.exclude(&[]);
        }
    }

    pub(super) fn ride(&mut self, with: Option<(BodyId, Vec3)>) {
        if self.filter.ride(with) {
            self.exclude(&[]);
        }
    }

    /// Both engines let a cast through everything once it is stopped by something that it only
    /// grazes or starts in, and Godot Physics now and then casts deep into a large shape.
    pub(super) fn cast(&mut self, from: Vec3, motion: Vec3) -> Cast {
        let (answer, contacts) = self.test(from, motion);
        if answer.recovery.length() > 2.0 * self.test.margin {
            return Cast::Unsure;
        }
        let Some(&hit) = contacts.first() else {
            let is_free = self.overlap(from + motion).iter().all(|it| it.gap >= 0.0);
            return if is_free { Cast::Clear } else { Cast::Unsure };
        };
        let approach = -hit.normal.dot(motion);
        let depth = -(hit.gap + hit.normal.dot(answer.offset));
        let is_sound = approach > motion.length() * 1e-3
            && hit.gap > -self.test.margin
            && depth < SLACK + approach * COARSENESS
            && self.is_before(&hit, from + answer.offset);
        if !is_sound {
            return Cast::Unsure;
        }
        Cast::Blocked(hit)
    }

    /// Whether most of a collider `at` a place is on the open side of `contact`. Where two edges cross,
    /// the normal can come out reversed.
    fn is_before(&self, contact: &Contact, at: Vec3) -> bool {
        let ends = [contact.normal, -contact.normal].map(|way| shapes::extreme(&self.parts, way));
        (at + ends[0].midpoint(ends[1]) - contact.point).dot(contact.normal) > 0.0
    }

    pub(super) fn overlap(&mut self, at: Vec3) -> Contacts {
        let (answer, mut contacts) = self.test(at, Vec3::ZERO);
        // Contacts are listed after the push, which can have taken the body right out of one.
        let (normal, pushed) = answer.recovery.normalize_and_length();
        let explains_push = |it: &Contact| -it.gap.min(0.0) * it.normal.dot(normal) >= pushed / 4.0;
        if pushed > self.test.margin && !contacts.iter().any(explains_push) {
            let gap = self.test.margin - pushed;
            let left_behind = Contact {
                point: at + shapes::extreme(&self.parts, -normal) - normal * gap,
                normal,
                gap,
                layers: u32::MAX,
                ..Contact::default()
            };
            add_last(&mut contacts, left_behind);
        }
        if contacts.iter().all(|it| it.gap >= 0.0)
            && let Some(missed) = self.missed_box(at)
        {
            add_last(&mut contacts, missed);
        }
        contacts = self.true_box_contacts(at, &contacts).unwrap_or(contacts);
        if let Some(floor) = self.missed_floor(at, &contacts) {
            add_last(&mut contacts, floor);
        }
        contacts
    }

    /// A ray knows nothing of exceptions or soft bodies, so a motion test vouches for its hit.
    pub(super) fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Contact> {
        let mut passed = Vec::new();
        let hit = loop {
            match self.unchecked_ray(from, to) {
                Some((hit, rid)) if !passed.contains(&rid) && !self.is_solid(&hit, rid) => {
                    passed.push(rid);
                    self.exclude(&passed);
                }
                found => break found.map(|(hit, _)| hit),
            }
        };
        if !passed.is_empty() {
            self.exclude(&[]);
        }
        hit
    }

    pub(super) fn unchecked_ray(&mut self, from: Vec3, to: Vec3) -> Option<(Contact, Rid)> {
        let space = self.space.get()?;
        let hit = self.rays.cast(space, from.godot(), to.godot(), self.mask)?;
        let rid = hit.body();
        let contact = Contact {
            point: hit.position().glam(),
            normal: hit.normal().glam().try_normalize()?,
            body: BodyId(hit.node_id()),
            layers: self.test.layers_of(rid),
            ..Contact::default()
        };
        Some((contact, rid))
    }

    /// The face that a ray finds, with its gap to a collider at `at`.
    pub(super) fn face_on(&mut self, [from, to]: [Vec3; 2], at: Vec3) -> Option<Contact> {
        let (face, _) = self.unchecked_ray(from, to)?;
        Some(self.with_gap(face, at))
    }

    /// `contact`, with the gap from a collider at `at` to its plane.
    pub(super) fn with_gap(&self, contact: Contact, at: Vec3) -> Contact {
        let nearest = at + shapes::extreme(&self.parts, -contact.normal);
        let gap = (nearest - contact.point).dot(contact.normal);
        Contact { gap, ..contact }
    }

    /// Puts the collider just into the surface, and looks past other bodies until this one shows.
    pub(super) fn is_solid(&mut self, hit: &Contact, rid: Rid) -> bool {
        let at = hit.point - shapes::extreme(&self.parts, -hit.normal) - hit.normal * 4.0 * SLACK;
        if self.filter.solid().contains(&rid) {
            return true;
        }
        loop {
            let known = self.filter.solid().to_vec();
            self.exclude(&known);
            self.test(at, Vec3::ZERO);
            if self.filter.solid().len() == known.len() || self.filter.solid().contains(&rid) {
                break;
            }
        }
        self.exclude(&[]);
        self.filter.solid().contains(&rid)
    }

    /// Repeats a test until all that it meets is solid. Gaps are as they are at `from`.
    fn test(&mut self, from: Vec3, motion: Vec3) -> (Answer, Contacts) {
        // As in a floor snap, separation rays hold the body up and block nothing else.
        let with_rays = motion.normalize_or_zero().dot(self.up) < -OVERHANG;
        'test: loop {
            let answer = self.test.run(from, motion, with_rays);
            let mut contacts = Contacts::new();
            for index in 0..answer.contacts {
                // The deepest come first, and a face comes once for each of its corners.
                let normal = self.test.normal(index).unwrap_or_default();
                let is_known = contacts.iter().any(|it| it.normal.dot(normal) > ALIKE);
                let Some(mut contact) = (!is_known).then(|| self.test.contact(index)).flatten()
                else {
                    continue;
                };
                contact.gap -= contact.normal.dot(answer.offset);
                if !self.filter.admits(&contact, from, self.test.rid(index)) {
                    self.exclude(&[]);
                    continue 'test;
                }
                contacts.extend((!contacts.is_full()).then_some(contact));
            }
            return (answer, contacts);
        }
    }

    /// Has queries pass the filter's passable bodies, and `more`.
    fn exclude(&mut self, more: &[Rid]) {
        let own = [self.test.body].into_iter().chain(self.filter.passable());
        let bodies: Vec<_> = own.chain(more.iter().copied()).collect();
        self.test.exclude(&bodies);
        self.rays.exclude(&bodies);
    }
}

/// In place of the shallowest, if there is no room.
fn add_last(contacts: &mut Contacts, contact: Contact) {
    contacts.truncate(contacts.capacity() - 1);
    contacts.push(contact);
}
