//! Finding Godot, running it and reading its log.

mod debian;
pub mod display;
pub mod log;
mod official;
#[cfg(test)]
mod tests;
mod version;

use std::env::consts::OS;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, path};

use anyhow::{Context, Result, anyhow, ensure};

use crate::library::Profile;
use crate::platform;
use crate::setup::apt;
use crate::setup::cache::Cache;
use crate::setup::download::Unreachable;
use official::Official;

/// `debian`, or the address of a mirror of the official builds.
const SOURCE: &str = "LIGHTFOOT_GODOT_SOURCE";

#[derive(Hash)]
pub struct Godot {
    editor: PathBuf,
    version: String,
}

impl Godot {
    /// Takes `GODOT4_BIN`, else one on the PATH that is new enough, else the cache's.
    pub fn find() -> Result<Self> {
        if let Some(named) = env::var_os("GODOT4_BIN").filter(|name| !name.is_empty()) {
            let named = PathBuf::from(named);
            let editor = if named.exists() {
                path::absolute(named)?
            } else {
                named
            };
            let advice = "Change GODOT4_BIN, or unset it to have Godot fetched.";
            return Self::at(editor).map_err(|error| anyhow!("{error:#}\n{advice}"));
        }
        if let Some(found) = ["godot4", "godot"]
            .iter()
            .find_map(|name| Self::at(name.into()).ok())
        {
            return Ok(found);
        }
        let cache = Cache::of_user()?;
        let editor = match source().as_str() {
            "debian" => debian::editor(&cache)?,
            address => fetch(
                &cache,
                &Official::at(address),
                apt::is_debian().then_some(debian::editor),
            )?,
        };
        Self::at(editor)
            .with_context(|| format!("delete {} to fetch Godot again", cache.0.display()))
    }

    fn at(editor: PathBuf) -> Result<Self> {
        let version = version::of_supported(&editor)?;
        Ok(Self { editor, version })
    }

    /// A command that runs Godot on a project.
    pub fn on(&self, project: &Path) -> Command {
        let mut command = Command::new(&self.editor);
        command.arg("--path").arg(project);
        // Debian's unpacked Mesa and the host's size their shared cache differently, which crashes.
        if self.template_beside(Profile::Debug).exists() {
            command.env("MESA_SHADER_CACHE_DISABLE", "true");
        }
        // With backtraces on, an unoptimised gdext records one at every call into the library.
        if std::env::var_os("RUST_LIB_BACKTRACE").is_none() {
            command.env("RUST_LIB_BACKTRACE", "0");
        }
        command
    }

    /// Where the template is if this Godot was unpacked from Debian's packages.
    fn template_beside(&self, profile: Profile) -> PathBuf {
        let mut path = self.editor.clone().into_os_string();
        path.push(format!("-template-{}", profile.name()));
        path.into()
    }

    /// This platform's export template: one beside the editor as Debian has it, else the one that
    /// the editor installed, else the cache's.
    pub fn template(&self, profile: Profile) -> Result<PathBuf> {
        let name = template_name(profile);
        let folder = if OS == "linux" { "godot" } else { "Godot" };
        let installed = dirs::data_dir().map(|data| {
            data.join(folder)
                .join("export_templates")
                .join(&self.version)
                .join(&name)
        });
        if let Some(found) = [Some(self.template_beside(profile)), installed]
            .into_iter()
            .flatten()
            .find(|path| path.exists())
        {
            return Ok(found);
        }
        let advice = format!(
            "Godot {} has no export templates: install them with Editor > Manage Export Templates",
            self.version
        );
        let address = source();
        ensure!(
            self.version == official::VERSION && address != "debian",
            advice
        );
        let names = [Profile::Debug, Profile::Release].map(template_name);
        let fetched = Official::at(&address).templates(&Cache::of_user()?, &names);
        Ok(fetched.context(advice)?.join(name))
    }
}

fn source() -> String {
    env::var(SOURCE)
        .ok()
        .filter(|text| !text.is_empty())
        .unwrap_or_else(|| official::RELEASES.into())
}

/// Only a server that cannot be reached leads to the fallback. A bad download is reported.
fn fetch(
    cache: &Cache,
    official: &Official,
    fallback: Option<impl FnOnce(&Cache) -> Result<PathBuf>>,
) -> Result<PathBuf> {
    let fell_back_before = cache.has(debian::ENTRY) && !cache.has(&official::editor_entry());
    match fallback {
        Some(fallback) if fell_back_before => fallback(cache),
        fallback => official.editor(cache).or_else(|error| match fallback {
            Some(fallback) if error.is::<Unreachable>() => {
                eprintln!("{error:#}");
                fallback(cache)
            }
            _ => Err(error),
        }),
    }
    .context("Godot could not be fetched; to use your own, set GODOT4_BIN")
}

fn template_name(profile: Profile) -> String {
    let (profile, architecture) = (profile.name(), platform::host_architecture());
    match OS {
        "macos" => "macos.zip".to_owned(),
        "windows" => format!("windows_{profile}_{architecture}.exe"),
        _ => format!("linux_{profile}.{architecture}"),
    }
}

/// Keeps a run away from the user's own editor settings and saved games.
pub fn isolate(command: &mut Command, home: &Path) {
    let variables: &[&str] = match OS {
        "windows" => &["APPDATA"],
        "macos" => &["HOME"],
        _ => &["XDG_DATA_HOME", "XDG_CONFIG_HOME"],
    };
    command.envs(variables.iter().map(|name| (name, home)));
}
