//! From pieces that have passed validation to a script's value.

use godot::global::bytes_to_var;
use godot::prelude::*;
use lightfoot_core::format::v2::{PathTo, Piece};

use super::collection::CollectionType;
use crate::support::address::Scope;

pub(crate) struct Reader<'a> {
    /// The node whose value it is.
    pub owner: &'a Gd<Node>,
    pub scope: &'a Scope,
}

/// `None` for a value that was not stored, and has nothing in its place.
type Found = Option<Variant>;

struct Damaged;

impl Reader<'_> {
    /// `present` is the value that it will replace. `None` if Godot cannot decode a piece.
    pub fn read(&self, mut pieces: &[Piece], present: Variant) -> Option<Variant> {
        self.next(&mut pieces, Some(present)).ok()?
    }

    fn next(&self, pieces: &mut &[Piece], present: Found) -> Result<Found, Damaged> {
        if let Some((stored, length)) = CollectionType::read(pieces) {
            return self.collection(pieces, stored, length, present).map(Some);
        }
        Ok(Some(match pieces.split_off_first().ok_or(Damaged)? {
            Piece::Nil => Variant::nil(),
            Piece::Bool(value) => value.to_variant(),
            Piece::Int(value) => value.to_variant(),
            Piece::Float(bytes) => f64::from_le_bytes(*bytes).to_variant(),
            Piece::String(text) => text.to_variant(),
            Piece::StringName(text) => StringName::from(text).to_variant(),
            Piece::NodePath(text) => NodePath::from(text).to_variant(),
            Piece::PathTo(path) => self.path(path).to_variant(),
            Piece::Encoded(bytes) => {
                let value = bytes_to_var(&PackedByteArray::from(bytes.as_slice()));
                Some(value).filter(|it| !it.is_nil()).ok_or(Damaged)?
            }
            Piece::Node(address) => {
                let present = present.filter(Variant::booleanize);
                let present = present.and_then(|it| it.try_to().ok());
                let node = self.scope.find_again(self.owner, address, present.as_ref());
                node.to_variant()
            }
            Piece::Unstored => return Ok(present),
            Piece::Array { .. } | Piece::Dictionary { .. } | Piece::Classes(_) => Err(Damaged)?,
        }))
    }

    fn collection(
        &self,
        pieces: &mut &[Piece],
        stored: CollectionType,
        length: usize,
        present: Found,
    ) -> Result<Variant, Damaged> {
        let present = present.filter(|it| it.get_type() == stored.kind());
        let mut entries = Vec::with_capacity(length);
        if stored.kind() == VariantType::ARRAY {
            let old = present.as_ref().map(Variant::to::<AnyArray>);
            for index in 0..length {
                let old = old.as_ref().and_then(|old| old.get(index));
                entries.push((Variant::nil(), self.next(pieces, old)?));
            }
        } else {
            let old = present.as_ref().map(Variant::to::<AnyDictionary>);
            let old_type = present.as_ref().map(CollectionType::of);
            for _ in 0..length {
                let is_node = matches!(pieces.first(), Some(Piece::Node(_)));
                let key = self.next(pieces, None)?.unwrap_or_default();
                // A typed dictionary logs an error when it is asked for a key of another type.
                let old = old
                    .as_ref()
                    .filter(|_| old_type.iter().all(|it| it.takes_key(&key)));
                let value = self.next(pieces, old.and_then(|old| old.get(&key)))?;
                entries.extend((!(is_node && key.is_nil())).then_some((key, value)));
            }
        }
        Ok(stored.build(entries, present.as_ref()))
    }

    /// The path that now leads to the node, in the form in which the script gave it.
    fn path(&self, PathTo { text, address }: &PathTo) -> NodePath {
        let stored = NodePath::from(text);
        let present = self.owner.get_node_or_null(&stored);
        let node = self.scope.find_again(self.owner, address, present.as_ref());
        let moved = node.filter(|node| node.is_inside_tree() && present.as_ref() != Some(node));
        let Some(node) = moved else {
            return stored;
        };
        let names = match stored.is_absolute() {
            true => node.get_path(),
            false => self.owner.get_path_to(&node),
        };
        let property = text.find(':').map_or("", |at| &text[at..]);
        NodePath::from(&format!("{names}{property}"))
    }
}
