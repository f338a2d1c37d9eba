//! `cargo xtask package`: the zip that users unpack into their projects.

mod android;
pub mod inspect;
mod macos;
pub mod notices;
pub mod portable;
mod web;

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
/// The Asset Library takes away a zip's root folder if it has only one, and would install to
/// `res://lightfoot/`. So there is a second: an empty one, which every project has anyway.
const SECOND_ROOT: &str = ".godot/";
/// Many templates of `.gitignore` leave the libraries out. The file that is nearest to them wins.
const KEEP_LIBRARIES: &str = "!/bin/\n!/bin/**\n";

#[derive(Args)]
pub struct Options {
    /// Build for this platform, not for this machine's; may be repeated
    #[arg(long)]
    platform: Vec<Platform>,
    /// Build for every platform
    #[arg(long, conflicts_with_all = ["platform", "libraries"])]
    all: bool,
    /// Build nothing, and take the libraries from this unpacked addon folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "platform")]
    libraries: Option<PathBuf>,
}

/// Files by their path within the addon's folder.
type Contents = BTreeMap<String, Vec<u8>>;

pub fn run(options: &Options) -> Result<()> {
    let libraries = match (&options.libraries, &options.platform[..]) {
        (Some(folder), _) => libraries_in(folder)?,
        (None, []) if options.all => build(Platform::value_variants())?,
        (None, []) => build(&[Platform::host()?])?,
        (None, platforms) => build(platforms)?,
    };
    for (platform, path) in &libraries {
        println!("{platform}: {}", inspect::check(*platform, path)?);
    }
    let folder = files::target().join("package");
    files::make_empty(&folder)?;
    let zip = write(
        &libraries,
        &notices::text(&platforms_of(&libraries))?,
        &folder,
    )?;
    println!("Packaged {}", zip.display());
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

fn platforms_of(libraries: &[(Platform, PathBuf)]) -> Vec<Platform> {
    libraries.iter().map(|(platform, _)| *platform).collect()
}

/// Writes the zip and its checksum into `folder`, and returns the zip's path.
pub fn write(libraries: &[(Platform, PathBuf)], notices: &str, folder: &Path) -> Result<PathBuf> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    // With a fixed date, the same files give the same checksum.
    let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
    zip.add_directory(SECOND_ROOT, options.unix_permissions(0o755))?;
    for (name, bytes) in contents(libraries, notices)? {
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

fn contents(libraries: &[(Platform, PathBuf)], notices: &str) -> Result<Contents> {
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
            let moved = format!("res://{}/examples/", files::ADDON);
            *bytes = for_oldest_godot(&text.replace("res://examples/", &moved)).into();
        }
    }
    add_manual(&mut contents)?;

    for (platform, path) in libraries {
        contents.insert(platform.library().to_owned(), files::read_bytes(path)?);
    }
    contents.insert(".gitignore".to_owned(), KEEP_LIBRARIES.into());
    let platforms = platforms_of(libraries);
    let manifest = manifest_for(&files::read(&addon.join(files::MANIFEST))?, &platforms);
    contents.insert(files::MANIFEST.to_owned(), manifest.into());
    contents.insert(
        "LICENSE".to_owned(),
        files::read_bytes(&files::root().join("LICENSE"))?,
    );
    contents.insert("THIRD-PARTY-NOTICES.txt".to_owned(), notices.into());
    Ok(contents)
}

/// Godot 4.6 saves each animation library as a property of its own, which 4.5 cannot read. Both
/// read them as one dictionary. No shipped node has more than one.
fn for_oldest_godot(text: &str) -> String {
    let rewrite = |line: &str| {
        let (name, library) = line.strip_prefix("libraries/")?.split_once(" = ")?;
        Some(format!("libraries = {{\n&\"{name}\": {library}}}\n"))
    };
    let lines = text.split_inclusive('\n');
    lines
        .map(|line| rewrite(line).unwrap_or_else(|| line.to_owned()))
        .collect()
}

/// The repository's README is its front page.
fn add_manual(contents: &mut Contents) -> Result<()> {
    let docs = files::root().join("docs");
    for name in files::list(&docs)? {
        contents.insert(format!("docs/{name}"), files::read_bytes(&docs.join(name))?);
    }
    // Or the editor would import its pictures, and exports would hold them.
    contents.insert("docs/.gdignore".to_owned(), Vec::new());
    let front_page = files::read_bytes(&files::root().join("README.md"))?;
    contents.insert("MANUAL.md".to_owned(), front_page);
    let changelog = files::read_bytes(&files::root().join("CHANGELOG.md"))?;
    contents.insert("CHANGELOG.md".to_owned(), changelog);
    Ok(())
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
            assert!(listed[0].contains(".debug.single") && listed[1].contains(".release.single"));
            assert!(
                listed
                    .iter()
                    .all(|line| line.ends_with(&format!("\"{}\"", platform.library())))
            );
            assert!(manifest.contains("entry_symbol"));
        }
    }

    #[test]
    fn shipped_scenes_hold_each_nodes_animations_as_godot_4_5_reads_them() {
        let project = files::sample_project();
        let is_shipped =
            |name: &&String| name.starts_with("addons/") || name.starts_with("examples/");
        let (names, mut libraries) = (files::list(&project).unwrap(), 0);
        for name in names
            .iter()
            .filter(is_shipped)
            .filter(|it| it.ends_with(".tscn"))
        {
            let scene = for_oldest_godot(&files::read(&project.join(name)).unwrap());
            assert!(!scene.contains("\nlibraries/"), "{name}");
            for node in scene.split("\n[node ") {
                let count = node.matches("\nlibraries = {\n&\"").count();
                assert!(
                    count <= 1,
                    "a node of {name} has several animation libraries"
                );
                libraries += count;
            }
        }
        assert!(libraries > 0);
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
