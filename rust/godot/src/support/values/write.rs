//! From a script's value to pieces.

use godot::global::var_to_bytes;
use godot::prelude::*;
use lightfoot_core::format::MAX_NESTING;
use lightfoot_core::format::v2::{PathTo, Piece};

use super::collection::CollectionType;
use crate::support::address::{self, Scope};

pub(crate) enum Unstorable {
    /// Or too deep, as a collection that holds itself is.
    TooLarge,
    NotPlain(Variant),
}

/// How much more may be written. A value that many collections share costs a script nothing, but is
/// copied for each, so its size is taken off before it is copied.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    pub pieces: usize,
    pub bytes: usize,
}

pub(crate) struct Writer<'a> {
    owner: &'a Gd<Node>,
    /// Only for a quick save.
    level: Option<&'a Scope>,
    room: &'a mut Room,
    pieces: Vec<Piece>,
}

impl<'a> Writer<'a> {
    /// It stores a node by its address from `owner`, and passes over what else is not plain.
    pub fn new(owner: &'a Gd<Node>, room: &'a mut Room) -> Self {
        Self {
            owner,
            level: None,
            room,
            pieces: Vec::new(),
        }
    }

    /// It refuses all that is not plain, and notes where each path leads.
    pub fn for_level(self, level: &'a Scope) -> Self {
        let level = Some(level);
        Self { level, ..self }
    }

    pub fn write(mut self, value: &Variant) -> Result<Vec<Piece>, Unstorable> {
        self.add(value, 0).map(|()| self.pieces)
    }

    fn add(&mut self, value: &Variant, depth: usize) -> Result<(), Unstorable> {
        self.room.take(1, least_size(value))?;
        match value.get_type() {
            VariantType::ARRAY | VariantType::DICTIONARY if depth == MAX_NESTING => {
                Err(Unstorable::TooLarge)
            }
            VariantType::ARRAY => {
                let array: AnyArray = value.to();
                self.open(value, array.len())?;
                (array.iter_shared()).try_for_each(|element| self.add(&element, depth + 1))
            }
            VariantType::DICTIONARY => self.add_dictionary(value, depth),
            _ => self.push(self.single(value), value),
        }
    }

    fn add_dictionary(&mut self, value: &Variant, depth: usize) -> Result<(), Unstorable> {
        let dictionary: AnyDictionary = value.to();
        // Even one that is passed over takes time, so it takes room.
        self.room.take(0, dictionary.len())?;
        let mut entries = Vec::new();
        // Going through a typed one by its keys logs an error at a key that has been freed.
        let (keys, values) = (dictionary.keys_array(), dictionary.values_array());
        for (key, entry) in keys.iter_shared().zip(values.iter_shared()) {
            match is_reference(&key).then(|| self.single(&key)) {
                // Nothing could find such an entry's place again.
                Some(Piece::Unstored) => return self.push(Piece::Unstored, &key),
                // The key has been freed, or is about to be.
                Some(Piece::Nil) => {}
                _ => entries.push([key, entry]),
            }
        }
        self.open(value, entries.len())?;
        (entries.iter().flatten()).try_for_each(|content| self.add(content, depth + 1))
    }

    fn open(&mut self, collection: &Variant, length: usize) -> Result<(), Unstorable> {
        let (classes, head) = CollectionType::of(collection).pieces(length as u32);
        self.room.take(usize::from(classes.is_some()), 0)?;
        self.pieces.extend(classes.into_iter().chain([head]));
        Ok(())
    }

    fn push(&mut self, piece: Piece, value: &Variant) -> Result<(), Unstorable> {
        if piece == Piece::Unstored && self.level.is_some() {
            return Err(Unstorable::NotPlain(value.clone()));
        }
        self.pieces.push(piece);
        Ok(())
    }

    fn single(&self, value: &Variant) -> Piece {
        match value.get_type() {
            VariantType::NIL => Piece::Nil,
            VariantType::BOOL => Piece::Bool(value.to()),
            VariantType::INT => Piece::Int(value.to()),
            VariantType::FLOAT => Piece::Float(value.to::<f64>().to_le_bytes()),
            VariantType::STRING => Piece::String(value.to_string()),
            VariantType::STRING_NAME => Piece::StringName(value.to::<StringName>().to_string()),
            VariantType::NODE_PATH => self.path(&value.to()),
            // Empty, or freed.
            VariantType::OBJECT if !value.booleanize() => Piece::Nil,
            VariantType::OBJECT => match value.try_to::<Gd<Node>>() {
                Ok(node) if self.level.is_none() => self.node(&node),
                _ => Piece::Unstored,
            },
            _ if is_reference(value) => Piece::Unstored,
            _ => Piece::Encoded(var_to_bytes(value).to_vec()),
        }
    }

    fn node(&self, node: &Gd<Node>) -> Piece {
        match node.is_inside_tree() && self.owner.is_inside_tree() {
            true => address::between(self.owner, node).map_or(Piece::Nil, Piece::Node),
            false => Piece::Unstored,
        }
    }

    /// A path that has a made-up name, or passes above the level's root, may have to change.
    fn path(&self, path: &NodePath) -> Piece {
        let text = path.to_string();
        let address = self
            .level
            .filter(|_| self.owner.is_inside_tree())
            .and_then(|level| {
                let node = self.owner.get_node_or_null(path)?;
                let leaves_the_level = path.is_absolute() == level.contains(&node);
                (leaves_the_level || text.contains('@'))
                    .then(|| address::between(self.owner, &node))?
            });
        match address {
            Some(address) => Piece::PathTo(Box::new(PathTo { text, address })),
            None => Piece::NodePath(text),
        }
    }
}

impl Room {
    pub fn take(&mut self, pieces: usize, bytes: usize) -> Result<(), Unstorable> {
        let left = (self.pieces.checked_sub(pieces)).zip(self.bytes.checked_sub(bytes));
        (self.pieces, self.bytes) = left.ok_or(Unstorable::TooLarge)?;
        Ok(())
    }
}

fn is_reference(value: &Variant) -> bool {
    matches!(
        value.get_type(),
        VariantType::OBJECT | VariantType::RID | VariantType::CALLABLE | VariantType::SIGNAL
    )
}

/// In bytes, without a collection's contents. It is within a small factor of the true size.
fn least_size(value: &Variant) -> usize {
    let count = || value.call("size", &[]).to::<i64>() as usize;
    1 + match value.get_type() {
        VariantType::STRING => value.to::<GString>().len(),
        VariantType::STRING_NAME => value.to::<StringName>().len(),
        VariantType::NODE_PATH => GString::from(&value.to::<NodePath>()).len(),
        VariantType::PACKED_BYTE_ARRAY => count(),
        VariantType::PACKED_INT32_ARRAY | VariantType::PACKED_FLOAT32_ARRAY => 4 * count(),
        VariantType::PACKED_INT64_ARRAY
        | VariantType::PACKED_FLOAT64_ARRAY
        | VariantType::PACKED_VECTOR2_ARRAY => 8 * count(),
        VariantType::PACKED_VECTOR3_ARRAY => 12 * count(),
        VariantType::PACKED_VECTOR4_ARRAY | VariantType::PACKED_COLOR_ARRAY => 16 * count(),
        VariantType::PACKED_STRING_ARRAY => {
            let texts: PackedStringArray = value.to();
            texts.as_slice().iter().map(|text| 4 + text.len()).sum()
        }
        _ => 0,
    }
}
