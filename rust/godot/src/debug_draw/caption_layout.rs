//! Moving captions up or down the screen until none covers another.

use godot::prelude::*;

/// Where a caption would like to be, in pixels.
pub(super) struct Wish {
    pub rect: Rect2,
    /// Whether it gives way upwards. It does so away from the point that it names.
    pub rises: bool,
}

/// The places of a screen that captions have taken. The first to ask stay where they wish.
pub(super) struct CaptionLayout {
    screen: Rect2,
    taken: Vec<Rect2>,
}

impl CaptionLayout {
    pub fn on(screen: Rect2) -> Self {
        let taken = Vec::new();
        Self { screen, taken }
    }

    /// Takes a free place, and returns how far below the wish that is.
    pub fn place(&mut self, wish: Wish) -> real {
        let [first, second] = [wish.rises, !wish.rises].map(|rises| self.slide(wish.rect, rises));
        let fits = |rect: Rect2| rect.position.y >= 0.0 && rect.end().y <= self.screen.end().y;
        let turns_back = !fits(first) && fits(second);
        let place = if turns_back { second } else { first };
        self.taken.push(place);
        place.position.y - wish.rect.position.y
    }

    /// It passes each taken place at most once, since it only ever moves one way.
    fn slide(&self, mut rect: Rect2, rises: bool) -> Rect2 {
        for _ in &self.taken {
            let Some(other) = self.taken.iter().find(|it| it.intersects(rect)) else {
                break;
            };
            rect.position.y = match rises {
                true => other.position.y - rect.size.y - 1.0,
                false => other.end().y + 1.0,
            };
        }
        rect
    }
}
