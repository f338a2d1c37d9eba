//! Which lists of pieces are a script's value, and are safe to hand to Godot.

use super::v2::Piece;

/// How deep a value's collections may be.
pub const MAX_NESTING: usize = 32;

pub(crate) fn is_one_value(mut pieces: &[Piece]) -> bool {
    skip_value(&mut pieces, 0) && pieces.is_empty()
}

fn skip_value(pieces: &mut &[Piece], depth: usize) -> bool {
    let contents = match pieces.split_off_first() {
        Some(&Piece::Array { length, of }) if is_content_type(of) => u64::from(length),
        Some(&Piece::Dictionary { length, from, to })
            if is_content_type(from) && is_content_type(to) =>
        {
            2 * u64::from(length)
        }
        Some(Piece::Array { .. } | Piece::Dictionary { .. }) | None => return false,
        Some(Piece::Classes(classes)) => {
            let mut texts = classes
                .iter()
                .flatten()
                .flat_map(|it| [&it.name, &it.script]);
            let is_collection =
                matches!(pieces, [Piece::Array { .. } | Piece::Dictionary { .. }, ..]);
            return is_collection && texts.all(|it| is_text(it)) && skip_value(pieces, depth);
        }
        Some(Piece::PathTo(path)) => return is_text(&path.text) && is_text(&path.address),
        Some(Piece::Encoded(bytes)) => return is_plain(bytes),
        Some(Piece::Node(path)) => return is_text(path) && !path.starts_with('/'),
        Some(Piece::String(text) | Piece::StringName(text) | Piece::NodePath(text)) => {
            return is_text(text);
        }
        Some(_) => return true,
    };
    depth < MAX_NESTING && (0..contents).all(|_| skip_value(pieces, depth + 1))
}

/// Godot's strings end at a zero.
pub(crate) fn is_text(text: &str) -> bool {
    !text.contains('\0')
}

/// Godot is given only bytes of a type that can hold no object: Vector2 to Color, or a packed array.
fn is_plain(encoded: &[u8]) -> bool {
    matches!(encoded, [5..=20 | 29..=38, 0, 0 | 1, 0, ..])
}

/// Any type but Object, whose class has a piece of its own.
fn is_content_type(number: u8) -> bool {
    matches!(number, 0..=23 | 25..=38)
}
