//! Compiles the GDScript in the manual. docs/development/contributing.md has the convention.

use anyhow::{Result, ensure};

use super::{Suite, lint};
use crate::files;
use crate::project::Setting;

/// Godot otherwise leaves a misspelt member of a typed value to be found at run time.
const UNKNOWN_MEMBERS_ARE_ERRORS: [Setting; 2] = [
    ("debug/gdscript/warnings/unsafe_method_access", "2"),
    ("debug/gdscript/warnings/unsafe_property_access", "2"),
];
const MEMBER_STARTS: [&str; 4] = ["extends ", "class_name ", "signal ", "@"];

pub fn check(suite: &Suite) -> Result<String> {
    let mut pages = vec![
        format!("godot_project/{}/README.md", files::ADDON),
        "README.md".to_owned(),
    ];
    pages.retain(|page| files::root().join(page).exists());
    let manual = files::list(&files::root().join("docs"))?;
    pages.extend(
        manual
            .iter()
            .filter(|name| name.ends_with(".md"))
            .map(|name| format!("docs/{name}")),
    );

    let stage = lint::typed_stage(suite, &UNKNOWN_MEMBERS_ARE_ERRORS)?;
    // A reader's project does not have them.
    stage.remove_autoloads()?;
    let mut names = Vec::new();
    for page in pages {
        for (line, script) in scripts_in(&files::read(&files::root().join(&page))?) {
            let name = format!("{page}/line-{line}.gd");
            files::write(&stage.project().join(&name), script)?;
            names.push(name);
        }
    }
    ensure!(!names.is_empty(), "the manual has no ```gdscript block");
    lint::compile(suite, &stage, &names)?;
    Ok(format!("{} snippets", names.len()))
}

/// Each block as a whole script, with the line of its fence.
fn scripts_in(page: &str) -> Vec<(usize, String)> {
    let mut scripts = Vec::new();
    let mut lines = page.lines().zip(1..);
    while let Some((line, number)) = lines.next() {
        let Some((indent, options)) = line.split_once("```gdscript") else {
            continue;
        };
        if indent.trim().is_empty() {
            let block = lines
                .by_ref()
                .map(|(line, _)| line.strip_prefix(indent).unwrap_or(line));
            let block: Vec<&str> = block.take_while(|line| line.trim() != "```").collect();
            let base = options.trim().strip_prefix("extends=").unwrap_or("Node3D");
            scripts.push((number, as_script(&block, base)));
        }
    }
    scripts
}

fn as_script(block: &[&str], base: &str) -> String {
    let has = |start: &str| block.iter().any(|line| line.starts_with(start));
    let mut script = if has("extends ") {
        String::new()
    } else {
        format!("extends {base}\n")
    };
    if has("func ") || has("static func ") {
        return script + &block.join("\n") + "\n";
    }
    let indent = if has("  ") { "    " } else { "\t" };
    let mut body = format!("func _snippet() -> void:\n{indent}pass\n");
    for line in block {
        if MEMBER_STARTS.iter().any(|start| line.starts_with(start)) {
            script.extend([line, "\n"]);
        } else {
            body.extend([indent, line, "\n"]);
        }
    }
    script + &body
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_script_is_kept_and_other_languages_are_skipped() {
        let page = "```sh\nls\n```\n- In a list:\n  ```gdscript\n  extends Node\n  func f():\n  \tpass\n  ```\n";
        assert_eq!(
            scripts_in(page),
            [(5, "extends Node\nfunc f():\n\tpass\n".to_owned())]
        );
    }

    #[test]
    fn loose_statements_become_a_function_of_the_named_class() {
        let page = "```gdscript extends=GuardVision\n@export var who: Node3D\ncan_see(who)\n```";
        let script = "extends GuardVision\n@export var who: Node3D\n\
                      func _snippet() -> void:\n\tpass\n\tcan_see(who)\n";
        assert_eq!(scripts_in(page), [(1, script.to_owned())]);
    }
}
