//! The playable sample on the front page.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::FRONT_PAGE;
use crate::package::notices;
use crate::platform::Platform;
use crate::{export, files};

const POSTER: &str = include_str!("../../site/play.html");
const FRAME: &str = "<iframe class=\"sample\" src=\"play.html\" title=\"The sample\" \
                     allow=\"autoplay; fullscreen; gamepad\"></iframe>\n\n\
                     You can also [play it in the whole window](sample/index.html).";

/// Puts the game in place of the front page's first picture.
pub fn embed(front_page: &str) -> Result<String> {
    let picture = (front_page.lines().find(|line| line.starts_with("![")))
        .with_context(|| format!("{FRONT_PAGE} has no picture for the sample to replace"))?;
    Ok(front_page.replacen(picture, FRAME, 1))
}

/// Adds the game to mdBook's source, which copies it into the site. It is exported now, unless
/// there is a finished export.
pub fn write(source: &Path, exported: Option<&Path>) -> Result<()> {
    files::write(&source.join("play.html"), POSTER)?;
    let folder = source.join("sample");
    let Some(exported) = exported else {
        export::web::sample(&folder)
            .context("cannot export the sample; --no-sample writes the site without it")?;
        // The site hands the library to players, as any game does.
        let notices = notices::text(&[Platform::Web])?;
        return files::write(&folder.join("THIRD-PARTY-NOTICES.txt"), notices);
    };
    ensure!(
        exported.join("index.html").is_file(),
        "{} has no index.html: `cargo xtask export --web` writes one",
        exported.display()
    );
    files::copy_folder(exported, &folder)
}
