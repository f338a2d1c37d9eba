//! Godot exits with 0 after a script error, a panic or a leak, so its log is the verdict.

use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::process;

/// How long Godot may print nothing before it counts as hung.
pub const PATIENCE: Duration = Duration::from_secs(15 * 60);

/// What the engine says about the machine or itself.
fn is_engine_noise(line: &str) -> bool {
    const SIGNS: [&str; 3] = [
        // There is no GPU.
        "Could not set V-Sync mode",
        // The machine is so busy that Jolt has to wait.
        "Jolt Physics job system exceeded",
        // Built with no threads, `wait_for_group_task_completion` is empty, and frees no group.
        "at exit in PagedAllocator: N16WorkerThreadPool5GroupE",
    ];
    SIGNS.iter().any(|sign| line.contains(sign))
}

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
    is_fatal(line) || is_report && !is_engine_noise(line)
}

/// Runs Godot quietly and returns its log. Any fault, or a failing exit code, is an error.
pub fn run_clean(command: Command) -> Result<String> {
    let mut log = String::new();
    let status = process::stream(command, PATIENCE, |line| log.extend([line, "\n"]))?;
    ensure!(!log.lines().any(is_fault), "Godot logged a fault:\n{log}");
    ensure!(status.success(), "Godot failed ({status}):\n{log}");
    Ok(log)
}

/// Runs Godot with its log on this terminal. A line that `is_fault` picks is an error at the end.
pub fn run_aloud(command: Command, is_fault: fn(&str) -> bool) -> Result<()> {
    let mut faults = 0;
    let status = process::stream(command, PATIENCE, |line| {
        faults += usize::from(is_fault(line));
        println!("{line}");
    })?;
    ensure!(status.success(), "Godot failed ({status})");
    ensure!(
        faults == 0,
        "Godot logged {faults} errors or warnings, shown above"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn script_errors_panics_crashes_and_leaks_are_fatal() {
        for line in [
            "SCRIPT ERROR: Parse Error: Expected expression as the function argument.",
            "ERROR: [panic src/lib.rs:10]  index out of bounds",
            "[4711] handle_crash: Program crashed with signal 11",
            "WARNING: ObjectDB instances leaked at exit (run with --verbose for details).",
            "ERROR: 1 RID allocations of type 'P11GodotBody3D' were leaked at exit.",
            "ERROR: 2 resources still in use at exit (run with --verbose for details).",
        ] {
            assert!(is_fatal(line) && is_fault(line), "{line}");
        }
    }

    #[test]
    fn a_plain_error_is_a_fault_that_a_test_may_expect() {
        for line in [
            "ERROR: Guard: view_distance is -1",
            "WARNING: Guard: nobody is in the group",
        ] {
            assert!(is_fault(line) && !is_fatal(line), "{line}");
        }
        assert!(!is_fault(
            "The player reached the goal with no ERROR: none at all"
        ));
    }
}
