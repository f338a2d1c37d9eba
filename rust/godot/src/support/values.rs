//! A script's values as the pieces of a snapshot. No object goes in, and none is made.

use godot::global::{bytes_to_var, var_to_bytes};
use godot::prelude::*;
use lightfoot_core::format::MAX_NESTING;
use lightfoot_core::format::v2::Piece;

pub(crate) enum Unstorable {
    /// Or too deep, as a collection that holds itself is.
    TooLarge,
    NotPlain(Variant),
}

pub(crate) struct Writer<'a> {
    owner: Option<&'a Gd<Node>>,
    pieces: Vec<Piece>,
    /// How many more pieces all its values together may have.
    room: usize,
}

impl<'a> Writer<'a> {
    /// With an `owner`, it stores a node by its path from there, and passes over what else is not
    /// plain. With none, it refuses both.
    pub fn new(owner: Option<&'a Gd<Node>>, room: usize) -> Self {
        Self {
            owner,
            pieces: Vec::new(),
            room,
        }
    }

    pub fn write(&mut self, value: &Variant) -> Result<Vec<Piece>, Unstorable> {
        let written = self.add(value, 0);
        let pieces = std::mem::take(&mut self.pieces);
        written.map(|()| pieces)
    }

    fn add(&mut self, value: &Variant, depth: usize) -> Result<(), Unstorable> {
        self.room = self.room.checked_sub(1).ok_or(Unstorable::TooLarge)?;
        let (piece, contents) = match value.get_type() {
            VariantType::ARRAY | VariantType::DICTIONARY if depth == MAX_NESTING => {
                return Err(Unstorable::TooLarge);
            }
            VariantType::ARRAY => {
                let array: AnyArray = value.to();
                let (length, [of, _]) = (array.len() as u32, content_types(value).map(plain));
                (Piece::Array { length, of }, array.iter_shared().collect())
            }
            VariantType::DICTIONARY => self.dictionary(value),
            _ => (self.single(value), Vec::new()),
        };
        if piece == Piece::Unstored && self.owner.is_none() {
            return Err(Unstorable::NotPlain(value.clone()));
        }
        self.pieces.push(piece);
        (contents.iter()).try_for_each(|content| self.add(content, depth + 1))
    }

    fn dictionary(&self, value: &Variant) -> (Piece, Vec<Variant>) {
        let dictionary: AnyDictionary = value.to();
        let entries: Vec<_> = dictionary.iter_shared().flat_map(<[_; 2]>::from).collect();
        // Nothing could find such an entry's place again.
        let is_unstored = |key: &Variant| {
            !matches!(key.get_type(), VariantType::ARRAY | VariantType::DICTIONARY)
                && self.single(key) == Piece::Unstored
        };
        if entries.iter().step_by(2).any(is_unstored) {
            return (Piece::Unstored, Vec::new());
        }
        let (length, [from, to]) = (dictionary.len() as u32, content_types(value).map(plain));
        (Piece::Dictionary { length, from, to }, entries)
    }

    fn single(&self, value: &Variant) -> Piece {
        match value.get_type() {
            VariantType::NIL => Piece::Nil,
            VariantType::BOOL => Piece::Bool(value.to()),
            VariantType::INT => Piece::Int(value.to()),
            VariantType::FLOAT => Piece::Float(value.to::<f64>().to_le_bytes()),
            VariantType::STRING => Piece::String(value.to_string()),
            VariantType::STRING_NAME => Piece::StringName(value.to::<StringName>().to_string()),
            VariantType::NODE_PATH => Piece::NodePath(value.to::<NodePath>().to_string()),
            // Empty, or freed.
            VariantType::OBJECT if !value.booleanize() => Piece::Nil,
            VariantType::OBJECT => match self.owner.zip(value.try_to::<Gd<Node>>().ok()) {
                Some((owner, node)) if node.is_inside_tree() && owner.is_inside_tree() => {
                    Piece::Node(owner.get_path_to(&node).to_string())
                }
                _ => Piece::Unstored,
            },
            VariantType::RID | VariantType::CALLABLE | VariantType::SIGNAL => Piece::Unstored,
            _ => Piece::Encoded(var_to_bytes(value).to_vec()),
        }
    }
}

