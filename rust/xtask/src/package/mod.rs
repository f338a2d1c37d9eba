//! `cargo xtask package`: the zip that users unpack into their projects.

mod notices;
pub mod portable;

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use crate::files;
use crate::platform::Platform;

const NAME: &str = concat!("lightfoot-", env!("CARGO_PKG_VERSION"), ".zip");

#[derive(Args)]
pub struct Options {
    /// Build for this platform, not for this machine's; may be repeated
    #[arg(long)]
    platform: Vec<Platform>,
    /// Build nothing, and take the libraries from this unpacked addon folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "platform")]
    libraries: Option<PathBuf>,
}

/// Files by their path within the addon's folder.
type Contents = BTreeMap<String, Vec<u8>>;

pub fn run(options: &Options) -> Result<()> {
    let libraries = match (&options.libraries, &options.platform[..]) {
        (Some(folder), _) => libraries_in(folder)?,
        (None, []) => build(&[Platform::host()?])?,
        (None, platforms) => build(platforms)?,
    };
    let folder = files::target().join("package");
    files::make_empty(&folder)?;
    println!("Packaged {}", write(&libraries, &folder)?.display());
    Ok(())
}

pub fn build(platforms: &[Platform]) -> Result<Vec<(Platform, PathBuf)>> {
    platforms
        .iter()
        .map(|&platform| Ok((platform, portable::build(platform)?)))
        .collect()
}

fn libraries_in(folder: &Path) -> Result<Vec<(Platform, PathBuf)>> {
    let all = Platform::value_variants()
        .iter()
        .map(|&each| (each, folder.join(each.library())));
    let found: Vec<_> = all.filter(|(_, path)| path.is_file()).collect();
    let example = Platform::LinuxX86_64.library();
    ensure!(
        !found.is_empty(),
        "{} holds no library, such as {example}",
        folder.display()
    );
    Ok(found)
}

/// Writes the zip and its checksum into `folder`, and returns the zip's path.
pub fn write(libraries: &[(Platform, PathBuf)], folder: &Path) -> Result<PathBuf> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    // With a fixed date, the same files give the same checksum.
    let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
    for (name, bytes) in contents(libraries)? {
        let mode = if name.starts_with("bin/") {
            0o755
        } else {
            0o644
        };
        zip.start_file(
            format!("{}/{name}", files::ADDON),
            options.unix_permissions(mode),
        )?;
        zip.write_all(&bytes)?;
    }
    let bytes = zip.finish()?.into_inner();
    files::write(&folder.join(NAME), &bytes)?;
    files::write(
        &folder.join("SHA256SUMS"),
        format!("{:x}  {NAME}\n", Sha256::digest(&bytes)),
    )?;
    Ok(folder.join(NAME))
}

fn contents(libraries: &[(Platform, PathBuf)]) -> Result<Contents> {
    let mut contents = Contents::new();
    let addon = files::sample_project().join(files::ADDON);
    for name in files::list(&addon)?
        .into_iter()
        .filter(|name| !name.starts_with("bin/"))
    {
        contents.insert(name.clone(), files::read_bytes(&addon.join(name))?);
    }
    let examples = files::sample_project().join("examples");
    for name in files::list(&examples)? {
        contents.insert(
            format!("examples/{name}"),
            files::read_bytes(&examples.join(name))?,
        );
    }
    for bytes in contents.values_mut() {
        if let Ok(text) = str::from_utf8(bytes) {
            *bytes = text
                .replace(
                    "res://examples/",
                    &format!("res://{}/examples/", files::ADDON),
                )
                .into();
        }
    }

    for (platform, path) in libraries {
        contents.insert(platform.library().to_owned(), files::read_bytes(path)?);
    }
    let platforms: Vec<Platform> = libraries.iter().map(|(platform, _)| *platform).collect();
    let manifest = manifest_for(&files::read(&addon.join(files::MANIFEST))?, &platforms);
    contents.insert(files::MANIFEST.to_owned(), manifest.into());
    contents.insert(
        "LICENSE".to_owned(),
        files::read_bytes(&files::root().join("LICENSE"))?,
    );
    contents.insert(
        "THIRD-PARTY-NOTICES.txt".to_owned(),
        notices::text(&platforms)?.into(),
    );
    Ok(contents)
}

/// Drops the libraries that the zip lacks, so that Godot says so when a game is exported for one.
fn manifest_for(manifest: &str, platforms: &[Platform]) -> String {
    let is_held = |line: &str| {
        platforms
            .iter()
            .any(|platform| line.contains(platform.library()))
    };
    let kept = manifest
        .lines()
        .filter(|line| !line.contains("\"bin/") || is_held(line));
    kept.filter(|line| !line.starts_with(';'))
        .flat_map(|line| [line, "\n"])
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_manifest_lists_each_held_library_for_debug_and_release_and_no_other() {
        let addon = files::sample_project().join(files::ADDON);
        let full = files::read(&addon.join(files::MANIFEST)).unwrap();
        for &platform in Platform::value_variants() {
            let manifest = manifest_for(&full, &[platform]);
            let listed: Vec<&str> = manifest
                .lines()
                .filter(|line| line.contains("bin/"))
                .collect();
            assert_eq!(listed.len(), 2, "{manifest}");
            assert!(listed[0].contains(".debug") && listed[1].contains(".release"));
            assert!(
                listed
                    .iter()
                    .all(|line| line.ends_with(&format!("\"{}\"", platform.library())))
            );
            assert!(manifest.contains("entry_symbol"));
        }
    }

    #[test]
    fn merging_takes_the_libraries_that_are_there_and_refuses_none() {
        let folder = tempfile::tempdir().unwrap();
        assert!(libraries_in(folder.path()).is_err());
        let library = folder.path().join(Platform::Macos.library());
        files::write(&library, "").unwrap();
        assert_eq!(
            libraries_in(folder.path()).unwrap(),
            [(Platform::Macos, library)]
        );
    }
}
