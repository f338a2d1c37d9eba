//! A few endless planes, which stand for the level around one short move.

use glam::Vec3;

use super::backend::{Backend, Cast, Contact, Contacts, Hull};

pub(crate) struct Faces {
    /// With their gaps as they are at `origin`.
    pub faces: Contacts,
    pub origin: Vec3,
    pub hull: Hull,
}

impl Faces {
    fn seen_from(&self, at: Vec3) -> impl Iterator<Item = Contact> {
        self.faces.iter().map(move |&face| Contact {
            gap: face.gap + face.normal.dot(at - self.origin),
            ..face
        })
    }
}

impl Backend for Faces {
    fn cast(&mut self, from: Vec3, motion: Vec3) -> Cast {
        if !self.overlap(from).is_empty() {
            return Cast::Unsure;
        }
        let share = |face: &Contact| face.gap / -face.normal.dot(motion);
        let met = (self.seen_from(from)).filter(|face| face.gap + face.normal.dot(motion) < 0.0);
        (met.min_by(|a, b| share(a).total_cmp(&share(b)))).map_or(Cast::Clear, Cast::Blocked)
    }

    fn overlap(&mut self, at: Vec3) -> Contacts {
        self.seen_from(at).filter(|face| face.gap < 0.0).collect()
    }

    /// Rays look for edges, and planes have none.
    fn ray(&mut self, _from: Vec3, _to: Vec3) -> Option<Contact> {
        None
    }

    fn hull(&mut self) -> Hull {
        self.hull
    }
}
