//! The type of an Array or a Dictionary, and making one of that type.

use std::iter::successors;

use godot::classes::{Expression, ResourceLoader, Script};
use godot::prelude::*;
use lightfoot_core::format::v2::{Class, Piece};

const OBJECT: u8 = 24;

#[derive(PartialEq)]
pub(super) struct CollectionType {
    /// An array has none.
    key: Option<ContentType>,
    value: ContentType,
}

#[derive(Default, PartialEq)]
struct ContentType {
    /// A number of Godot's `Variant.Type`, or 0 for any.
    builtin: u8,
    class: StringName,
    script: Option<Gd<Script>>,
}

impl CollectionType {
    pub fn of(collection: &Variant) -> Self {
        let is_array = collection.get_type() == VariantType::ARRAY;
        Self {
            key: (!is_array).then(|| ContentType::of(collection, "get_typed_key")),
            value: match is_array {
                true => ContentType::of(collection, "get_typed"),
                false => ContentType::of(collection, "get_typed_value"),
            },
        }
    }

    /// What comes before the contents: the classes, if it has any, and the head.
    pub fn pieces(&self, length: u32) -> (Option<Piece>, Piece) {
        let classes = [
            self.key.as_ref().and_then(ContentType::class),
            self.value.class(),
        ];
        let to = self.value.plain();
        let head = match self.key.as_ref().map(ContentType::plain) {
            Some(from) => Piece::Dictionary { length, from, to },
            None => Piece::Array { length, of: to },
        };
        let has_class = classes != [None, None];
        (has_class.then(|| Piece::Classes(Box::new(classes))), head)
    }

    /// Takes those pieces off, if a collection comes next, and gives its length too.
    pub fn read(pieces: &mut &[Piece]) -> Option<(Self, usize)> {
        let ([key, value], rest) = match *pieces {
            [Piece::Classes(classes), rest @ ..] => (classes.each_ref().map(Option::as_ref), rest),
            rest => ([None, None], rest),
        };
        let (length, from, to) = match *rest.first()? {
            Piece::Array { length, of } => (length, None, of),
            Piece::Dictionary { length, from, to } => (length, Some(from), to),
            _ => return None,
        };
        *pieces = &rest[1..];
        let key = from.map(|from| ContentType::stored(from, key));
        let value = ContentType::stored(to, value);
        Some((Self { key, value }, length as usize))
    }

    pub fn kind(&self) -> VariantType {
        match self.key {
            Some(_) => VariantType::DICTIONARY,
            None => VariantType::ARRAY,
        }
    }

    pub fn takes_key(&self, key: &Variant) -> bool {
        self.key.as_ref().is_none_or(|it| it.takes(key))
    }

    /// A collection of `entries`, whose keys an array ignores. A typed one leaves out each entry that
    /// it cannot hold, but has null for an object of another class, as for one that has gone.
    pub fn build(
        self,
        entries: Vec<(Variant, Option<Variant>)>,
        present: Option<&Variant>,
    ) -> Variant {
        let inherited = present.map(|it| (it, Self::of(it)));
        let (collection, own) = match inherited.filter(|it| self.yields_to(&it.1, &entries)) {
            // The quick way to an empty one. A dictionary has none that is safe with freed keys.
            Some((array, own)) if own.key.is_none() => (array.call("slice", vslice![0, 0]), own),
            Some((_, own)) => (own.empty(), own),
            None => (self.empty(), self),
        };
        let entries = entries.into_iter().filter_map(|(key, value)| {
            let is_lost = key.is_nil() && own.key.as_ref().is_some_and(|it| it.builtin != 0);
            let value = own.value.fit(value)?;
            (own.takes_key(&key) && !is_lost).then_some((key, value))
        });
        let contents = match own.key {
            Some(_) => entries.collect::<VarDictionary>().to_variant(),
            None => entries.map(|it| it.1).collect::<VarArray>().to_variant(),
        };
        collection.call("assign", &[contents]);
        collection
    }

