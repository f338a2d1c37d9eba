//! Starting Chromium, and exchanging the messages of its DevTools protocol.

use std::env;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;

use anyhow::{Context, Result, anyhow, bail};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::files;
use crate::godot::log::PATIENCE;
use crate::process::{self, Running};

const NAMES: [&str; 3] = ["chromium", "chromium-browser", "google-chrome"];
/// Chromium takes its messages on descriptors 3 and 4, so it opens no port, and ends with us.
const ON_PIPES: &str = r#"exec "$0" "$@" --remote-debugging-pipe 3<&0 4>&1 </dev/null >&2"#;
const UNATTENDED: [&str; 5] = [
    "--headless",
    "--no-first-run",
    "--mute-audio",
    // WebGL with no graphics card.
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
];
const ONLY_LOCALHOST: [&str; 6] = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];
const LOG: &str = "chromium.log";

pub struct Chromium {
    process: Running,
    messages: Receiver<Value>,
    profile: TempDir,
}

pub fn program() -> Result<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let mut places =
        (NAMES.iter()).flat_map(|name| env::split_paths(&path).map(move |it| it.join(name)));
    places
        .find(|place| place.is_file())
        .context("to run web pages here, install Chromium, and put it on the PATH")
}

impl Chromium {
    /// With an empty profile, which is thrown away.
    pub fn start() -> Result<Self> {
        let profile = files::scratch()?;
        let mut command = Command::new("sh");
        command.args(["-c", ON_PIPES]).arg(program()?);
        command.args(UNATTENDED).args(ONLY_LOCALHOST);
        command.arg(process::with_path("--user-data-dir=", profile.path()));
        // It refuses to start as root with its sandbox on.
        if process::output(Command::new("id").arg("-u"))? == "0" {
            command.arg("--no-sandbox");
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        command.stderr(File::create(profile.path().join(LOG))?);
        let mut process = Running::start(&mut command)?;

        let output = process.0.stdout.take().context("it has no pipe")?;
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || {
            let texts = BufReader::new(output).split(0).map_while(Result::ok);
            let mut parsed = texts.filter_map(|text| serde_json::from_slice(&text).ok());
            parsed.try_for_each(|message| sender.send(message))
        });
        Ok(Self {
            process,
            messages,
            profile,
        })
    }

    pub fn send(&mut self, message: &Value) -> Result<()> {
        let pipe = self.process.0.stdin.as_mut().context("it has no pipe")?;
        let sent = pipe.write_all(format!("{message}\0").as_bytes());
        sent.map_err(|_| self.ended())
    }

    pub fn receive(&self) -> Result<Value> {
        match self.messages.recv_timeout(PATIENCE) {
            Ok(message) => Ok(message),
            Err(RecvTimeoutError::Disconnected) => Err(self.ended()),
            Err(RecvTimeoutError::Timeout) => bail!("Chromium has stopped answering"),
        }
    }

    fn ended(&self) -> anyhow::Error {
        let log = files::read(&self.profile.path().join(LOG)).unwrap_or_default();
        anyhow!("Chromium has ended:\n{log}")
    }
}

impl Drop for Chromium {
    /// If it were only killed, its other processes would go on writing to the profile.
    fn drop(&mut self) {
        let close = json!({"id": 0, "method": "Browser.close"});
        if self.send(&close).is_ok() {
            while self.receive().is_ok() {}
        }
    }
}
