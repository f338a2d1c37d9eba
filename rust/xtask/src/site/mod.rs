//! `cargo xtask site`: the manual as a searchable site.

mod contents;
mod links;
mod page;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::{files, process, setup};
use page::Pages;

const FRONT_PAGE: &str = "README.md";
/// mdBook's settings, and the files that they name.
const SETTINGS: &str = "rust/xtask/site";
const MDBOOK_VERSION: &str = "0.5.2";

pub fn run() -> Result<()> {
    let mdbook = mdbook()?;
    let book = files::scratch()?;
    write_book(book.path())?;
    let site = files::target().join("site");
    files::make_empty(&site)?;
    let mut build = Command::new(mdbook);
    process::output(build.arg("build").arg(book.path()).arg("-d").arg(&site))?;

    let pages = page::read_all(&site, files::list(&site)?)?;
    println!("Followed {} links", links::follow(&pages)?);
    println!("Wrote {}", site.join("index.html").display());
    Ok(())
}

/// Checks the manual's Markdown, which takes no mdBook.
pub fn check_links() -> Result<String> {
    let (readme, pages) = read_manual()?;
    let count = links::follow(&pages)?;
    contents::summary(&readme, &pages)?;
    Ok(format!("{count} links"))
}

/// The README's text, and the pages with all that they may link to.
fn read_manual() -> Result<(String, Pages)> {
    let root = files::root();
    let docs = files::list(&root.join("docs"))?;
    let docs = docs.iter().map(|name| format!("docs/{name}"));
    let beside = [FRONT_PAGE, "CHANGELOG.md", "LICENSE"].map(String::from);
    let pages = page::read_all(&root, docs.chain(beside).collect())?;
    Ok((files::read(&root.join(FRONT_PAGE))?, pages))
}

/// Lays out what mdBook reads.
fn write_book(book: &Path) -> Result<()> {
    let settings = files::root().join(SETTINGS);
    for name in files::list(&settings)? {
        files::copy(&settings.join(&name), &book.join(&name))?;
    }
    let (readme, pages) = read_manual()?;
    let source = book.join("src");
    for name in pages.keys() {
        files::copy(&files::root().join(name), &source.join(name))?;
    }
    // The sidebar takes the place of the README's tables.
    let (introduction, _) = contents::split(&readme)?;
    files::write(&source.join(FRONT_PAGE), introduction)?;
    let summary = contents::summary(&readme, &pages)?;
    files::write(&source.join("SUMMARY.md"), summary)
}

/// The mdBook on the PATH if it is of the same series, since settings change between series.
fn mdbook() -> Result<PathBuf> {
    let series = MDBOOK_VERSION.trim_end_matches(|it: char| it.is_ascii_digit());
    let version = process::output(Command::new("mdbook").arg("--version"));
    if version.is_ok_and(|it| it.starts_with(&format!("mdbook v{series}"))) {
        return Ok("mdbook".into());
    }
    let only_search = ["--no-default-features", "--features=search"];
    setup::cargo::install("mdbook", MDBOOK_VERSION, &only_search)
        .with_context(|| format!("cannot build mdBook: put mdbook {series}x on the PATH"))
}
