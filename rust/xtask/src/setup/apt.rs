//! Unpacks Debian packages, or their source, into a folder, with an apt state of its own.

use std::env::{self, consts::ARCH};
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::{files, process};

const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";

/// True on Debian's derivatives too.
pub fn is_present() -> bool {
    Path::new("/etc/debian_version").exists()
}

pub fn is_debian() -> bool {
    files::read(Path::new("/etc/os-release"))
        .is_ok_and(|text| text.lines().any(|l| l == "ID=debian"))
}

/// Where packages unpacked at `root` keep their shared libraries.
pub fn libraries(root: &Path) -> PathBuf {
    root.join(format!("usr/lib/{ARCH}-linux-gnu"))
}

/// A search path for those libraries. Debian 12 still has some outside `usr`.
pub fn library_path(root: &Path) -> Result<OsString> {
    Ok(env::join_paths([
        libraries(root),
        root.join(format!("lib/{ARCH}-linux-gnu")),
    ])?)
}

pub enum Suite {
    /// The machine's own. What is installed already is not fetched again.
    Host,
    /// Another Debian suite, fetched whole, down to its C library.
    Debian(&'static str),
}

/// Unpacks `packages` and their dependencies under `root`.
pub fn unpack(suite: &Suite, packages: &[&str], root: &Path) -> Result<()> {
    let apt = Apt::start("deb", suite, root)?;
    eprintln!("Downloading {}", packages.join(", "));
    let progress = if io::stdout().is_terminal() {
        "quiet=0"
    } else {
        "quiet=2"
    };
    let download = [
        "install",
        "--yes",
        "--download-only",
        "--no-install-recommends",
    ];
    process::run(
        apt.get()
            .args(["-o", progress])
            .args(download)
            .args(packages),
    )?;
    eprintln!("Unpacking");
    for archive in apt.downloads(".deb")? {
        process::run(
            Command::new("dpkg-deb")
                .arg("--extract")
                .arg(archive)
                .arg(root),
        )?;
    }
    Ok(())
}

/// Unpacks a package's upstream source, without Debian's patches, into `root`.
pub fn unpack_source(suite: &'static str, package: &str, root: &Path) -> Result<()> {
    let apt = Apt::start("deb-src", &Suite::Debian(suite), root)?;
    eprintln!("Downloading the source of {package}");
    let download = ["source", "--download-only", "--tar-only", package];
    process::run(apt.get().args(download))?;
    let archives = apt.downloads(".orig.tar.")?;
    let archive = archives.first().context("it has no upstream source")?;
    let mut tar = Command::new("tar");
    tar.args(["--extract", "--strip-components=1", "--file"]);
    process::run(tar.arg(archive).current_dir(root))
}

/// An apt whose lists and downloads are removed when it is dropped.
struct Apt {
    state: TempDir,
    places: Vec<(&'static str, PathBuf)>,
}

impl Apt {
    /// `kind` is `deb` or `deb-src`.
    fn start(kind: &str, suite: &Suite, parent: &Path) -> Result<Self> {
        let scratch = files::scratch_in(parent)?;
        let state = scratch.path();
        files::create_folder(&state.join("archives/partial"))?;
        files::create_folder(&state.join("lists/partial"))?;
        let mut places = vec![
            ("Dir::Cache", state.to_owned()),
            ("Dir::State::Lists", state.join("lists")),
        ];
        if let Suite::Debian(name) = suite {
            let source = format!("{kind} [signed-by={KEYRING}] {} {name} main\n", mirror()?);
            files::write(&state.join("sources.list"), source)?;
            files::write(&state.join("status"), "")?;
            places.push(("Dir::Etc::SourceList", state.join("sources.list")));
            places.push(("Dir::Etc::SourceParts", "/dev/null".into()));
            places.push(("Dir::State::status", state.join("status")));
        }
        let apt = Self {
            state: scratch,
            places,
        };
        eprintln!("Reading the list of packages");
        process::run(apt.get().args(["update", "--error-on=any"]))?;
        Ok(apt)
    }

    fn get(&self) -> Command {
        let mut command = Command::new("apt-get");
        // As root, apt would download as a user who cannot enter this folder.
        command.current_dir(self.archives()).args([
            "-qq",
            "-o",
            "APT::Sandbox::User=root",
            "-o",
            "Debug::NoLocking=true",
        ]);
        for (key, path) in &self.places {
            let mut option = OsString::from(format!("{key}="));
            option.push(path);
            command.arg("-o").arg(option);
        }
        command
    }

    fn archives(&self) -> PathBuf {
        self.state.path().join("archives")
    }

    /// The downloaded files whose names contain `part`, in order.
    fn downloads(&self, part: &str) -> Result<Vec<PathBuf>> {
        let names = files::list(&self.archives())?;
        let wanted = names.iter().filter(|name| name.contains(part));
        Ok(wanted.map(|name| self.archives().join(name)).collect())
    }
}

/// The mirror of Debian's main archive that this machine uses.
fn mirror() -> Result<String> {
    let format = "$(RELEASE) $(COMPONENT) $(REPO_URI)";
    let mut command = Command::new("apt-get");
    let targets =
        process::output(command.args(["indextargets", "--no-release-info", "--format", format]))?;
    let release = files::read(Path::new("/etc/os-release"))?;
    let codename = release
        .lines()
        .find_map(|line| line.strip_prefix("VERSION_CODENAME="));
    // Security updates have a suite of their own, and other vendors' archives another path.
    let suites = [
        codename.unwrap_or("sid"),
        "stable",
        "oldstable",
        "testing",
        "unstable",
        "sid",
    ];
    let mut mirrors: Vec<&str> = targets
        .lines()
        .filter_map(|line| {
            suites
                .iter()
                .find_map(|suite| line.strip_prefix(&format!("{suite} main ")))
        })
        .collect();
    mirrors.sort_by_key(|address| !address.trim_end_matches('/').ends_with("/debian"));
    let first = mirrors
        .first()
        .context("apt's sources name no mirror of Debian's main archive")?;
    Ok((*first).to_owned())
}
