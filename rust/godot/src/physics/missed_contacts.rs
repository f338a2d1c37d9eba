//! The contacts that an engine's motion test misses or makes up.

use glam::Vec3;
use lightfoot_core::collision::{Contact, Contacts, OVERHANG, SLACK};
use lightfoot_core::geometry::Form;

use super::box_probe::BoxHit;
use super::query::Query;
use super::shapes;

/// The cosine of 30°. Two ways of measuring one deep contact give normals that are this alike.
const ROUGHLY_ALIKE: f32 = 0.866;

impl Query {
    /// What to take for the `contacts` at a place, if the engine has made up a deep one with a box.
    pub(super) fn true_box_contacts(&mut self, at: Vec3, contacts: &Contacts) -> Option<Contacts> {
        let (boxes, [part]) = (self.boxes.as_mut()?, &self.parts[..]) else {
            return None;
        };
        let deepest = contacts.iter().min_by(|a, b| a.gap.total_cmp(&b.gap));
        let deepest = deepest.filter(|it| it.gap < -SLACK)?;
        let hits = boxes.find_among_boxes(self.space.get()?, self.mask, part, at)?;
        let agrees = |hit: &BoxHit| hit.contact.normal.dot(deepest.normal) > ROUGHLY_ALIKE;
        (!hits.iter().any(agrees)).then_some(())?;
        // Only the motion test knows that a body is solid, and how it moves.
        let vouched_for = |hit: &BoxHit| {
            let met = contacts.iter().find(|it| it.body == hit.contact.body)?;
            Some(Contact {
                velocity: met.velocity,
                is_character: met.is_character,
                ..hit.contact
            })
        };
        let hits = hits.iter().take(contacts.capacity());
        hits.map(vouched_for).collect()
    }

    /// A floor that the collider has sunk into, on an engine that can leave it out of `contacts`. It
    /// does so under a cylinder, and when it has pushed the collider far out of something else.
    pub(super) fn missed_floor(&mut self, at: Vec3, contacts: &Contacts) -> Option<Contact> {
        let part = self.parts.first().filter(|_| self.loses_floors)?;
        let is_floor = |it: &Contact| it.gap < 0.0 && it.normal.dot(self.up) > OVERHANG;
        let may_lose =
            matches!(part.form, Form::Cylinder { .. }) || contacts.iter().any(|it| it.gap < -SLACK);
        (may_lose && !contacts.iter().any(is_floor)).then_some(())?;
        let sole = at + shapes::extreme(std::slice::from_ref(part), -self.up);
        let floor = self.ray(at + Vec3::from(part.place.translation), sole)?;
        Some(self.with_gap(floor, at))
    }

    /// A box that the collider is in, on an engine whose motion test can miss that.
    pub(super) fn missed_box(&mut self, at: Vec3) -> Option<Contact> {
        let (boxes, part) = (self.boxes.as_mut()?, self.parts.first()?);
        let hits = boxes.find(self.space.get()?, self.mask, part, at);
        let hit = hits.into_iter().find(|hit| {
            // At the box's middle the motion test cannot miss it.
            let middle = Contact {
                point: hit.centre,
                ..hit.contact
            };
            !self.filter.passable().any(|it| it == hit.body) && self.is_solid(&middle, hit.body)
        })?;
        Some(hit.contact)
    }
}
