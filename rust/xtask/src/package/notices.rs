//! The notices that the licences of the code in the library ask for.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::platform::Platform;
use crate::{files, process};

const PREFACE: &str = "\
Lightfoot's libraries contain the software below, unmodified. Ship this file and LICENSE with your
game. Where there is a choice of licences, it is used under the MIT licence.
";
const STANDARD_LIBRARY: &str = "\
The Rust standard library (MIT OR Apache-2.0)
Source code: https://github.com/rust-lang/rust

Copyright (c) The Rust Project Contributors. The terms of the MIT licence are those in LICENSE.
";
const MOZILLA: &str = "\
It is under the Mozilla Public License 2.0, and its source code is available under that licence at
the address above. The licence's text is at https://mozilla.org/MPL/2.0/.
";

pub fn text(platforms: &[Platform]) -> Result<String> {
    let linked = linked_crates(platforms)?;
    let metadata = process::output(process::cargo().args(["metadata", "--format-version=1"]))?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let mut sections = vec![PREFACE.to_owned(), STANDARD_LIBRARY.to_owned()];
    for package in metadata["packages"]
        .as_array()
        .context("cargo listed no packages")?
    {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let title = format!("{} v{}", field("name"), field("version"));
        // The workspace's own crates have no source.
        if linked.contains(&title) && !field("source").is_empty() {
            let folder = Path::new(field("manifest_path")).with_file_name("");
            let (licence, source) = (field("license"), field("repository"));
            let terms =
                terms(licence, &folder).with_context(|| format!("no notice for {title}"))?;
            sections.push(format!(
                "{title} ({licence})\nSource code: {source}\n\n{terms}"
            ));
        }
    }
    Ok(sections.join(&format!("\n{}\n\n", "=".repeat(100))))
}

/// Each as `name vVERSION`. Macros and build scripts are not shipped.
fn linked_crates(platforms: &[Platform]) -> Result<BTreeSet<String>> {
    let mut tree = process::cargo();
    tree.args([
        "tree",
        "--package=lightfoot",
        "--edges=normal,no-proc-macro",
        "--prefix=none",
    ]);
    let targets = platforms.iter().flat_map(|platform| platform.targets());
    let listing = process::output(tree.args(targets.flat_map(|target| ["--target", target])))?;
    Ok(listing
        .lines()
        .map(|line| line.split(" (").next().unwrap_or(line).to_owned())
        .collect())
}

/// A licence that is not known here stops the packaging, so that someone reads it.
fn terms(licence: &str, folder: &Path) -> Result<String> {
    if licence == "MPL-2.0" {
        return Ok(MOZILLA.to_owned());
    }
    let mut choices = licence.split(['/', ' ']);
    let offers_mit = choices.any(|choice| choice == "MIT") && !licence.contains("AND");
    ensure!(
        offers_mit,
        "its licence, {licence}, needs a rule in notices.rs"
    );
    for name in [
        "LICENSE-MIT",
        "LICENSE-MIT.md",
        "LICENSE-MIT.txt",
        "LICENSE",
        "LICENSE.md",
        "LICENSE.txt",
    ] {
        if let Ok(text) = files::read(&folder.join(name)) {
            return Ok(text);
        }
    }
    bail!("{} holds no licence file", folder.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_licence_or_a_missing_text_stops_the_packaging() {
        let folder = tempfile::tempdir().unwrap();
        assert!(terms("MIT", folder.path()).is_err());
        files::write(&folder.path().join("LICENSE-MIT"), "the terms").unwrap();
        assert_eq!(
            terms("MIT OR Apache-2.0", folder.path()).unwrap(),
            "the terms"
        );
        for licence in ["GPL-3.0", "(MIT OR Apache-2.0) AND Unicode-3.0", ""] {
            assert!(terms(licence, folder.path()).is_err());
        }
    }
}
