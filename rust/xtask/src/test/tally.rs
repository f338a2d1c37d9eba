//! Counts results from every part of the suite, and prints them as they come.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Result, ensure};

/// Tests failed, and the tally has already said which.
#[derive(Debug)]
pub struct Failed;

impl fmt::Display for Failed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("tests failed")
    }
}

#[derive(Default)]
struct Counts {
    passed: usize,
    failed: Vec<String>,
}

pub struct Tally {
    counts: Mutex<Counts>,
    /// Whether to show what passing tests print.
    verbose: bool,
}

impl Tally {
    pub fn new(verbose: bool) -> Self {
        Self {
            counts: Mutex::default(),
            verbose,
        }
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn pass(&self, name: &str, output: &str) {
        self.pass_aloud(name, if self.verbose { output } else { "" });
    }

    pub fn pass_aloud(&self, name: &str, output: &str) {
        self.counts().passed += 1;
        print!("ok    {name}\n{}", indent(output));
    }

    pub fn fail(&self, name: &str, output: &str) {
        self.counts().failed.push(name.to_owned());
        print!("FAIL  {name}\n{}", indent(output));
    }

    pub fn conclude(&self) -> Result<()> {
        let Counts { passed, failed } = &*self.counts();
        ensure!(
            *passed + failed.len() > 0,
            "no test's name contains that filter"
        );
        println!();
        for name in failed {
            println!("failed: {name}");
        }
        println!("{passed} passed, {} failed", failed.len());
        ensure!(failed.is_empty(), Failed);
        Ok(())
    }
}

/// Whether a test is left out for an unmet need. It says so, and counts nothing.
pub fn skips(name: &str, unmet_need: Option<&str>) -> bool {
    if let Some(need) = unmet_need {
        println!("skip  {name}: it needs {need}");
    }
    unmet_need.is_some()
}

fn indent(text: &str) -> String {
    text.lines()
        .flat_map(|line| ["      ", line, "\n"])
        .collect()
}
