//! What a navigator's stored state and a bake of links may hold.

use super::v2::{Bake, Crossing, Link, Navigator, Route, Via};
use super::{Payload, Refusal, Version, append, parse, require};

/// Far beyond any level and any move, and far below where sums of such numbers overflow.
const LARGEST: f32 = 1e10;
const MOST_TICKS: u32 = 1 << 24;

impl Payload for Bake {
    fn write(&self, bytes: Vec<u8>) -> Vec<u8> {
        append(self, bytes)
    }

    fn read(_version: Version, payload: &[u8]) -> Result<Self, Refusal> {
        parse(payload)
    }

    fn validate(&self) -> Result<(), Refusal> {
        self.tiles.iter().try_for_each(|tile| {
            let points = tile
                .dead_ends
                .iter()
                .flat_map(|it| it.0.iter().chain(&it.1));
            require(tile.outcomes.iter().flatten().all(Link::is_sound), "link")?;
            require(are_sane(points), "border")
        })
    }
}

impl Navigator {
    pub(crate) fn is_sound(&self) -> bool {
        let (walker, mut setbacks) = (&self.walker, self.setbacks.iter());
        let numbers = [
            self.near_enough,
            self.rest,
            self.aloft,
            walker.stalled,
            self.turn.waited,
            self.turn.queued,
        ];
        are_sane(
            numbers
                .iter()
                .chain(&walker.least)
                .chain(&self.goal)
                .chain([&self.feet, &self.landing].into_iter().flatten().flatten())
                .chain(&walker.ahead),
        ) && self.rest <= 60.0
            && walker.side.unsigned_abs() <= 1
            && self.turn.chances_gone <= 2
            && self.route.as_ref().is_none_or(Route::is_sound)
            && self.crossing.as_ref().is_none_or(Crossing::is_sound)
            && setbacks.all(|it| are_sane(it.from.iter().chain(&it.to).chain([&it.seconds_left])))
    }
}

impl Route {
    fn is_sound(&self) -> bool {
        let mut legs = self.legs.iter();
        are_sane(&self.goal)
            && self.legs.last().is_some_and(|it| it.1.is_none())
            && legs.all(|(to, link)| are_sane(to) && link.as_ref().is_none_or(Link::is_sound))
    }
}

impl Crossing {
    fn is_sound(&self) -> bool {
        self.link.is_sound()
            && self.ticks < MOST_TICKS
            && self.cue.is_none_or(|it| it <= self.ticks)
            && self
                .nearest
                .is_none_or(|(distance, at)| distance.abs() < LARGEST && at <= self.ticks)
            && are_sane(self.bearing.iter().flatten())
    }
}

impl Link {
    fn is_sound(&self) -> bool {
        let vias = self.vias.iter().map(|(Via::Round(it) | Via::Below(it))| it);
        let headings = self.presses.iter().flat_map(|it| &it.heading);
        let points = [&self.from, &self.to]
            .into_iter()
            .chain(&self.takeoff)
            .chain(vias)
            .chain(headings)
            .chain(self.shimmy.iter().flat_map(|it| [&it.grip, &it.exit]));
        let mut ticks = self.presses.iter().map(|it| it.delay).chain(self.hop);
        are_sane(points.flatten().chain([&self.seconds, &self.fall]))
            && self.seconds >= 0.0
            && ticks.all(|it| it < MOST_TICKS)
            && self.presses.is_sorted_by_key(|it| it.delay)
    }
}

fn are_sane<'a>(numbers: impl IntoIterator<Item = &'a f32>) -> bool {
    numbers.into_iter().all(|it| it.abs() <= LARGEST)
}
