//! One guard's look at the evidence near it.

use lightfoot_core::bounded::Delta;
use lightfoot_core::stealth::{Eye, Verdict};

use super::member::Member;
use super::signals;
use crate::stealth::scene::evidence::{EvidenceMap, Piece};
use crate::stealth::scene::{Look, SensedWorld, Targets, is_present};
use crate::support::ToGlam;

impl Member {
    /// The pieces in the guard's view that it has yet to find.
    pub fn evidence_in_view(&self, eye: &Eye, map: &EvidenceMap) -> impl Iterator<Item = Piece> {
        map.near(eye.origin(), self.reach).filter(move |piece| {
            let place = || [piece.node.get_global_position().glam()];
            (piece.settings).is_news_to(&Some(self.id()), &piece.finders.borrow())
                && self.observer.cone.count_inside(eye, &place(), false) > 0
        })
    }

    /// Follows the guard's advance.
    pub fn inspect(
        &mut self,
        delta: Delta,
        eye: &Eye,
        map: &EvidenceMap,
        sensed: &mut SensedWorld,
    ) {
        let is_seen = |piece: &Piece| {
            let look = Look::first(&self.observer, eye);
            let targets = Targets::evidence(&piece.node, piece.settings.needs_light);
            is_present(&piece.node, sensed.world())
                && sensed.look_among(&targets, &look).sight.verdict == Verdict::Clear
        };
        let seen: Vec<_> = self.evidence_in_view(eye, map).filter(is_seen).collect();
        let timed = |piece: &Piece| {
            (
                Some(piece.node.instance_id()),
                piece.settings.time_to_notice,
            )
        };
        let (id, mind) = (self.id(), &mut self.guard.borrow_mut().mind);
        for index in mind.examine(delta, &seen.iter().map(timed).collect::<Vec<_>>()) {
            let (piece, tuning) = (&seen[index], &self.observer.settings.tuning);
            piece.finders.borrow_mut().0.push(Some(id));
            let place = piece.node.get_global_position().glam();
            mind.raise_alert(tuning, place, signals::queue_for(id));
            signals::queue_find(id, piece.node.instance_id());
        }
        self.is_at_rest = mind.is_at_rest();
    }
}
