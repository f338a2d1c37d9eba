//! `cargo xtask site`: the manual as a searchable site.

mod contents;
mod links;
mod page;
mod sample;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use clap::Args;

use crate::{files, process, setup};
use page::Pages;

const FRONT_PAGE: &str = "README.md";
/// mdBook's settings, and the files that they name.
const SETTINGS: &str = "rust/xtask/site/book";
const MDBOOK_VERSION: &str = "0.5.2";

#[derive(Args)]
pub struct Options {
    /// Leave the playable sample out, which needs no Godot and no Emscripten
    #[arg(long)]
    no_sample: bool,
    /// Take the sample from this finished web export
    #[arg(long, value_name = "FOLDER", conflicts_with = "no_sample")]
    sample: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let mdbook = mdbook()?;
    let book = files::scratch()?;
    write_book(book.path(), options)?;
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
fn write_book(book: &Path, options: &Options) -> Result<()> {
    files::copy_folder(&files::root().join(SETTINGS), book)?;
    let (readme, pages) = read_manual()?;
    let source = book.join("src");
    for name in pages.keys() {
        files::copy(&files::root().join(name), &source.join(name))?;
    }
    // The sidebar takes the place of the README's tables.
    let (introduction, _) = contents::split(&readme)?;
    let front_page = if options.no_sample {
        introduction.to_owned()
    } else {
        sample::write(&source, options.sample.as_deref())?;
        sample::embed(introduction)?
    };
    files::write(&source.join(FRONT_PAGE), front_page)?;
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
