//! The check that imports point down the layers, and never in a circle.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, anyhow, ensure};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::files;

/// The library's modules. Each may import only from those before it.
const LAYERS: [&str; 16] = [
    "ffi",
    "exported",
    "support",
    "diagnostics",
    "physics",
    "movers",
    "stealth",
    "quick_save",
    "replay",
    "judge",
    "check",
    "copy",
    "route",
    "navigation",
    "debug_draw",
    "editor",
];

/// Stands for a folder's `mod.rs`, among the folder's other members.
const FOLDER_ITSELF: &str = "mod";

type ModulePath = Vec<String>;

/// For each module, the paths that it names, from the crate's root.
struct Crate(BTreeMap<ModulePath, Vec<ModulePath>>);

pub fn check() -> Result<String> {
    let library = Crate::read("rust/godot/src")?;
    let mut problems = library.breaches_of(&LAYERS);
    problems.extend(library.circles());
    problems.extend(Crate::read("rust/core/src")?.circles());
    ensure!(problems.is_empty(), problems.join("\n"));
    Ok(String::new())
}

impl Crate {
    fn read(folder: &str) -> Result<Self> {
        let folder = files::root().join(folder);
        let mut sources = Vec::new();
        for name in files::list(&folder)?
            .into_iter()
            .filter(|name| name.ends_with(".rs"))
        {
            sources.push((files::read(&folder.join(&name))?, name));
        }
        Self::parse(
            sources
                .iter()
                .map(|(text, name)| (name.as_str(), text.as_str())),
        )
    }

    fn parse<'a>(sources: impl Iterator<Item = (&'a str, &'a str)>) -> Result<Self> {
        let mut modules = BTreeMap::new();
        for (name, text) in sources {
            let parts = name.trim_end_matches(".rs").split('/');
            let module: ModulePath = parts
                .filter(|part| !["mod", "lib"].contains(part))
                .map(String::from)
                .collect();
            let tokens = text.parse().map_err(|why| anyhow!("{name}: {why}"))?;
            let paths = paths_in(tokens, &[]).into_iter();
            let absolute = paths.map(|path| absolute(&module, path)).collect();
            modules.insert(module, absolute);
        }
        Ok(Self(modules))
    }

    /// The module that defines what `path` names, through any re-exports.
    fn home_of(&self, path: &[String]) -> ModulePath {
        let mut prefixes = (0..=path.len()).rev().map(|length| &path[..length]);
        let module = prefixes
            .find(|prefix| self.0.contains_key(*prefix))
            .unwrap_or_default();
        let is_from_a_child = |export: &&ModulePath| {
            export.last() == path.get(module.len())
                && export.starts_with(module)
                && export
                    .get(..=module.len())
                    .is_some_and(|child| self.0.contains_key(child))
        };
        match self
            .0
            .get(module)
            .and_then(|paths| paths.iter().find(is_from_a_child))
        {
            Some(export) => self.home_of(export),
            None => module.to_vec(),
        }
    }

    /// For each folder, which of its members import which. A subfolder counts as one member.
    fn edges(&self) -> BTreeMap<ModulePath, BTreeSet<(String, String)>> {
        let mut edges = BTreeMap::<_, BTreeSet<_>>::new();
        for (module, paths) in &self.0 {
            // A path to an enclosing module, as in `pub(in crate::a)`, imports nothing.
            let imports = paths.iter().filter(|path| !module.starts_with(path));
            let homes = imports.map(|path| self.home_of(path));
            for home in homes.filter(|home| home != module) {
                let shared = module.iter().zip(&home).take_while(|(a, b)| a == b).count();
                let member = |path: &ModulePath| {
                    path.get(shared)
                        .map_or(FOLDER_ITSELF, |name| name)
                        .to_owned()
                };
                let folder = edges.entry(module[..shared].to_vec()).or_default();
                folder.insert((member(module), member(&home)));
            }
        }
        edges
    }

    fn circles(&self) -> Vec<String> {
        let describe = |(folder, mut edges): (ModulePath, BTreeSet<(String, String)>)| {
            // An import that none leads to, or that leads to none, is no part of a circle.
            while let Some(loose) = edges.iter().find(|(from, to)| {
                !edges.iter().any(|edge| edge.1 == *from) || !edges.iter().any(|edge| edge.0 == *to)
            }) {
                edges.remove(&loose.clone());
            }
            let left: Vec<_> = edges
                .iter()
                .map(|(from, to)| format!("{from} -> {to}"))
                .collect();
            (!left.is_empty()).then(|| {
                format!(
                    "an import circle in src/{}: {}",
                    folder.join("/"),
                    left.join(", ")
                )
            })
        };
        self.edges().into_iter().filter_map(describe).collect()
    }

    fn breaches_of(&self, layers: &[&str]) -> Vec<String> {
        let rank = |name: &str| layers.iter().position(|layer| *layer == name);
        let top = self.edges().remove(&Vec::new()).unwrap_or_default();
        top.into_iter()
            .filter(|(from, to)| {
                from != FOLDER_ITSELF && rank(to).is_none_or(|to| rank(from) <= Some(to))
            })
            .map(|(from, to)| format!("{from} imports {to}, which is not below it in {layers:?}"))
            .collect()
    }
}

