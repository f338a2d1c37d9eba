//! Runs the GDScript tests in Godot, and reads what `tests/run.gd` reports.

use std::num::NonZero;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::plan::{self, Batch, Setup};
use super::system::{self, System};
use super::{Options, Suite, Tally, tally};
use crate::godot::{display, log};
use crate::platform::Platform;
use crate::project::{Physics, Stage};
use crate::{files, process};

const TESTS: &str = "res://tests/";

pub fn run(suite: &Suite) -> Result<()> {
    let engines = Physics::chosen(suite.options.physics);
    let mut batches = plan::batches(
        &files::sample_project().join("tests"),
        suite.filter(),
        &engines,
    )?;
    for Batch { setup, tests, .. } in &mut batches {
        tests.retain(|test| {
            let name = format!("{test} [{}]", setup.label());
            !tally::skips(&name, unmet_need(suite.options, setup, test))
        });
    }
    batches.retain(|batch| !batch.tests.is_empty());
    if batches.is_empty() {
        return Ok(());
    }
    let system = suite.system()?;

    let next = AtomicUsize::new(0);
    // One more than there are cores, since the tests of the editor and of networks mostly wait.
    let workers = thread::available_parallelism().map_or(1, NonZero::get) + 1;
    thread::scope(|scope| {
        for _ in 0..workers {
            scope.spawn(|| {
                while let Some(batch) = batches.get(next.fetch_add(1, Ordering::Relaxed)) {
                    let mut reader = Reader::new(batch, &suite.tally);
                    let outcome = run_batch(system, suite.options, &mut reader);
                    reader.finish(outcome);
                }
            });
        }
    });
    Ok(())
}

fn unmet_need(options: &Options, setup: &Setup, test: &str) -> Option<&'static str> {
    if setup.rendered && (options.headless || options.other_platform().is_some()) {
        return Some("a renderer");
    }
    if setup.threaded && options.other_platform() == Some(Platform::Web) {
        return Some("threads");
    }
    system::unmet_need(options, test)
}

/// Has a command run these tests in a stage. Its further arguments go to the tests.
pub fn add_plan(command: &mut Command, stage: &Stage, tests: &[String]) -> Result<()> {
    let plan: String = tests.iter().flat_map(|test| [TESTS, test, "\n"]).collect();
    command.args(["--script", "res://tests/run.gd"]);
    command.args(["--", "--plan=res://plan.txt"]);
    files::write(&stage.project().join("plan.txt"), plan)
}

fn run_batch(system: System, options: &Options, reader: &mut Reader) -> Result<()> {
    let Batch { setup, tests, .. } = reader.batch;
    let threaded = setup.threaded.to_string();
    let stage = system.stage(&[
        setup.physics.setting(),
        ("physics/3d/run_on_separate_thread", &threaded),
    ])?;
    let mut command = system.on(&stage.project(), &stage.home())?;
    let _screen = if setup.rendered {
        Some(display::render_unattended(&mut command)?)
    } else {
        command.arg("--headless");
        None
    };
    command.args(["--fixed-fps", &setup.frame_rate.to_string()]);
    add_plan(&mut command, &stage, tests)?;
    command.arg(system.option("docs", &files::root().join("docs")));
    command.args(options.for_scripts());

    let patience = log::PATIENCE * if options.long { 10 } else { 1 };
    let status = process::stream(command, patience, |line| reader.take(line))?;
    ensure!(status.success(), "Godot failed ({status})");
    Ok(())
}

struct RunningTest {
    name: String,
    started: Instant,
    output: String,
}

/// Turns one process's log into results.
struct Reader<'a> {
    batch: &'a Batch,
    tally: &'a Tally,
    running: Option<RunningTest>,
    finished: usize,
    /// What was printed outside any test, where every error and warning is a failure.
    between_tests: String,
}

impl<'a> Reader<'a> {
    fn new(batch: &'a Batch, tally: &'a Tally) -> Self {
        Self {
            batch,
            tally,
            running: None,
            finished: 0,
            between_tests: String::new(),
        }
    }

    fn take(&mut self, line: &str) {
        if let Some(id) = line.strip_prefix("@test start ") {
            let name = format!(
                "{} [{}]",
                id.trim_start_matches(TESTS),
                self.batch.setup.label()
            );
            self.running = Some(RunningTest {
                name,
                started: Instant::now(),
                output: String::new(),
            });
        } else if let Some(need) = line.strip_prefix("@test skip ") {
            if let Some(test) = self.running.take() {
                self.finished += 1;
                tally::skips(&test.name, Some(need));
            }
        } else if let Some(verdict) = line.strip_prefix("@test ") {
            self.end_test(verdict == "pass");
        } else {
            let running = self.running.as_mut().map(|test| &mut test.output);
            running
                .unwrap_or(&mut self.between_tests)
                .extend([line, "\n"]);
        }
    }

    fn end_test(&mut self, passed: bool) {
        let Some(RunningTest {
            mut name,
            started,
            output,
        }) = self.running.take()
        else {
            return;
        };
        self.finished += 1;
        if let seconds @ 2.. = started.elapsed().as_secs() {
            name += &format!(" {seconds} s");
        }
        if passed && !output.lines().any(log::is_fatal) {
            self.tally.pass(&name, &output);
        } else {
            self.tally.fail(&name, &output);
        }
    }

    fn finish(mut self, outcome: Result<()>) {
        self.end_test(false);
        let Batch { setup, tests, .. } = self.batch;
        let mut report = self.between_tests;
        let not_run = tests.len().saturating_sub(self.finished);
        if outcome.is_ok() && not_run == 0 && !report.lines().any(log::is_fault) {
            return;
        }
        if let Err(error) = outcome {
            report += &format!("{error:#}\n");
        }
        if not_run > 0 {
            report += &format!("{not_run} tests did not run\n");
        }
        let name = format!(
            "the process that began with {} [{}]",
            tests[0],
            setup.label()
        );
        self.tally.fail(&name, &report);
    }
}