    /// Whether the collection that it replaces has the type that it had. That one knows more, where
    /// the class is an inner one or an earlier release stored none.
    fn yields_to(&self, present: &Self, entries: &[(Variant, Option<Variant>)]) -> bool {
        let keys = entries.iter().map(|entry| &entry.0);
        let values = entries.iter().filter_map(|entry| entry.1.as_ref());
        let key_types = self.key.as_ref().zip(present.key.as_ref());
        key_types.is_none_or(|(own, other)| own.yields_to(other, keys))
            && self.value.yields_to(&present.value, values)
    }

    /// gdext can type a collection only at compile time, so this has Godot call its constructor.
    fn empty(&self) -> Variant {
        let types = || self.key.iter().chain([&self.value]);
        let (untyped, call) = match self.key {
            Some(_) => (
                VarDictionary::new().to_variant(),
                "Dictionary({}, a, b, c, d, e, f)",
            ),
            None => (VarArray::new().to_variant(), "Array([], a, b, c)"),
        };
        if types().all(|it| it.builtin == 0) {
            return untyped;
        }
        let inputs = types().flat_map(|it| vslice![it.builtin, it.class, it.script].to_vec());
        let names = ["a", "b", "c", "d", "e", "f"].map(GString::from);
        let mut expression = Expression::new_gd();
        expression.parse_ex(call).input_names(&names.into()).done();
        expression
            .execute_ex()
            .inputs(&inputs.collect::<VarArray>())
            .done()
    }
}

impl ContentType {
    fn of(collection: &Variant, methods: &str) -> Self {
        let ask = |what| collection.call(&format!("{methods}_{what}"), &[]);
        match ask("builtin").to() {
            OBJECT => Self {
                builtin: OBJECT,
                class: ask("class_name").to(),
                script: ask("script").try_to().ok(),
            },
            builtin => Self {
                builtin,
                ..Self::default()
            },
        }
    }

    /// It takes only a script that is in memory already, so it loads nothing.
    fn stored(builtin: u8, class: Option<&Class>) -> Self {
        let script = class.map(|it| &it.script).filter(|path| !path.is_empty());
        let script = script.and_then(|path| ResourceLoader::singleton().get_cached_ref(path));
        Self {
            builtin: class.map_or(builtin, |_| OBJECT),
            class: class.map(|it| (&it.name).into()).unwrap_or_default(),
            script: script.and_then(|it| it.try_cast().ok()),
        }
    }

    fn plain(&self) -> u8 {
        if self.builtin == OBJECT {
            0
        } else {
            self.builtin
        }
    }

    fn class(&self) -> Option<Class> {
        let script = self.script.as_ref().map(|it| it.get_path().to_string());
        (self.builtin == OBJECT).then(|| Class {
            name: self.class.to_string(),
            script: script.unwrap_or_default(),
        })
    }

    fn yields_to<'a>(&self, other: &Self, mut values: impl Iterator<Item = &'a Variant>) -> bool {
        let is_object = |it: &Variant| it.is_nil() || it.get_type() == VariantType::OBJECT;
        match (self.builtin, other.builtin) {
            (0, OBJECT) => values.all(is_object),
            (OBJECT, OBJECT) if self.script.is_none() => self.class == other.class,
            _ => self == other,
        }
    }

    fn fit(&self, value: Option<Variant>) -> Option<Variant> {
        match self.builtin {
            0 => value.or(Some(Variant::nil())),
            OBJECT => value.map(|it| if self.takes(&it) { it } else { Variant::nil() }),
            _ => value.filter(|it| self.takes(it)),
        }
    }

    fn takes(&self, value: &Variant) -> bool {
        if self.builtin != OBJECT {
            return self.builtin == 0 || value.get_type().ord() == i32::from(self.builtin);
        }
        let object = value
            .booleanize()
            .then(|| value.try_to::<Gd<Object>>().ok());
        object.flatten().is_some_and(|object| {
            let mut scripts = successors(object.get_script(), |it| it.get_base_script());
            object.is_class(&self.class.to_string())
                && (self.script.as_ref()).is_none_or(|own| scripts.any(|it| it == *own))
        })
    }
}
