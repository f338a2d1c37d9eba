//! The site's sidebar, from the README's tables of pages.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};

use super::FRONT_PAGE;
use super::page::{Page, Pages};

const HEADING: &str = "\n## Manual\n";

/// Splits the README into its introduction and its tables of pages.
pub fn split(readme: &str) -> Result<(&str, &str)> {
    (readme.split_once(HEADING))
        .with_context(|| format!("{FRONT_PAGE} has no heading `{}`", HEADING.trim()))
}

/// Writes mdBook's `SUMMARY.md`. Each `###` heading is a part, and each row's first link is a
/// chapter. A folder's README brings the pages that it links to. Every page needs a place.
pub fn summary(readme: &str, pages: &Pages) -> Result<String> {
    let (_, tables) = split(readme)?;
    let mut summary = format!("# Summary\n\n[Lightfoot]({FRONT_PAGE})\n");
    for line in tables.lines() {
        if let Some(part) = line.strip_prefix("### ") {
            summary += &format!("\n# {part}\n\n");
        } else if line.starts_with('|')
            && let Some(name) = Page::from_markdown(line).links.first()
        {
            summary += &chapter(name, pages, "")?;
            if let Some(folder) = name.strip_suffix("README.md") {
                for link in &pages[name].links {
                    summary += &chapter(&format!("{folder}{link}"), pages, "  ")?;
                }
            }
        }
    }
    ensure_complete(&summary, pages)?;
    Ok(summary)
}

fn chapter(name: &str, pages: &Pages, indent: &str) -> Result<String> {
    let title = (pages.get(name).and_then(|page| page.title.as_ref()))
        .with_context(|| format!("the contents list {name}, which is no page with a heading"))?;
    Ok(format!("{indent}- [{title}]({name})\n"))
}

fn ensure_complete(summary: &str, pages: &Pages) -> Result<()> {
    let listed = BTreeSet::from_iter(Page::from_markdown(summary).links);
    for name in pages.keys().filter(|name| name.ends_with(".md")) {
        ensure!(
            listed.contains(name),
            "{name} is not in the contents: give it a row under `{}` in {FRONT_PAGE}",
            HEADING.trim()
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRONT: &str = "# Lightfoot\n## Manual\n### Start\n| page | |\n|---|---|\n\
                         | [a](docs/a.md) | [b](docs/api/b.md) |\n| [api](docs/api/README.md) | |\n";

    fn pages() -> Pages {
        let pages = [
            (FRONT_PAGE, FRONT),
            ("docs/a.md", "# First steps"),
            ("docs/api/README.md", "# Classes\n[b](b.md)"),
            ("docs/api/b.md", "# Body"),
        ];
        (pages.map(|(name, text)| (name.to_owned(), Page::from_markdown(text)))).into()
    }

    #[test]
    fn chapters_have_their_pages_titles_and_a_folder_is_nested() {
        let expected = "# Summary\n\n[Lightfoot](README.md)\n\n# Start\n\n\
                        - [First steps](docs/a.md)\n\
                        - [Classes](docs/api/README.md)\n  - [Body](docs/api/b.md)\n";
        assert_eq!(summary(FRONT, &pages()).unwrap(), expected);
    }

    #[test]
    fn a_page_that_the_contents_leave_out_is_named() {
        let mut pages = pages();
        pages.insert("docs/new.md".to_owned(), Page::from_markdown("# New"));
        let error = summary(FRONT, &pages).unwrap_err().to_string();
        assert!(error.starts_with("docs/new.md is not in"), "{error}");
    }
}
