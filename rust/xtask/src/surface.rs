//! The list of everything that users' scenes and scripts can depend on.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::files;
use crate::godot::{Godot, log};
use crate::library::{self, Profile};
use crate::project::{self, Stage};

const LIST: &str = "docs/public-surface.txt";
const HEADER: &str = "\
# What scenes and scripts can rely on, as the engine reports it. `cargo xtask surface` writes it.
";

type Surface = BTreeSet<String>;

fn path() -> PathBuf {
    files::root().join(LIST)
}

fn committed() -> Result<Surface> {
    let text = if path().exists() {
        files::read(&path())?
    } else {
        String::new()
    };
    Ok(text
        .lines()
        .filter(|line| !line.starts_with('#'))
        .map(str::to_owned)
        .collect())
}

fn reported(godot: &Godot) -> Result<Surface> {
    let stage = Stage::new(&[])?;
    let mut command = stage.command(godot);
    command.args([
        "--headless",
        "--script",
        "res://tests/harness/list_surface.gd",
    ]);
    let log = log::run_clean(command)?;
    Ok(log
        .lines()
        .filter_map(|line| line.strip_prefix("@surface "))
        .map(str::to_owned)
        .collect())
}

fn lines_only_in(one: &Surface, other: &Surface, sign: &str) -> String {
    one.difference(other)
        .flat_map(|line| ["\n", sign, line])
        .collect()
}

fn ensure_nothing_lost(committed: &Surface, reported: &Surface) -> Result<()> {
    ensure!(
        committed.is_subset(reported),
        "these were removed or changed, which breaks users' scenes and scripts; put them back:{}{}",
        lines_only_in(committed, reported, "- "),
        lines_only_in(reported, committed, "+ ")
    );
    Ok(())
}

fn compare(committed: &Surface, reported: &Surface) -> Result<()> {
    ensure_nothing_lost(committed, reported)?;
    ensure!(
        reported.is_subset(committed),
        "these are new; if they are public for good, run `cargo xtask surface` and commit {LIST}:{}",
        lines_only_in(reported, committed, "+ ")
    );
    Ok(())
}

/// Fails unless the committed list is exactly what the engine reports.
pub fn check(godot: &Godot) -> Result<()> {
    compare(&committed()?, &reported(godot)?)
}

/// `cargo xtask surface`.
pub fn update(breaking: bool) -> Result<()> {
    let godot = Godot::find()?;
    library::build_for_sample(Profile::Debug)?;
    project::import(&godot, &files::sample_project())?;
    let reported = reported(&godot)?;
    if !breaking {
        ensure_nothing_lost(&committed()?, &reported)?;
    }
    let lines: String = reported.iter().flat_map(|line| [line, "\n"]).collect();
    files::write(&path(), format!("{HEADER}{lines}"))?;
    println!("Listed {} members in {LIST}", reported.len());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const SPEED: &str = "Body.speed: float = 5.0";
    const JUMPED: &str = "Body.jumped: signal()";

    fn verdict(committed: &[&str], reported: &[&str]) -> String {
        let surface = |lines: &[&str]| lines.iter().map(|&line| line.to_owned()).collect();
        compare(&surface(committed), &surface(reported))
            .err()
            .map(|e| e.to_string())
            .unwrap_or_default()
    }

    #[test]
    fn the_same_members_pass_in_any_order() {
        assert_eq!(verdict(&[SPEED, JUMPED], &[JUMPED, SPEED]), "");
    }

    #[test]
    fn a_removal_or_a_new_default_is_a_break() {
        for reported in [&[JUMPED][..], &[JUMPED, "Body.speed: float = 6.0"]] {
            let error = verdict(&[SPEED, JUMPED], reported);
            assert!(
                error.contains("breaks") && error.contains(&format!("- {SPEED}")),
                "{error}"
            );
        }
    }

    #[test]
    fn an_addition_asks_for_the_list_to_be_updated() {
        let error = verdict(&[SPEED], &[SPEED, JUMPED]);
        assert!(
            error.contains("cargo xtask surface") && error.contains(JUMPED),
            "{error}"
        );
    }
}
