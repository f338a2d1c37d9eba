//! Following each link to its file and its anchor.

use anyhow::{Context, Result, ensure};

use super::page::Pages;

/// Returns how many links there are, or an error that lists the broken ones. Links to other sites
/// are left out, so that the result does not depend on the network.
pub fn follow(pages: &Pages) -> Result<usize> {
    let (mut count, mut broken) = (0, Vec::new());
    for (name, page) in pages {
        for link in page.links.iter().filter(|link| !link.contains("://")) {
            count += 1;
            if let Err(error) = follow_one(pages, name, link) {
                broken.push(format!("{name} links to {link}, but {error}"));
            }
        }
    }
    ensure!(broken.is_empty(), "broken links:\n{}", broken.join("\n"));
    Ok(count)
}

fn follow_one(pages: &Pages, from: &str, link: &str) -> Result<()> {
    let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
    let name = resolve(from, path).context("that is outside the manual")?;
    let page = (pages.get(&name)).with_context(|| format!("the manual has no {name}"))?;
    ensure!(
        anchor.is_empty() || page.anchors.contains(anchor),
        "{name} has no such heading"
    );
    Ok(())
}

/// Works on names and not on files, so that a wrong letter case fails on every system.
fn resolve(from: &str, path: &str) -> Option<String> {
    if path.is_empty() {
        return Some(from.to_owned());
    }
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in path.split('/') {
        match part {
            "." => {}
            ".." => parts.truncate(parts.len().checked_sub(1)?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::site::page::Page;

    fn follow_from_a_guide(link: &str) -> Result<usize> {
        let guide = format!("# Guide\n[text]({link})");
        let pages = [("README.md", "# Front"), ("docs/guide.md", &guide)];
        follow(&(pages.map(|(name, text)| (name.to_owned(), Page::from_markdown(text)))).into())
    }

    #[test]
    fn a_link_is_followed_from_its_own_folder() {
        for link in ["#guide", "./guide.md", "../README.md#front"] {
            assert_eq!(follow_from_a_guide(link).unwrap(), 1, "{link}");
        }
        assert_eq!(follow_from_a_guide("https://example.org").unwrap(), 0);
    }

    #[test]
    fn a_broken_link_is_named_with_its_page_and_its_cause() {
        for (link, cause) in [
            ("README.md", "no docs/README.md"),
            ("Guide.md", "no docs/Guide.md"),
            ("/README.md", "the manual has no"),
            ("../README.md#guide", "no such heading"),
            ("../../README.md", "outside the manual"),
        ] {
            let error = follow_from_a_guide(link).unwrap_err().to_string();
            let place = format!("docs/guide.md links to {link}");
            assert!(error.contains(&place) && error.contains(cause), "{error}");
        }
    }
}
