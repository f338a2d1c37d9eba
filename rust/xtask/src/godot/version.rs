//! What `godot --version` says.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::process;

/// `compatibility_minimum` in lightfoot.gdextension.
const MINIMUM: (u32, u32) = (4, 5);

/// Returns a program's version as Godot names its template folders, such as `4.6.3.stable`.
pub fn of_supported(program: &Path) -> Result<String> {
    let printed = process::output(Command::new(program).args(["--headless", "--version"]))?;
    supported(&printed).with_context(|| format!("cannot use {}", program.display()))
}

fn supported(printed: &str) -> Result<String> {
    let line = printed.lines().last().unwrap_or_default();
    let parts: Vec<&str> = line.split('.').collect();
    let numbers: Vec<u32> = parts.iter().map_while(|part| part.parse().ok()).collect();
    ensure!(
        numbers.len() >= 2 && parts.len() > numbers.len(),
        "it is not Godot: its `--version` says \"{line}\""
    );
    let version = parts[..=numbers.len()].join(".");
    let (major, minor) = MINIMUM;
    ensure!(
        (numbers[0], numbers[1]) >= MINIMUM,
        "it is Godot {version}, and Lightfoot needs {major}.{minor} or newer"
    );
    Ok(version)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files;

    #[test]
    fn versions_are_compared_as_numbers() {
        assert_eq!(
            supported("4.5.stable.official.876b29033").unwrap(),
            "4.5.stable"
        );
        assert_eq!(
            supported("a warning\n4.10.1.rc2.mono.x").unwrap(),
            "4.10.1.rc2"
        );
        assert_eq!(supported("5.0.dev.custom_build").unwrap(), "5.0.dev");
    }

    #[test]
    fn an_old_godot_is_refused_with_both_versions() {
        let error = supported("4.4.1.stable.official").unwrap_err().to_string();
        assert!(
            error.contains("4.4.1") && error.contains("4.5 or newer"),
            "{error}"
        );
        assert!(supported("3.6.stable").is_err());
    }

    #[test]
    fn another_program_is_refused() {
        for printed in ["", "GNU bash, version 5.2", "9.1"] {
            assert!(
                supported(printed)
                    .unwrap_err()
                    .to_string()
                    .contains("not Godot")
            );
        }
    }

    #[test]
    fn the_minimum_is_the_extensions() {
        let manifest = files::sample_project()
            .join(files::ADDON)
            .join(files::MANIFEST);
        let line = format!("compatibility_minimum = \"{}.{}\"", MINIMUM.0, MINIMUM.1);
        assert!(files::read(&manifest).unwrap().contains(&line));
    }
}
