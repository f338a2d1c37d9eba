//! Downloads that are checked against a SHA-512.

use std::fmt;
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use sha2::{Digest, Sha512};
use zip::ZipArchive;

/// How long a server may stay silent, at any point.
const ANSWER_TIME: Duration = Duration::from_secs(30);

/// The server gave nothing at all, so another source may be tried.
#[derive(Debug)]
pub struct Unreachable(String);

impl fmt::Display for Unreachable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "cannot reach {}", self.0)
    }
}

/// Downloads a zip into a nameless file in `folder`, which vanishes however the process ends.
pub fn archive(url: &str, sha512: &str, folder: &Path) -> Result<ZipArchive<File>> {
    eprintln!("Downloading {url}");
    let config = ureq::config::Config::builder()
        .timeout_resolve(Some(ANSWER_TIME))
        .timeout_connect(Some(ANSWER_TIME))
        .timeout_per_read(Some(ANSWER_TIME));
    let response = config.build().new_agent().get(url).call();
    let body = response
        .with_context(|| Unreachable(url.to_owned()))?
        .into_body();

    let progress = body
        .content_length()
        .map_or_else(ProgressBar::no_length, ProgressBar::new);
    progress.set_style(ProgressStyle::with_template(
        "{wide_bar} {bytes}/{total_bytes} {eta}",
    )?);
    let mut source = progress.wrap_read(body.into_reader());
    let mut file = tempfile::tempfile_in(folder)?;
    let mut hasher = Sha512::new();
    let mut chunk = vec![0; 1 << 16];
    while let length @ 1.. = source
        .read(&mut chunk)
        .with_context(|| format!("the download of {url} was interrupted; run the command again"))?
    {
        hasher.update(&chunk[..length]);
        file.write_all(&chunk[..length])
            .with_context(|| format!("cannot write in {}", folder.display()))?;
    }
    progress.finish_and_clear();

    let actual = format!("{:x}", hasher.finalize());
    ensure!(
        actual == sha512,
        "{url} has the wrong checksum, and was discarded; run the command again, or check the \
         proxy or mirror in between\n  expected SHA-512 {sha512}\n  received SHA-512 {actual}"
    );
    file.rewind()?;
    ZipArchive::new(file).with_context(|| format!("{url} is not a zip"))
}
