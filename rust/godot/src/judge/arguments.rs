//! The one table of the two commands' options: their names, their help, and reading and writing them.

use godot::prelude::*;
use lightfoot_core::bounded::{Metres, Seconds};
use lightfoot_core::route::Problem;

use super::options::{Milliseconds, Options, StepLimit, Threads};
use crate::support::Field;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tool {
    Finder,
    Check,
}

struct Row {
    /// As the usage shows it, with any value after `=`.
    form: &'static str,
    tools: &'static [Tool],
    field: fn(&mut Options) -> &mut dyn Value,
    help: &'static str,
}

const FINDER: &[Tool] = &[Tool::Finder];
const CHECK: &[Tool] = &[Tool::Check];
const BOTH: &[Tool] = &[Tool::Finder, Tool::Check];

macro_rules! rows {
    ($($form:literal, $tools:ident, $field:ident, $help:literal;)*) => {
        &[$(Row { form: $form, tools: $tools, field: |it| &mut it.$field, help: $help }),*]
    };
}

const ROWS: &[Row] = rows! {
    "--goal=PATH", BOTH, goals, "a node to reach, by its path from the scene's root";
    "--goal-group=NAME", FINDER, goal_group, "each node in this group is a goal";
    "--radius=METRES", BOTH, radius, "how near the feet must come to a goal that is no Area3D";
    "--via=PATH[:ABILITY]", FINDER, via, "go here first, and press that ability; can be repeated";
    "--unseen", BOTH, unseen, "no guard may leave ALERT_CALM";
    "--unspotted", FINDER, unspotted, "guards may be lured and grow suspicious, but none may spot the player";
    "--allow-spotted", CHECK, allow_spotted, "list spottings, but do not fail for them";
    "--require-guards", CHECK, require_guards, "fail if no guard is looking for the player";
    "--without=NAME", BOTH, without, "an ability, or air_jump, jump, crouch, sprint or takedown; can be repeated";
    "--with=NAME", FINDER, with, "crouch or sprint, if a script works that button; can be repeated";
    "--min-slack=MS", FINDER, min_slack, "each timed press must have a window this wide";
    "--avoid-group=NAME", BOTH, avoid_groups, "the Area3Ds in this group kill; can be repeated";
    "--ignore=PATH", FINDER, ignore, "this node or script does not change where the player can go; can be repeated";
    "--traps", FINDER, traps, "also list the places that lead to no goal, and fail if there are any";
    "--expect-unreachable", FINDER, expect_unreachable, "fail if a goal is reached";
    "--tolerance=METRES", CHECK, tolerance, "how far the mover may be from the recorded path";
    "--turn-camera", CHECK, turn_camera, "turn the player's camera the way that the route goes";
    "--save=FOLDER", FINDER, save_folder, "write each route as GOAL.tres";
    "--json=FILE", FINDER, json_file, "write the report as JSON";
    "--floor", FINDER, json_has_floor, "add to the JSON a point for each piece of floor that was reached";
    "--mover=PATH", BOTH, mover, "the player's mover, if the scene has several";
    "--time-limit=SECONDS", FINDER, time_limit, "of game time in one load of the level";
    "--step-limit=N", FINDER, step_limit, "steps of the mover in all";
    "--patience=SECONDS", FINDER, patience, "of game time with no new place, after which there is no route";
    "--threads=N", FINDER, threads, "how many to search on, or 0 for one on each core";
};