/// Every `a::b::c` in `tokens`, with the braces of a `use` multiplied out. Macros' bodies count.
fn paths_in(tokens: TokenStream, prefix: &[String]) -> Vec<ModulePath> {
    let (mut found, mut path, mut colons) = (Vec::new(), Vec::new(), 0);
    let mut finish = |path: ModulePath| found.extend((path.len() > 1).then_some(path));
    for token in tokens {
        let continues = colons == 2;
        colons = match &token {
            TokenTree::Punct(mark) if mark.as_char() == ':' => colons + 1,
            _ => 0,
        };
        match token {
            TokenTree::Ident(name) => {
                if !continues {
                    finish(std::mem::replace(&mut path, prefix.to_vec()));
                }
                path.push(name.to_string());
            }
            TokenTree::Group(group) => {
                let before = std::mem::take(&mut path);
                let is_list = continues && group.delimiter() == Delimiter::Brace;
                let inner = paths_in(group.stream(), if is_list { &before } else { &[] });
                inner
                    .into_iter()
                    .chain((!is_list).then_some(before))
                    .for_each(&mut finish);
            }
            _ if colons == 0 => finish(std::mem::take(&mut path)),
            _ => {}
        }
    }
    finish(path);
    found
}

/// A path into another crate comes out as a name in `module`, and so as no import.
fn absolute(module: &[String], path: ModulePath) -> ModulePath {
    let mut absolute = module.to_vec();
    for part in path {
        match part.as_str() {
            "crate" => absolute.clear(),
            "super" => drop(absolute.pop()),
            "self" => {}
            _ => absolute.push(part),
        }
    }
    absolute
}

#[cfg(test)]
mod tests {
    use super::Crate;

    fn parse(sources: &[(&str, &str)]) -> Crate {
        Crate::parse([("lib.rs", "")].iter().chain(sources).copied()).unwrap()
    }

    #[test]
    fn a_circle_is_found_through_a_re_export_and_a_macro() {
        let found = parse(&[
            ("a/mod.rs", "pub use one::{One, Other};"),
            ("a/one.rs", "fn f() { m!($crate::a::two::Two); }"),
            ("a/two.rs", "use super::{three::Three, One};"),
            ("a/three.rs", "// use super::two::Two;"),
        ]);
        assert_eq!(
            found.circles(),
            ["an import circle in src/a: one -> two, two -> one"]
        );
    }

    #[test]
    fn a_re_export_alone_is_no_circle() {
        let found = parse(&[
            ("a/mod.rs", "pub use one::One; pub use two::Two;"),
            ("a/one.rs", "pub(in crate::a) struct One;"),
            ("a/two.rs", "use super::One;"),
        ]);
        assert!(found.circles().is_empty());
    }

    #[test]
    fn only_an_import_from_a_lower_layer_is_allowed() {
        let found = parse(&[("a.rs", "use crate::b::B;"), ("b.rs", "")]);
        assert!(found.breaches_of(&["b", "a"]).is_empty());
        assert_eq!(found.breaches_of(&["a", "b"]).len(), 1);
        assert_eq!(found.breaches_of(&["a"]).len(), 1);
    }
}
