//! The title, links and anchors of a page, from its Markdown or from the HTML that mdBook wrote.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::Result;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::files;

/// Files by their paths, with `/` between the parts. A file that is not a page is empty.
pub type Pages = BTreeMap<String, Page>;

#[derive(Default)]
pub struct Page {
    /// The first heading, in Markdown only.
    pub title: Option<String>,
    pub links: Vec<String>,
    pub anchors: BTreeSet<String>,
}

pub fn read_all(folder: &Path, names: Vec<String>) -> Result<Pages> {
    let read = |name: String| {
        let path = folder.join(&name);
        let page = match name.rsplit_once('.') {
            Some((_, "md")) => Page::from_markdown(&files::read(&path)?),
            Some((_, "html")) => Page::from_html(&files::read(&path)?),
            _ => Page::default(),
        };
        Ok((name, page))
    };
    names.into_iter().map(read).collect()
}

impl Page {
    pub fn from_markdown(text: &str) -> Self {
        let mut page = Self::default();
        let mut heading = String::new();
        for event in Parser::new_ext(text, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Start(Tag::Heading { .. }) => heading.clear(),
                Event::Text(text) | Event::Code(text) => heading += &text,
                Event::End(TagEnd::Heading(_)) => page.add_heading(&heading),
                _ => {}
            }
        }
        page
    }

    pub fn from_html(text: &str) -> Self {
        Self {
            title: None,
            links: (attribute(text, "href").chain(attribute(text, "src"))).collect(),
            anchors: attribute(text, "id").collect(),
        }
    }

    /// Names the anchor as GitHub and mdBook do. A repeated heading gets a number.
    fn add_heading(&mut self, heading: &str) {
        self.title.get_or_insert_with(|| heading.to_owned());
        let mut name = heading.to_lowercase().replace(' ', "-");
        name.retain(|it| it.is_alphanumeric() || it == '-' || it == '_');
        let (mut anchor, mut number) = (name.clone(), 0);
        while !self.anchors.insert(anchor) {
            number += 1;
            anchor = format!("{name}-{number}");
        }
    }
}

/// Each value of an attribute. mdBook always writes them in double quotes.
fn attribute(html: &str, name: &str) -> impl Iterator<Item = String> {
    let start = format!(" {name}=\"");
    html.split('<').filter_map(move |rest| {
        let (tag, _) = rest.split_once('>')?;
        let (value, _) = tag.split_once(&start)?.1.split_once('"')?;
        Some(value.to_owned())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markdown_has_links_in_tables_and_pictures_but_none_in_code() {
        let text =
            "| a |\n|---|\n| [b](b.md) |\n\n![c](c.png) `[d](d.md)`\n```\n[e](e.md)\n# f\n```";
        let page = Page::from_markdown(text);
        assert_eq!(page.links, ["b.md", "c.png"]);
        assert!(page.anchors.is_empty());
    }

    #[test]
    fn anchors_lose_their_punctuation_and_repeats_are_numbered() {
        let page = Page::from_markdown("# A guard's `view_mask`\ntext\n## Limits\n## Limits");
        assert_eq!(page.title.unwrap(), "A guard's view_mask");
        let anchors = ["a-guards-view_mask", "limits", "limits-1"].map(String::from);
        assert_eq!(page.anchors, anchors.into());
    }

    #[test]
    fn html_has_links_and_anchors_only_in_its_tags() {
        let page = Page::from_html(r#"<h1 id="a"><a href="b"> href="c" <img alt="" src="d">"#);
        assert_eq!(page.links, ["b", "d"]);
        assert_eq!(page.anchors, ["a".to_owned()].into());
    }
}
