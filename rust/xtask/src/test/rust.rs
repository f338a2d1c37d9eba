//! The unit and property tests of the Rust crates.

use anyhow::{Result, ensure};

use super::Suite;
use crate::godot::log::PATIENCE;
use crate::process;

const LONG_PROPERTY_CASES: &str = "10000";

pub fn run(suite: &Suite) {
    for package in ["lightfoot-core", "xtask"] {
        let mut output = String::new();
        if let Err(error) = run_package(suite, package, &mut output) {
            suite.tally.fail(
                &format!("cargo test --package {package}"),
                &format!("{output}{error:#}"),
            );
        }
    }
}

fn run_package(suite: &Suite, package: &str, output: &mut String) -> Result<()> {
    let mut command = process::cargo();
    command.args([
        "test",
        "--no-fail-fast",
        "--package",
        package,
        "--",
        "--color=never",
    ]);
    if !package.contains(suite.filter()) {
        command.arg(suite.filter());
    }
    command.args(suite.options.release.then_some("--include-ignored"));
    command.envs(
        suite
            .options
            .seed
            .map(|seed| ("PROPTEST_RNG_SEED", seed.to_string())),
    );
    command.envs(
        suite
            .options
            .long
            .then_some(("PROPTEST_CASES", LONG_PROPERTY_CASES)),
    );

    let mut failed = Vec::new();
    let status = process::stream(command, PATIENCE, |line| {
        match line
            .strip_prefix("test ")
            .and_then(|rest| rest.rsplit_once(" ... "))
        {
            Some((name, "ok")) => suite.tally.pass(&format!("{package}::{name}"), ""),
            Some((name, "FAILED")) => failed.push(name.to_owned()),
            _ => output.extend([line, "\n"]),
        }
    })?;
    for name in &failed {
        suite
            .tally
            .fail(&format!("{package}::{name}"), printed_by(name, output));
    }
    ensure!(
        status.success() || !failed.is_empty(),
        "cargo failed ({status})"
    );
    Ok(())
}

/// A failed test's section of the report.
fn printed_by<'a>(test: &str, output: &'a str) -> &'a str {
    let section = output
        .split_once(&format!("---- {test} stdout ----"))
        .map_or(output, |(_, rest)| rest);
    let end = ["\n---- ", "\nfailures:"]
        .iter()
        .filter_map(|mark| section.find(mark))
        .min();
    section[..end.unwrap_or(section.len())].trim()
}
