//! Finding Godot, running it and reading its log.

mod debian;
mod debian_source;
mod debian_web;
mod debian_windows;
pub mod display;
pub mod log;
mod official;
#[cfg(test)]
mod tests;
mod version;
pub mod wine;

use std::env::consts::OS;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, path};

use anyhow::{Context, Result, anyhow, ensure};

use crate::library::Profile;
use crate::platform::{self, Platform};
use crate::setup::apt;
use crate::setup::cache::Cache;
use crate::setup::download::Unreachable;
use official::Official;

/// `debian`, or the address of a mirror of the official builds.
const SOURCE: &str = "LIGHTFOOT_GODOT_SOURCE";

/// These name the user's own Godot: for this machine, to run under Wine, and for the web.
const OWN: &str = "GODOT4_BIN";
const OWN_WINDOWS: &str = "GODOT4_WINDOWS_BIN";
const OWN_WEB: &str = "GODOT4_WEB_TEMPLATE";

/// A Godot from Debian, for when the official one cannot be reached.
#[derive(Clone, Copy)]
struct Fallback {
    /// Its name in the cache.
    entry: &'static str,
    make: fn(&Cache) -> Result<PathBuf>,
}

const DEBIAN: Fallback = Fallback {
    entry: debian::ENTRY,
    make: debian::editor,
};
const DEBIAN_WINDOWS: Fallback = Fallback {
    entry: debian_windows::ENTRY,
    make: debian_windows::program,
};
const DEBIAN_WEB: Fallback = Fallback {
    entry: debian_web::ENTRY,
    make: debian_web::template,
};

#[derive(Hash)]
pub struct Godot {
    editor: PathBuf,
    version: String,
}

impl Godot {
    /// Takes `GODOT4_BIN`, else one on the PATH that is new enough, else the cache's.
    pub fn find() -> Result<Self> {
        if let Some(named) = env::var_os(OWN).filter(|name| !name.is_empty()) {
            let named = PathBuf::from(named);
            let editor = if named.exists() {
                path::absolute(named)?
            } else {
                named
            };
            let advice = format!("Change {OWN}, or unset it to have Godot fetched.");
            return Self::at(editor).map_err(|error| anyhow!("{error:#}\n{advice}"));
        }
        if let Some(found) = ["godot4", "godot"]
            .iter()
            .find_map(|name| Self::at(name.into()).ok())
        {
            return Ok(found);
        }
        let cache = Cache::of_user()?;
        let editor = cached(&cache, Platform::host()?, DEBIAN)?;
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
        limit_backtraces(&mut command);
        command
    }

    /// The same, with its settings and `user://` in `home`.
    pub fn isolated_on(&self, project: &Path, home: &Path) -> Command {
        let mut command = self.on(project);
        isolate(&mut command, home);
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
        let beside = Some(self.template_beside(profile)).filter(|path| path.exists());
        if let Some(found) = beside.or_else(|| self.installed_template(&template_name(profile))) {
            return Ok(found);
        }
        let advice = self.lacks_templates();
        let address = source();
        ensure!(
            self.version == official::VERSION && address != "debian",
            advice
        );
        let names = [Profile::Debug, Profile::Release].map(template_name);
        let fetched = Official::at(&address).templates(&Cache::of_user()?, &names);
        Ok(fetched.context(advice)?.join(template_name(profile)))
    }

    /// The web template with extensions and no threads: `GODOT4_WEB_TEMPLATE`, else the one that
    /// the editor installed, else the cache's. From Debian's source there is only a debug one.
    pub fn web_template(&self, profile: Profile) -> Result<PathBuf> {
        let name = official::web_template_name(profile);
        if let Some(found) = own_file(OWN_WEB)?.or_else(|| self.installed_template(&name)) {
            return Ok(found);
        }
        ensure!(self.version == official::VERSION, self.lacks_templates());
        let debug = cached(&Cache::of_user()?, Platform::Web, DEBIAN_WEB)?;
        let asked = Some(debug.with_file_name(name)).filter(|path| path.exists());
        Ok(asked.unwrap_or(debug))
    }

    fn installed_template(&self, name: &str) -> Option<PathBuf> {
        let data = dirs::data_dir()?.join(if OS == "linux" { "godot" } else { "Godot" });
        let folder = data.join("export_templates").join(&self.version);
        Some(folder.join(name)).filter(|path| path.exists())
    }

    fn lacks_templates(&self) -> String {
        format!(
            "Godot {} has no export templates: install them with Editor > Manage Export Templates",
            self.version
        )
    }
}

fn source() -> String {
    env::var(SOURCE)
        .ok()
        .filter(|text| !text.is_empty())
        .unwrap_or_else(|| official::RELEASES.into())
}

/// A Godot for Windows, to run under Wine: `GODOT4_WINDOWS_BIN`, else the cache's.
pub fn for_windows() -> Result<PathBuf> {
    match own_file(OWN_WINDOWS)? {
        Some(named) => Ok(named),
        None => cached(&Cache::of_user()?, Platform::WindowsX86_64, DEBIAN_WINDOWS),
    }
}

/// The file that a variable names, if it is set.
fn own_file(variable: &str) -> Result<Option<PathBuf>> {
    let Some(named) = env::var_os(variable).filter(|name| !name.is_empty()) else {
        return Ok(None);
    };
    let named = path::absolute(named)?;
    ensure!(
        named.is_file(),
        "{} is no file: change {variable}, or unset it to have Godot fetched",
        named.display()
    );
    Ok(Some(named))
}

fn cached(cache: &Cache, platform: Platform, debian: Fallback) -> Result<PathBuf> {
    match source().as_str() {
        "debian" => (debian.make)(cache),
        address => {
            let fallback = apt::is_debian().then_some(debian);
            fetch(cache, &Official::at(address), platform, fallback)
        }
    }
}

/// Only a server that cannot be reached leads to the fallback. A bad download is reported.
fn fetch(
    cache: &Cache,
    official: &Official,
    platform: Platform,
    fallback: Option<Fallback>,
) -> Result<PathBuf> {
    let has_official = cache.has(&official::entry(platform));
    let own = match platform {
        Platform::Web => OWN_WEB,
        _ if platform == Platform::host()? => OWN,
        _ => OWN_WINDOWS,
    };
    match fallback {
        Some(fallback) if cache.has(fallback.entry) && !has_official => (fallback.make)(cache),
        fallback => (official.engine(cache, platform)).or_else(|error| match fallback {
            Some(fallback) if error.is::<Unreachable>() => {
                eprintln!("{error:#}");
                (fallback.make)(cache)
            }
            _ => Err(error),
        }),
    }
    .with_context(|| format!("Godot could not be fetched; to use your own, set {own}"))
}

fn template_name(profile: Profile) -> String {
    let (profile, architecture) = (profile.name(), platform::host_architecture());
    match OS {
        "macos" => "macos.zip".to_owned(),
        "windows" => format!("windows_{profile}_{architecture}.exe"),
        _ => format!("linux_{profile}.{architecture}"),
    }
}

/// With backtraces on, a debug build of gdext records one at every call into the library.
pub fn limit_backtraces(command: &mut Command) {
    if env::var_os("RUST_LIB_BACKTRACE").is_none() {
        command.env("RUST_LIB_BACKTRACE", "0");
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
