//! Tools from Python's package index, installed in the cache.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::apt::{self, Suite};
use super::cache::Cache;
use crate::process;

/// Prints the version, if this Python is new enough and has pip.
const PROBE: &str = "import sys, pip; assert sys.version_info >= (3, 8); \
                     print('%d.%d' % sys.version_info[:2])";

struct Python {
    program: PathBuf,
    variables: Vec<(&'static str, PathBuf)>,
}

impl Python {
    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.envs(self.variables.clone()).env("PYTHONUTF8", "1");
        command
    }

    fn version(&self) -> Result<String> {
        process::output(self.command().args(["-c", PROBE]))
    }

    fn find(cache: &Cache) -> Result<(Self, String)> {
        for name in ["python3", "python", "py"] {
            let python = Self {
                program: name.into(),
                variables: Vec::new(),
            };
            if let Ok(version) = python.version() {
                return Ok((python, version));
            }
        }
        ensure!(
            apt::is_present(),
            "this step needs Python 3.8 or newer, with pip, on the PATH"
        );
        let root = cache.entry("python", |root| {
            apt::unpack(&Suite::Host, &["python3-pip"], root)
        })?;
        // The system may have had Python itself, and lacked only pip.
        let own = root.join("usr/bin/python3");
        let python = Self {
            program: if own.exists() {
                own
            } else {
                "/usr/bin/python3".into()
            },
            variables: vec![
                ("LD_LIBRARY_PATH", apt::library_path(&root)?.into()),
                ("PYTHONPATH", root.join("usr/lib/python3/dist-packages")),
            ],
        };
        let version = python
            .version()
            .context("install Python 3.8 or newer, with pip")?;
        Ok((python, version))
    }
}

/// An installed package and its dependencies.
pub struct Package {
    python: Python,
    pub folder: PathBuf,
}

impl Package {
    /// Each requirement is `name==version`.
    pub fn install(requirements: &[&str]) -> Result<Self> {
        let cache = Cache::of_user()?;
        let (python, python_version) = Python::find(&cache)?;
        let name = requirements.join("-").replace("==", "-");
        let folder = cache.entry(&format!("{name}-python{python_version}"), |folder| {
            eprintln!(
                "Installing {} in {}",
                requirements.join(" and "),
                cache.0.display()
            );
            let mut pip = python.command();
            pip.args([
                "-m",
                "pip",
                "install",
                "--disable-pip-version-check",
                "--target",
            ]);
            process::output(pip.arg(folder).args(requirements)).map(drop)
        })?;
        Ok(Self { python, folder })
    }

    /// A command that runs one of its modules.
    pub fn module(&self, name: &str) -> Command {
        let mut command = self.python.command();
        command.env("PYTHONPATH", &self.folder).args(["-m", name]);
        command
    }
}
