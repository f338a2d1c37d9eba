//! Running other programs.

use std::env;
use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::files;

pub fn cargo() -> Command {
    in_checkout(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// Cargo or a wrapper of it, in the checkout.
pub fn in_checkout(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(files::root());
    // `cargo run` describes xtask in these, and build scripts that watch them would run again.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command
}

/// An option that ends in a path, which need not be Unicode.
pub fn with_path(option: &str, path: &Path) -> OsString {
    OsString::from_iter([option.as_ref(), path.as_os_str()])
}

fn name(command: &Command) -> String {
    command.get_program().to_string_lossy().into_owned()
}

/// A process that is killed when dropped.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Result<Self> {
        let child = command
            .spawn()
            .with_context(|| format!("cannot start {}", name(command)))?;
        Ok(Self(child))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Both fail only if it has already ended.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Runs a command on this terminal.
pub fn run(command: &mut Command) -> Result<()> {
    let status = Running::start(command)?.0.wait()?;
    ensure!(status.success(), "{} failed ({status})", name(command));
    Ok(())
}

/// Runs a command quietly and returns its standard output. A failure carries both streams.
pub fn output(command: &mut Command) -> Result<String> {
    let ended = command
        .output()
        .with_context(|| format!("cannot start {}", name(command)))?;
    let (stdout, stderr) = (
        String::from_utf8_lossy(&ended.stdout),
        String::from_utf8_lossy(&ended.stderr),
    );
    ensure!(
        ended.status.success(),
        "{} failed ({}):\n{stdout}{stderr}",
        name(command),
        ended.status
    );
    Ok(stdout.trim().to_owned())
}

/// Hands over each line of both streams, in order. A process silent for `patience` is killed.
pub fn stream(
    mut command: Command,
    patience: Duration,
    mut on_line: impl FnMut(&str),
) -> Result<ExitStatus> {
    let (reader, writer) = io::pipe()?;
    command
        .stdin(Stdio::null())
        .stdout(writer.try_clone()?)
        .stderr(writer);
    let mut running = Running::start(&mut command)?;
    let program = name(&command);
    // The command holds the pipe's writing end, which would keep it from ever closing.
    drop(command);

    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        let mut lines = BufReader::new(reader).split(b'\n').map_while(Result::ok);
        lines.try_for_each(|line| sender.send(line))
    });
    loop {
        match lines.recv_timeout(patience) {
            Ok(line) => on_line(String::from_utf8_lossy(&line).trim_end()),
            Err(RecvTimeoutError::Disconnected) => return Ok(running.0.wait()?),
            Err(RecvTimeoutError::Timeout) => {
                bail!(
                    "{program} was stopped after {} s of silence",
                    patience.as_secs()
                )
            }
        }
    }
}
