//! Formatting, lints and types.

use anyhow::Result;

use super::{Suite, imports, method_table, needed_classes, snippets};
use crate::godot::log;
use crate::project::{Setting, Stage};
use crate::{files, process, reference, site, style, surface};

const UNTYPED_IS_AN_ERROR: [Setting; 3] = [
    ("debug/gdscript/warnings/untyped_declaration", "2"),
    // Addons are exempt by default. Godot 4.5 has the first switch, and later versions the second.
    ("debug/gdscript/warnings/exclude_addons", "false"),
    ("debug/gdscript/warnings/directory_rules", "{}"),
];

pub fn run(suite: &Suite) {
    suite.check("lint::rustfmt", || style::rustfmt(&["--check"]));
    // Apart, xtask's dependencies cannot change the features of the library's and rebuild them.
    suite.check("lint::clippy_library", || {
        clippy(&["lightfoot", "lightfoot-core"])
    });
    suite.check("lint::clippy_xtask", || clippy(&["xtask"]));
    suite.check("lint::imports", imports::check);
    suite.check("lint::method_table", method_table::check);
    suite.check("lint::needed_classes", needed_classes::check);
    suite.check("lint::gdformat", || {
        process::output(style::gdformat()?.arg("--check"))
    });
    suite.check("lint::gdlint", || process::output(&mut style::gdlint()?));
    suite.check("lint::gdscript_types", || {
        let mut source = style::scripts()?;
        source.retain(|name| !name.starts_with("tests/"));
        compile(suite, &typed_stage(suite, &[])?, &source)
    });
    suite.check("lint::manual_links", site::check_links);
    suite.check("lint::manual_snippets", || snippets::check(suite));
    suite.check("lint::reference", || {
        reference::check(suite.engine()?).map(|()| String::new())
    });
    suite.check("lint::public_surface", || {
        surface::check(suite.engine()?).map(|()| String::new())
    });
}

fn clippy(packages: &[&str]) -> Result<String> {
    let mut command = process::cargo();
    command
        .arg("clippy")
        .args(packages.iter().flat_map(|name| ["--package", name]));
    process::output(command.args(["--quiet", "--all-targets", "--", "-D", "warnings"]))
}

/// A copy of the sample in which an untyped declaration does not compile.
pub fn typed_stage(suite: &Suite, settings: &[Setting]) -> Result<Stage> {
    suite.engine()?;
    Stage::new(&[&UNTYPED_IS_AN_ERROR, settings].concat())
}

/// Has Godot compile some of a stage's scripts, without running them.
pub fn compile(suite: &Suite, stage: &Stage, scripts: &[String]) -> Result<String> {
    files::write(&stage.project().join("plan.txt"), scripts.join("\n"))?;
    let mut command = stage.command(suite.engine()?);
    command.args(["--headless", "--script", "res://tests/harness/compile.gd"]);
    log::run_clean(command)
}
