//! Where things are, and file operations whose errors name the file.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use tempfile::TempDir;
use walkdir::WalkDir;

/// The addon's folder within any Godot project.
pub const ADDON: &str = "addons/lightfoot";
/// The file in it that tells Godot where the libraries are.
pub const MANIFEST: &str = "lightfoot.gdextension";

/// The checkout. Cargo's variable comes first, because it stays right when the folder is moved.
pub fn root() -> PathBuf {
    let mut path = PathBuf::from(
        env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into()),
    );
    path.pop();
    path.pop();
    path
}

pub fn sample_project() -> PathBuf {
    root().join("godot_project")
}

/// Where builds and results go.
pub fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// A new folder in `parent` that is removed when dropped.
pub fn scratch_in(parent: &Path) -> Result<TempDir> {
    create_folder(parent)?;
    tempfile::Builder::new()
        .prefix("partial-")
        .tempdir_in(parent)
        .with_context(|| format!("cannot write in {}", parent.display()))
}

pub fn scratch() -> Result<TempDir> {
    scratch_in(&target().join("scratch"))
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}

/// Removes a file or a folder, if it is there.
pub fn remove(path: &Path) -> Result<()> {
    let removed = if path.is_dir() {
        fs::remove_dir_all(path)
    } else if path.exists() {
        fs::remove_file(path)
    } else {
        Ok(())
    };
    removed.with_context(|| format!("cannot remove {}", path.display()))
}

pub fn make_empty(folder: &Path) -> Result<()> {
    remove(folder)?;
    create_folder(folder)
}

#[cfg(unix)]
pub fn make_executable(path: &Path) -> Result<()> {
    use std::os::unix::fs::PermissionsExt;
    Ok(fs::set_permissions(
        path,
        fs::Permissions::from_mode(0o755),
    )?)
}

#[cfg(not(unix))]
pub fn make_executable(_path: &Path) -> Result<()> {
    Ok(())
}

fn create_parent(path: &Path) -> Result<()> {
    path.parent().map_or(Ok(()), create_folder)
}

pub fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    create_parent(path)?;
    fs::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

pub fn copy(from: &Path, to: &Path) -> Result<()> {
    create_parent(to)?;
    fs::copy(from, to)
        .with_context(|| format!("cannot copy {} to {}", from.display(), to.display()))?;
    Ok(())
}

pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    (list(from)?.iter()).try_for_each(|name| copy(&from.join(name), &to.join(name)))
}

/// Like [`copy`], but free where the file system allows. Never write to the result in place.
pub fn link(from: &Path, to: &Path) -> Result<()> {
    create_parent(to)?;
    fs::hard_link(from, to).or_else(|_| copy(from, to))
}

/// The files under `folder`, sorted, relative to it and with `/` between the parts.
pub fn list(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            let parts = entry.path().strip_prefix(folder)?.iter();
            names.push(
                parts
                    .map(|part| part.to_string_lossy())
                    .collect::<Vec<_>>()
                    .join("/"),
            );
        }
    }
    Ok(names)
}
