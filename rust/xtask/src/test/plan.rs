//! Finds the engine tests and groups them into Godot processes.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::files;
use crate::project::Physics;

const DEFAULT_FRAME_RATE: u32 = 60;

/// How one process is started.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup {
    pub physics: Physics,
    pub threaded: bool,
    pub rendered: bool,
    pub frame_rate: u32,
}

impl Setup {
    pub fn label(&self) -> String {
        let mut label = self.physics.name().to_owned();
        if self.threaded {
            label += ", threaded";
        }
        if self.frame_rate != DEFAULT_FRAME_RATE {
            label += &format!(", {} fps", self.frame_rate);
        }
        label
    }
}

/// The tests of one process, each as `area/test_file.gd::test_name`.
#[derive(Debug)]
pub struct Batch {
    pub setup: Setup,
    pub tests: Vec<String>,
    /// The folder whose files share this process, unless a file asked for its own.
    shared_by: Option<String>,
}

/// Plans the tests under `folder` whose name contains `filter`.
pub fn batches(folder: &Path, filter: &str, engines: &[Physics]) -> Result<Vec<Batch>> {
    let mut batches = Vec::new();
    for path in files::list(folder)? {
        let name = path.rsplit('/').next().unwrap_or(&path);
        if name.starts_with("test_") && name.ends_with(".gd") {
            let source = files::read(&folder.join(&path))?;
            add_file(&mut batches, &path, &source, filter, engines).context(path)?;
        }
    }
    Ok(batches)
}

fn add_file(
    batches: &mut Vec<Batch>,
    path: &str,
    source: &str,
    filter: &str,
    engines: &[Physics],
) -> Result<()> {
    let mut tests: Vec<String> = source
        .lines()
        .filter_map(|line| line.strip_prefix("func test_")?.split('(').next())
        .map(|name| format!("{path}::test_{name}"))
        .collect();
    ensure!(
        !tests.is_empty(),
        "it is named as a test file but has no `func test_…`"
    );
    tests.retain(|test| test.contains(filter));
    if tests.is_empty() {
        return Ok(());
    }

    let is_on = |name| constant(source, name) == Some("true");
    let (threaded, rendered) = (is_on("THREADED_PHYSICS"), is_on("RENDERED"));
    let once = is_on("ONE_PHYSICS_ENGINE");
    let frame_rates = frame_rates(source)?;
    let is_plain = !threaded && !rendered && !once && frame_rates == [DEFAULT_FRAME_RATE];
    let shared_by = is_plain.then(|| path.rsplit_once('/').unwrap_or_default().0.to_owned());

    for &physics in engines.iter().take(if once { 1 } else { engines.len() }) {
        for &frame_rate in &frame_rates {
            let setup = Setup {
                physics,
                threaded,
                rendered,
                frame_rate,
            };
            let fits = |batch: &&mut Batch| batch.setup == setup && batch.shared_by == shared_by;
            match batches.iter_mut().find(fits).filter(|_| is_plain) {
                Some(batch) => batch.tests.extend_from_slice(&tests),
                None => batches.push(Batch {
                    setup,
                    tests: tests.clone(),
                    shared_by: shared_by.clone(),
                }),
            }
        }
    }
    Ok(())
}

/// The text of a one-line constant's value.
fn constant<'a>(source: &'a str, name: &str) -> Option<&'a str> {
    source.lines().find_map(|line| {
        let (declared, value) = line.strip_prefix("const ")?.split_once('=')?;
        (declared.split(':').next()?.trim() == name)
            .then(|| value.split('#').next())?
            .map(str::trim)
    })
}

fn frame_rates(source: &str) -> Result<Vec<u32>> {
    let Some(list) = constant(source, "FRAME_RATES") else {
        return Ok(vec![DEFAULT_FRAME_RATE]);
    };
    let rates = list
        .trim_matches(['[', ']'])
        .split(',')
        .map(|rate| rate.trim().parse());
    rates
        .collect::<Result<_, _>>()
        .context("FRAME_RATES must be one line, such as `[20, 144]`")
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: &str = "func test_jump():\n\tfunc test_nested():\nfunc test_fall() -> void:\n";

    fn plan(sources: &[(&str, &str)], filter: &str) -> Result<Vec<(String, usize)>> {
        let mut batches = Vec::new();
        for (path, source) in sources {
            add_file(&mut batches, path, source, filter, &Physics::chosen(None))?;
        }
        Ok(batches
            .iter()
            .map(|batch| (batch.setup.label(), batch.tests.len()))
            .collect())
    }

    #[test]
    fn a_folder_shares_a_process_on_each_engine() {
        let planned = plan(&[("a/test_1.gd", PLAIN), ("a/test_2.gd", PLAIN)], "").unwrap();
        assert_eq!(planned, [("godot".into(), 4), ("jolt".into(), 4)]);
    }

    #[test]
    fn constants_give_a_file_its_own_processes() {
        let source = format!(
            "const FRAME_RATES: Array[int] = [20, 144]  # why\nconst THREADED_PHYSICS := true\n\
             const ONE_PHYSICS_ENGINE := true\n{PLAIN}"
        );
        let planned = plan(&[("a/test_1.gd", &source)], "fall").unwrap();
        let labels = ["godot, threaded, 20 fps", "godot, threaded, 144 fps"];
        assert_eq!(planned, labels.map(|label| (label.into(), 1)));
    }

    #[test]
    fn a_file_with_no_test_is_an_error() {
        assert!(plan(&[("a/test_1.gd", "func tset_jump():")], "").is_err());
    }
}
