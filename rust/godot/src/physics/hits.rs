//! Getting every result of a space query, which Godot cuts off at a count that the caller gives.

use godot::builtin::Array;
use godot::meta::Element;

/// Godot allocates room for this many on each call, so it starts small.
const FIRST_ROOM: i32 = 32;
const GROWTH: i32 = 8;

/// Asks `query` with more room, until its results leave some over.
pub(crate) fn all_hits<T: Element>(mut query: impl FnMut(i32) -> Array<T>) -> Array<T> {
    let mut room = FIRST_ROOM;
    loop {
        let hits = query(room);
        if hits.len() < room as usize {
            return hits;
        }
        room *= GROWTH;
    }
}
