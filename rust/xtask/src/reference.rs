//! The manual's reference, written from the help texts that the library gives the editor.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::files;
use crate::godot::{Godot, log};
use crate::library::{self, Profile};
use crate::project::{self, Stage};

const FOLDER: &str = "docs/reference";

/// Texts by file name.
type Pages = BTreeMap<String, String>;

fn folder() -> PathBuf {
    files::root().join(FOLDER)
}

fn committed() -> Result<Pages> {
    let names = files::list(&folder())?.into_iter();
    names
        .map(|name| Ok((name.clone(), files::read(&folder().join(name))?)))
        .collect()
}

fn reported(godot: &Godot) -> Result<Pages> {
    let stage = Stage::new(&[])?;
    let mut command = stage.command(godot);
    command.args(["--headless", "--script", "res://tests/harness/reference.gd"]);
    parse(&log::run_clean(command)?)
}

fn parse(log: &str) -> Result<Pages> {
    let after = |prefix| {
        log.lines()
            .filter_map(move |line| line.strip_prefix(prefix))
    };
    let missing: Vec<&str> = after("@missing ").collect();
    ensure!(
        missing.is_empty(),
        "these have no help text; give each a doc comment: {}",
        missing.join(", ")
    );
    let pages = after("@page ").map(serde_json::from_str::<(String, String)>);
    Ok(pages.collect::<Result<_, _>>()?)
}

fn compare(committed: &Pages, reported: &Pages) -> Result<()> {
    let mut names = committed.keys().chain(reported.keys());
    let stale = names.find(|&name| committed.get(name) != reported.get(name));
    ensure!(
        stale.is_none(),
        "{FOLDER}/{} is stale: run `cargo xtask reference` and commit the folder",
        stale.map_or("", String::as_str)
    );
    Ok(())
}

/// Fails if a member has no help, or the committed pages are not what the help gives.
pub fn check(godot: &Godot) -> Result<()> {
    compare(&committed()?, &reported(godot)?)
}

/// `cargo xtask reference`.
pub fn update() -> Result<()> {
    let godot = Godot::find()?;
    library::build_for_sample(Profile::Debug)?;
    project::import(&godot, &files::sample_project())?;
    let pages = reported(&godot)?;
    files::make_empty(&folder())?;
    for (name, text) in &pages {
        files::write(&folder().join(name), text)?;
    }
    println!("Wrote {} pages into {FOLDER}", pages.len());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAGE: &str = r#"@page ["body.md", "Jumps.\n"]"#;

    #[test]
    fn a_member_without_help_is_named() {
        let error = parse(&format!("{PAGE}\n@missing Body.speed")).unwrap_err();
        assert!(error.to_string().contains("Body.speed"), "{error}");
    }

    #[test]
    fn a_page_that_differs_or_is_on_one_side_only_is_stale() {
        let fresh = parse(PAGE).unwrap();
        assert!(compare(&fresh, &fresh).is_ok());
        for other in [
            parse(&PAGE.replace("Jumps", "Walks")).unwrap(),
            Pages::new(),
        ] {
            for error in [compare(&fresh, &other), compare(&other, &fresh)] {
                assert!(error.unwrap_err().to_string().contains("body.md is stale"));
            }
        }
    }
}
