//! Folders that are either complete or absent.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, path};

use anyhow::{Context, Result};

use crate::files;

pub struct Cache(pub PathBuf);

impl Cache {
    /// `LIGHTFOOT_CACHE`, else a folder in the platform's own place for caches.
    pub fn of_user() -> Result<Self> {
        let folder = env::var_os("LIGHTFOOT_CACHE")
            .filter(|folder| !folder.is_empty())
            .map(PathBuf::from)
            .or_else(|| Some(dirs::cache_dir()?.join("lightfoot")))
            .context("there is no home folder for the cache: set LIGHTFOOT_CACHE")?;
        Ok(Self(path::absolute(folder)?))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name).is_dir()
    }

    /// Returns the entry, first calling `fill` on an empty folder if it is missing.
    pub fn entry(&self, name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        let complete = self.path(name);
        if self.has(name) {
            return Ok(complete);
        }
        files::create_folder(&self.0)?;
        let lock = File::create(self.path(&format!("{name}.lock"))).with_context(|| {
            format!("cannot write in {}: set LIGHTFOOT_CACHE", self.0.display())
        })?;
        lock.lock()?;
        // Another process may have filled it while this one waited.
        if !self.has(name) {
            let partial = self.path(&format!("{name}.partial"));
            files::make_empty(&partial)?;
            if let Err(error) = fill(&partial) {
                files::remove(&partial)?;
                return Err(error);
            }
            fs::rename(&partial, &complete)?;
        }
        Ok(complete)
    }
}
