//! Each row of `ffi/methods.rs` must be what Godot's `extension_api.json` declares. The compiler
//! cannot check a row, and a wrong type there reads or writes the wrong memory.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use crate::files;

const TABLE: &str = "rust/godot/src/ffi/methods.rs";

#[derive(Deserialize)]
struct Api {
    classes: Vec<Class>,
}

#[derive(Deserialize)]
struct Class {
    name: String,
    is_refcounted: bool,
    #[serde(default)]
    methods: Vec<Method>,
}

#[derive(Deserialize)]
struct Method {
    name: String,
    is_static: bool,
    is_vararg: bool,
    is_virtual: bool,
    hash: u32,
    #[serde(default)]
    arguments: Vec<Value>,
    return_value: Option<Value>,
}

#[derive(Deserialize)]
struct Value {
    #[serde(rename = "type")]
    kind: String,
    /// The width of a number.
    meta: Option<String>,
}

/// A row, with no spaces in its types.
struct Row<'a> {
    name: &'a str,
    arguments: Vec<&'a str>,
    result: Option<&'a str>,
    hash: u32,
}

pub fn check() -> Result<String> {
    let source = files::read(&files::root().join(TABLE))?;
    let (_, table) = (source.split_once("\nmethods! {")).context("it has no table")?;
    let (table, _) = table.split_once("\n}").context("the table has no end")?;
    let count = Api::of_oldest_godot()?.check_table(table)?;
    Ok(format!("{count} methods"))
}

impl Api {
    /// The version that the library is compiled against. Later ones keep its hashes working.
    fn of_oldest_godot() -> Result<Self> {
        let json = gdextension_api::version_4_5::load_extension_api_json();
        Ok(serde_json::from_str(&json)?)
    }

    /// gdext spells some names in another case, such as `MultiplayerApi`.
    fn class(&self, name: &str) -> Option<&Class> {
        (self.classes.iter()).find(|class| class.name.eq_ignore_ascii_case(name))
    }

    /// Returns the number of rows.
    fn check_table(&self, table: &str) -> Result<usize> {
        let code = table.lines().filter_map(|line| line.split("//").next());
        let words = code.flat_map(str::split_whitespace);
        let text: String = words.map(|it| if it == "fn" { "#" } else { it }).collect();
        let mut count = 0;
        for block in text.split_terminator('}') {
            let (name, rows) = block.split_once('{').context("a class has no rows")?;
            let class = (self.class(name)).with_context(|| format!("Godot has no {name}"))?;
            for text in rows.split_terminator(';') {
                let row = Row::parse(text).with_context(|| format!("cannot read {text}"))?;
                (self.check_row(class, &row)).with_context(|| format!("{name}.{}", row.name))?;
                count += 1;
            }
        }
        Ok(count)
    }

    fn check_row(&self, class: &Class, row: &Row) -> Result<()> {
        let method = class.methods.iter().find(|it| it.name == row.name);
        let method = method.context("the class has no such method")?;
        let is_plain = !(method.is_static || method.is_vararg || method.is_virtual);
        ensure!(is_plain, "it is static, virtual or variadic");
        ensure!(row.hash == method.hash, "its hash is {}", method.hash);
        let count = method.arguments.len();
        ensure!(row.arguments.len() == count, "it takes {count} arguments");
        for (rust, value) in row.arguments.iter().zip(&method.arguments) {
            let fits = self.class(&value.kind).map_or_else(
                || fits_builtin(rust, value),
                |class| rust.eq_ignore_ascii_case(&format!("&Direct<{}>", class.name)),
            );
            ensure!(fits, "it takes {}, not {rust}", value.kind);
        }
        match (row.result, &method.return_value) {
            (None, None) => Ok(()),
            (Some(rust), Some(value)) if self.fits_result(rust, value) => Ok(()),
            (_, Some(value)) => bail!("it returns {}", value.kind),
            (_, None) => bail!("it returns nothing"),
        }
    }

    fn fits_result(&self, rust: &str, value: &Value) -> bool {
        let Some(class) = self.class(&value.kind) else {
            return fits_builtin(rust, value);
        };
        // The caller is given a reference, which only a `Counted` gives back.
        let handle = if class.is_refcounted {
            "Counted"
        } else {
            "Direct"
        };
        rust.eq_ignore_ascii_case(&format!("Option<{handle}<{}>>", class.name))
    }
}

/// Every number crosses in 64 bits, so a narrower type fits only where the engine's is that narrow.
fn fits_builtin(rust: &str, value: &Value) -> bool {
    let (kind, width) = (value.kind.as_str(), value.meta.as_deref());
    match rust {
        "i64" => kind == "int" || kind.starts_with("enum::") || kind.starts_with("bitfield::"),
        "u32" => width == Some("uint32"),
        "f64" => kind == "float",
        "f32" => width == Some("float"),
        "GString" => kind == "String",
        "&StringName" => kind == "StringName",
        "Rid" => kind == "RID",
        "NodeList" => kind == "typedarray::Node",
        "VarArray" => kind == "Array" || kind.starts_with("typedarray::"),
        "VarDictionary" => kind == "Dictionary",
        _ => kind == rust,
    }
}

impl<'a> Row<'a> {
    /// From text such as `pub#get_child(index:i64)->Node=1`.
    fn parse(text: &'a str) -> Option<Self> {
        let (name, rest) = text.split_once('#')?.1.split_once('(')?;
        let (arguments, rest) = rest.split_once(')')?;
        let (result, hash) = rest.split_once('=')?;
        let types = (arguments.split_terminator(',')).map(|it| Some(it.split_once(':')?.1));
        Some(Self {
            name,
            arguments: types.collect::<Option<_>>()?,
            result: result.strip_prefix("->"),
            hash: hash.parse().ok()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RIGHT: &str = "
        Node {
            pub fn get_child(index: i64, internal: bool) -> Option<Direct<Node>> = 541253412;
            // A comment.
            pub(super) fn get_multiplayer() -> Option<Counted<MultiplayerApi>> = 406750475;
            fn get_process_delta_time() -> f64 = 1740695150;
        }
        Node3D { fn set_position(position: Vector3) = 3460891852; }";

    #[test]
    fn a_row_that_differs_from_the_engines_is_refused() {
        let api = Api::of_oldest_godot().unwrap();
        assert_eq!(api.check_table(RIGHT).unwrap(), 4);
        for (right, wrong, cause) in [
            ("541253412", "541253413", "its hash is 541253412"),
            (", internal: bool", "", "it takes 2 arguments"),
            ("index: i64", "index: u32", "it takes int, not u32"),
            ("Vector3", "Transform3D", "it takes Vector3"),
            ("Direct<Node>", "Direct<Node3D>", "it returns Node"),
            ("Counted", "Direct", "it returns MultiplayerAPI"),
            ("-> f64", "-> f32", "it returns float"),
            ("-> f64", "", "it returns float"),
            ("Vector3)", "Vector3) -> bool", "it returns nothing"),
            ("Node3D {", "Node {", "no such method"),
        ] {
            let error = api.check_table(&RIGHT.replace(right, wrong)).unwrap_err();
            assert!(format!("{error:#}").contains(cause), "{error:#}");
        }
    }
}