/// Makes a value of pieces that have passed validation. `present` is the value that it will
/// replace. `None` if Godot cannot decode a piece.
pub(crate) fn read(pieces: &mut &[Piece], present: &Variant, owner: &Gd<Node>) -> Option<Variant> {
    Some(match pieces.split_off_first()? {
        Piece::Nil => Variant::nil(),
        Piece::Bool(value) => value.to_variant(),
        Piece::Int(value) => value.to_variant(),
        Piece::Float(bytes) => f64::from_le_bytes(*bytes).to_variant(),
        Piece::String(text) => text.to_variant(),
        Piece::StringName(text) => StringName::from(text).to_variant(),
        Piece::NodePath(text) => NodePath::from(text).to_variant(),
        Piece::Encoded(bytes) => Some(decode(bytes)).filter(|value| !value.is_nil())?,
        Piece::Node(path) => owner.get_node_or_null(path).to_variant(),
        Piece::Unstored => present.clone(),
        &Piece::Array { length, of } => {
            let old = present.try_to::<AnyArray>().ok();
            let mut array = VarArray::new();
            for index in 0..length as usize {
                let old = old.as_ref().and_then(|old| old.get(index));
                array.push(&read(pieces, &old.unwrap_or_default(), owner)?);
            }
            typed(array.to_variant(), [of, 0], present)
        }
        &Piece::Dictionary { length, from, to } => {
            let old = present.try_to::<AnyDictionary>().ok();
            let mut dictionary = VarDictionary::new();
            for _ in 0..length {
                let key = read(pieces, &Variant::nil(), owner)?;
                let old = old.as_ref().and_then(|old| old.get(&key));
                dictionary.set(&key, &read(pieces, &old.unwrap_or_default(), owner)?);
            }
            typed(dictionary.to_variant(), [from, to], present)
        }
    })
}

/// A typed variable takes only a collection of its own type. A class is never stored, so a
/// collection of objects gets its type from the one that it replaces.
fn typed(contents: Variant, types: [u8; 2], present: &Variant) -> Variant {
    let kind = contents.get_type();
    let collection = if present.get_type() == kind && content_types(present).contains(&OBJECT) {
        present.call("duplicate", &[])
    } else if types != [0, 0] {
        empty_collection(kind, types)
    } else {
        return contents;
    };
    collection.call("assign", &[contents]);
    collection
}

/// gdext can type a collection only at compile time, so this asks Godot's decoder for one.
fn empty_collection(kind: VariantType, types: [u8; 2]) -> Variant {
    let is_typed = types.map(|it| u32::from(it != 0));
    let header = kind.ord() as u32 | is_typed[0] << 16 | is_typed[1] << 18;
    let types = types.into_iter().filter(|&it| it != 0).map(u32::from);
    let words = [header].into_iter().chain(types).chain([0]);
    decode(&words.flat_map(u32::to_le_bytes).collect::<Vec<_>>())
}

/// It refuses objects.
fn decode(bytes: &[u8]) -> Variant {
    bytes_to_var(&PackedByteArray::from(bytes))
}

const OBJECT: u8 = 24;

/// Those of a dictionary's keys and values, or of an array's elements and 0.
fn content_types(collection: &Variant) -> [u8; 2] {
    let ask = |method| collection.call(method, &[]).to::<u8>();
    if collection.get_type() == VariantType::ARRAY {
        [ask("get_typed_builtin"), 0]
    } else {
        ["get_typed_key_builtin", "get_typed_value_builtin"].map(ask)
    }
}

fn plain(content_type: u8) -> u8 {
    if content_type == OBJECT {
        0
    } else {
        content_type
    }
}