impl Tool {
    /// Its launcher, in the addon's `level_check` folder.
    pub fn script(self) -> &'static str {
        match self {
            Self::Finder => "find.gd",
            Self::Check => "run.gd",
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Finder => "the route finder",
            Self::Check => "the level check",
        }
    }

    fn rows(self) -> impl Iterator<Item = &'static Row> {
        ROWS.iter().filter(move |row| row.tools.contains(&self))
    }

    pub(super) fn usage(self, script: &str) -> String {
        let needed = match self {
            Self::Finder => "SCENE --goal=PATH",
            Self::Check => "SCENE REPLAY",
        };
        let line = |row: &Row| {
            let default = (row.field)(&mut Options::default()).texts().concat();
            let default = (!default.is_empty()).then(|| format!(" ({default})"));
            format!(
                "\n  {:22}{}{}",
                row.form,
                row.help,
                default.unwrap_or_default()
            )
        };
        let rows: String = self.rows().map(line).collect();
        format!(
            "Usage: godot --headless --fixed-fps 60 --script {script} -- {needed} [OPTIONS]{rows}"
        )
    }
}

impl Row {
    fn name(&self) -> &'static str {
        self.form.split_once('=').map_or(self.form, |it| it.0)
    }

    fn takes_a_value(&self) -> bool {
        self.form.contains('=')
    }
}

impl Options {
    /// Takes one argument that starts with `--`.
    pub(super) fn read(&mut self, argument: &str, tool: Tool) -> Result<(), Problem> {
        let (name, text) = argument.split_once('=').unwrap_or((argument, ""));
        let row = tool.rows().find(|row| row.name() == name);
        let row = row.ok_or_else(|| format!("{name} is not an option of {}", tool.name()))?;
        if row.takes_a_value() && text.is_empty() {
            return Err(format!("{name} needs a value. Write {}", row.form));
        } else if !row.takes_a_value() && name != argument {
            return Err(format!("{name} takes no value"));
        }
        ((row.field)(self).take(text)).map_err(|why| format!("{name} is {text}, {why}"))
    }

    /// The arguments that give `tool` these options.
    pub fn arguments(&self, tool: Tool) -> Vec<String> {
        let mut options = self.clone();
        let mut of_row = |row: &'static Row| {
            let texts = (row.field)(&mut options).texts().into_iter();
            texts.map(move |text| match row.takes_a_value() {
                true => format!("{}={text}", row.name()),
                false => row.name().to_owned(),
            })
        };
        tool.rows().flat_map(&mut of_row).collect()
    }
}

/// An option's value, as text.
trait Value {
    /// The error follows the refused text in a sentence.
    fn take(&mut self, text: &str) -> Result<(), String>;

    /// One for each time that the option has to be given.
    fn texts(&self) -> Vec<String>;
}

impl Value for bool {
    fn take(&mut self, _text: &str) -> Result<(), String> {
        *self = true;
        Ok(())
    }

    fn texts(&self) -> Vec<String> {
        self.then(String::new).into_iter().collect()
    }
}

impl Value for PackedStringArray {
    fn take(&mut self, text: &str) -> Result<(), String> {
        self.push(text);
        Ok(())
    }

    fn texts(&self) -> Vec<String> {
        self.as_slice().iter().map(GString::to_string).collect()
    }
}

macro_rules! text_values {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn take(&mut self, text: &str) -> Result<(), String> {
                *self = text.into();
                Ok(())
            }

            fn texts(&self) -> Vec<String> {
                (!self.is_empty()).then(|| self.to_string()).into_iter().collect()
            }
        }
    )*};
}
text_values!(GString, StringName);

macro_rules! number_values {
    ($($type:ty: $number:ty, $what:literal;)*) => {$(
        impl Value for $type {
            fn take(&mut self, text: &str) -> Result<(), String> {
                let number: $number = text.parse().map_err(|_| concat!("and has to be ", $what))?;
                self.write(number).map_err(|why| format!("but {why}"))
            }

            fn texts(&self) -> Vec<String> {
                vec![Field::<$number>::read(self).to_string()]
            }
        }
    )*};
}
number_values! {
    Metres: f64, "a number of metres, such as 0.5";
    Seconds: f64, "a number of seconds, such as 30";
    Milliseconds: f64, "a number of milliseconds, such as 100";
    StepLimit: i64, "a whole number, such as 5000000";
    Threads: i64, "a whole number, such as 4";
}
