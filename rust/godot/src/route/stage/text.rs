//! What a script's text gives away. Each test leans towards yes, since that ends only in a doubt or
//! in a longer try.

use godot::classes::Script;
use godot::prelude::*;

/// The finder knows what the kit's scripts do.
pub(super) const ADDON_FOLDER: &str = "res://addons/lightfoot/";
/// A line with any of these reads a button.
const BUTTON_READS: [&str; 6] = [
    "is_action",
    "IsAction",
    "key_pressed",
    "KeyPressed",
    "button_pressed(",
    "keycode",
];
/// Unless it hands that to the mover, or works a menu.
const HARMLESS_READS: [&str; 9] = [
    "_input =",
    "pressed =",
    "ui_cancel",
    "pause",
    "menu",
    "quit",
    "restart",
    "screen",
    "mouse_mode",
];
const ALARMS: [&str; 3] = ["alarm_raised", "player_spotted", "alert_changed"];
const MOVES: [&str; 3] = ["velocity", "up_direction", "Velocity"];
/// What a script may ask of a mover that is not its own node.
const GAITS: [&str; 9] = [
    ".velocity",
    ".Velocity",
    ".get_real_velocity(",
    ".is_crouching(",
    ".is_grounded(",
    ".is_on_",
    ".IsOn",
    ".move_input",
    ".sprint_input",
];
/// A script with any of these may wait without a variable that shows it.
const WAITS: [&str; 6] = [
    "create_timer",
    "CreateTimer",
    "tween_interval",
    "set_delay",
    "get_ticks_",
    "_frames(",
];

/// Those of them that take seconds.
const TIMED_WAITS: [&str; 4] = ["create_timer(", "tween_interval(", "set_delay(", ".start("];
/// After a list's name, each of these shows that the order of its items matters.
const ORDERED_USES: [&str; 9] = [
    "[", " ==", " !=", ".back", ".front", ".slice", ".pop_", ".find", ".hash",
];

/// The code of the scripts that the designer has not vouched for, without its comments.
pub(super) struct Text(Option<String>);

impl Text {
    pub fn of(object: &Gd<Object>, is_vouched: impl Fn(&Gd<Script>) -> bool) -> Self {
        let scripts = std::iter::successors(object.get_script(), |it| it.get_base_script());
        let sources = scripts.filter(|it| !is_vouched(it));
        let sources = sources.map(|it| {
            it.has_source_code()
                .then(|| it.get_source_code().to_string())
        });
        let code = |source: String| {
            let lines = source.lines().map(|it| it.split('#').next().unwrap_or(it));
            lines.map(|it| format!("{it}\n")).collect::<String>()
        };
        Self(sources.map(|it| it.map(code)).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.as_ref().is_some_and(String::is_empty)
    }

    pub fn is_unreadable(&self) -> bool {
        self.0.is_none()
    }

    pub fn may_wait(&self) -> bool {
        (self.0.as_ref()).is_none_or(|code| WAITS.iter().any(|it| code.contains(it)))
    }

    /// The numbers and names in the arguments of its waits, and in the lines that compare a clock.
    pub fn words_of_waits(&self) -> impl Iterator<Item = &str> {
        let arguments = self.lines().flat_map(|line| {
            TIMED_WAITS
                .iter()
                .filter_map(|it| Some(line.split_once(it)?.1))
        });
        let clocks = Vec::from_iter(self.lines().filter_map(clock_of));
        let comparisons = self.lines().filter(move |line| {
            line.contains(['<', '>']) && words_of(line).any(|it| clocks.contains(&it))
        });
        let words = arguments
            .chain(comparisons)
            .flat_map(|it| it.split(|it| !is_in_a_name(it) && it != '.'));
        words.filter(|it| !it.is_empty())
    }

    pub fn minds_order_of(&self, list: &str) -> bool {
        self.any_line(|line| {
            line.match_indices(list).any(|(start, _)| {
                let (before, after) = (&line[..start], &line[start + list.len()..]);
                ORDERED_USES.iter().any(|it| after.starts_with(it))
                    || ["== ", "!= ", "join("]
                        .iter()
                        .any(|it| before.ends_with(it))
            })
        })
    }

    fn lines(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|it| it.lines())
    }

    fn any_line(&self, test: impl Fn(&str) -> bool) -> bool {
        self.lines().any(test)
    }

    pub fn reads_buttons(&self) -> bool {
        let has = |line: &str, words: &[&str]| words.iter().any(|it| line.contains(it));
        self.any_line(|it| has(it, &BUTTON_READS) && !has(it, &HARMLESS_READS))
    }

    pub fn moves_a_mover(&self) -> bool {
        self.any_line(moves_a_mover)
    }

    /// Whether it goes by a mover's speed or stance, or by whether one of its `abilities` is active.
    pub fn asks_how_it_moves(&self, abilities: &[String]) -> bool {
        let names_an_ability = self.any_line(|line| {
            let is_named = |word: &str| abilities.iter().any(|it| it == word);
            words_of(line)
                .any(|it| is_named(it) || it.strip_prefix("Lightfoot").is_some_and(is_named))
        });
        self.any_line(|line| {
            // A jump pad may work out the new velocity from the old one.
            let (condition, deed) = line.rsplit_once(": ").unwrap_or(("", line));
            let is_a_push = moves_a_mover(deed)
                || deed.contains("_input = ")
                || deed.ends_with("velocity = Vector3.ZERO");
            let asked = if is_a_push { condition } else { line };
            GAITS.iter().any(|it| asked.contains(it))
                || names_an_ability && line.contains(".active")
        })
    }

    pub fn hears_guards(&self) -> bool {
        self.any_line(|line| ALARMS.iter().any(|it| line.contains(it)))
    }

    pub fn watches_the_camera(&self) -> bool {
        self.any_line(|line| line.contains("get_camera_3d"))
    }

    pub fn aims(&self) -> bool {
        self.any_line(|line| words_of(line).any(|it| it == "aim"))
    }
}

/// Whether it is a part of one of the addon's scenes.
pub(super) fn is_of_the_addon(node: &Gd<Node>) -> bool {
    let mut scenes = [Some(node.clone()), node.get_owner()].into_iter().flatten();
    scenes.any(|it| it.get_scene_file_path().begins_with(ADDON_FOLDER))
}

fn moves_a_mover(line: &str) -> bool {
    let (target, value) = line.split_once("= ").unwrap_or_default();
    let is_assigned = !target.ends_with(['=', '!', '<', '>']) && !target.contains("var ");
    let name = target.trim_end_matches([' ', '+', '-', '*', '/']);
    let is_motion = name.split(['.', ' ', '\t']).any(|it| MOVES.contains(&it));
    line.contains("launch(") || is_assigned && is_motion && !value.contains("ZERO")
}

/// The variable that a line such as `time += delta` counts seconds in.
fn clock_of(line: &str) -> Option<&str> {
    let mut statements = line.split(';').map(str::trim_end);
    statements.find_map(|it| {
        let name = it.strip_suffix("= delta")?.strip_suffix(['+', '-'])?;
        words_of(name).last()
    })
}

fn words_of(line: &str) -> impl Iterator<Item = &str> {
    line.split(|it| !is_in_a_name(it))
        .filter(|it| !it.is_empty())
}

fn is_in_a_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}
