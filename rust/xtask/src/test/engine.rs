//! Runs the GDScript tests in Godot, and reads what `tests/run.gd` reports.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::plan::{self, Batch};
use super::{Options, Tally};
use crate::godot::{Godot, display, log};
use crate::library::{self, Profile};
use crate::project::{self, Physics, Stage};
use crate::{files, process};

const TESTS: &str = "res://tests/";

pub fn run(options: &Options, tally: &Tally) -> Result<()> {
    let sample = files::sample_project();
    let filter = options.filter.as_deref().unwrap_or_default();
    let batches = plan::batches(
        &sample.join("tests"),
        filter,
        &Physics::chosen(options.physics),
    )?;
    if batches.is_empty() {
        return Ok(());
    }
    let godot = Godot::find()?;
    library::build_into(&sample, Profile::Debug)?;
    if let Err(error) = project::import(&godot, &sample) {
        tally.fail("import", &format!("{error:#}"));
    }

    let next = AtomicUsize::new(0);
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get) {
            scope.spawn(|| {
                while let Some(batch) = batches.get(next.fetch_add(1, Ordering::Relaxed)) {
                    let mut reader = Reader::new(batch, options.verbose, tally);
                    let outcome = run_batch(&godot, options, &mut reader);
                    reader.finish(outcome);
                }
            });
        }
    });
    Ok(())
}

fn run_batch(godot: &Godot, options: &Options, reader: &mut Reader) -> Result<()> {
    let Batch { setup, tests, .. } = reader.batch;
    let stage = Stage::new(&format!(
        "{}physics/3d/run_on_separate_thread={}\n",
        setup.physics.setting(),
        setup.threaded
    ))?;
    let plan: String = tests.iter().flat_map(|test| [TESTS, test, "\n"]).collect();
    files::write(&stage.project().join("plan.txt"), plan)?;

    let mut command = stage.command(godot);
    let _screen = if setup.rendered {
        Some(display::render_unattended(&mut command)?)
    } else {
        command.arg("--headless");
        None
    };
    command.args(["--fixed-fps", &setup.frame_rate.to_string()]);
    command.args([
        "--script",
        "res://tests/run.gd",
        "--",
        "--plan=res://plan.txt",
    ]);
    command.args(options.long.then_some("--long"));
    command.args(options.seed.map(|seed| format!("--seed={seed}")));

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
    verbose: bool,
    tally: &'a Tally,
    running: Option<RunningTest>,
    finished: usize,
    /// What was printed outside any test, where every error and warning is a failure.
    between_tests: String,
}

impl<'a> Reader<'a> {
    fn new(batch: &'a Batch, verbose: bool, tally: &'a Tally) -> Self {
        Self {
            batch,
            verbose,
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
            self.tally
                .pass(&name, if self.verbose { &output } else { "" });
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
