//! Godot's official builds.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use zip::ZipArchive;

use crate::files;
use crate::library::Profile;
use crate::platform::Platform;
use crate::setup::cache::Cache;
use crate::setup::download;

pub const VERSION: &str = "4.6.3.stable";
const TAG: &str = "4.6.3-stable";
pub const RELEASES: &str = "https://github.com/godotengine/godot-builds/releases/download";
/// Published with the release. Change it with `TAG`.
const CHECKSUMS: &str = include_str!("official.sha512");

/// A server laid out like the release page: `{address}/{tag}/{file}`.
pub struct Official<'a> {
    pub address: &'a str,
    pub checksums: &'a str,
}

/// A platform's zip, and the editor's path within it.
pub fn editor_files(platform: Platform) -> Result<(String, String)> {
    let stem = format!("Godot_v{TAG}");
    Ok(match platform {
        Platform::LinuxX86_64 => (
            format!("{stem}_linux.x86_64.zip"),
            format!("{stem}_linux.x86_64"),
        ),
        Platform::LinuxArm64 => (
            format!("{stem}_linux.arm64.zip"),
            format!("{stem}_linux.arm64"),
        ),
        Platform::Macos => (
            format!("{stem}_macos.universal.zip"),
            "Godot.app/Contents/MacOS/Godot".into(),
        ),
        // Only the console program passes on Godot's output.
        Platform::WindowsX86_64 => (
            format!("{stem}_win64.exe.zip"),
            format!("{stem}_win64_console.exe"),
        ),
        Platform::AndroidArm64 | Platform::Web | Platform::WebThreads => {
            bail!("no Godot can be fetched for {platform}")
        }
    })
}

pub fn templates_file() -> String {
    format!("Godot_v{TAG}_export_templates.tpz")
}

/// The one with extensions and no threads.
pub fn web_template_name(profile: Profile) -> String {
    format!("web_dlink_nothreads_{}.zip", profile.name())
}

pub fn entry(platform: Platform) -> String {
    format!("godot-{TAG}-{platform}")
}

impl<'a> Official<'a> {
    pub fn at(address: &'a str) -> Self {
        Self {
            address,
            checksums: CHECKSUMS,
        }
    }

    /// What runs a project on a platform: its editor, or the web's debug template.
    pub fn engine(&self, cache: &Cache, platform: Platform) -> Result<PathBuf> {
        if platform != Platform::Web {
            return self.editor(cache, platform);
        }
        let names = [Profile::Debug, Profile::Release].map(web_template_name);
        let folder = cache.entry(&entry(platform), |it| self.unpack_templates(&names, it))?;
        Ok(folder.join(&names[0]))
    }

    fn editor(&self, cache: &Cache, platform: Platform) -> Result<PathBuf> {
        let (zip, program) = editor_files(platform)?;
        let folder = cache.entry(&entry(platform), |folder| {
            let mut archive = self.download(&zip, folder)?;
            archive
                .extract(folder)
                .with_context(|| format!("cannot unpack {zip}"))
        })?;
        Ok(folder.join(program))
    }

    /// Returns a folder with the named export templates. Other platforms' are not kept.
    pub fn templates(&self, cache: &Cache, names: &[String]) -> Result<PathBuf> {
        cache.entry(&format!("templates-{TAG}"), |folder| {
            self.unpack_templates(names, folder)
        })
    }

    fn unpack_templates(&self, names: &[String], folder: &Path) -> Result<()> {
        let mut archive = self.download(&templates_file(), folder)?;
        for name in names {
            let mut packed = archive
                .by_name(&format!("templates/{name}"))
                .context(name.clone())?;
            io::copy(&mut packed, &mut File::create(folder.join(name))?)?;
            files::make_executable(&folder.join(name))?;
        }
        Ok(())
    }

    fn download(&self, file: &str, folder: &Path) -> Result<ZipArchive<File>> {
        let sha512 = self
            .checksum(file)
            .with_context(|| format!("no checksum is known for {file}"))?;
        let url = format!("{}/{TAG}/{file}", self.address.trim_end_matches('/'));
        download::archive(&url, sha512, folder)
    }

    pub fn checksum(&self, file: &str) -> Option<&str> {
        self.checksums
            .lines()
            .find_map(|line| line.strip_suffix(file))
            .map(str::trim)
    }
}
