//! Godot exits with 0 after a script error, a panic or a leak, so its log is the verdict.

use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::process;

/// How long Godot may print nothing before it counts as hung.
pub const PATIENCE: Duration = Duration::from_secs(15 * 60);

/// What a machine with no GPU says as a window opens.
const HARMLESS: [&str; 1] = ["Could not set V-Sync mode"];

/// Whether a line reports something that no test may expect.
pub fn is_fatal(line: &str) -> bool {
    const SIGNS: [&str; 7] = [
        "SCRIPT ERROR:",
        "[panic",
        "panicked at",
        "handle_crash:",
        "leaked at exit",
        "were leaked",
        "still in use at exit",
    ];
    SIGNS.iter().any(|sign| line.contains(sign))
}

/// Whether a line reports any error or warning.
pub fn is_fault(line: &str) -> bool {
    let is_report = ["ERROR:", "WARNING:", "SHADER ERROR:"]
        .iter()
        .any(|s| line.starts_with(s));
    is_fatal(line) || is_report && !HARMLESS.iter().any(|text| line.contains(text))
}

/// Runs Godot quietly and returns its log. Any fault, or a failing exit code, is an error.
pub fn run_clean(command: Command) -> Result<String> {
    let mut log = String::new();
    let status = process::stream(command, PATIENCE, |line| log.extend([line, "\n"]))?;
    ensure!(!log.lines().any(is_fault), "Godot logged a fault:\n{log}");
    ensure!(status.success(), "Godot failed ({status}):\n{log}");
    Ok(log)
}
