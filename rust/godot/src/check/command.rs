//! The level check as a command: it loads a level and a replay, and quits with the verdict.

use godot::classes::Engine;
use godot::prelude::*;
use lightfoot_core::replay::Replay;
use lightfoot_core::route::Problem;

use super::class::{Entry, LightfootLevelCheck};
use super::report::LightfootCheckReport;
use super::start;
use crate::judge::{self, Command, Options, Tool, Verdict};
use crate::replay::{LightfootReplay, tick_rate};
use crate::support::is_in_tree;

/// The longest wait for a route's start, and the highest tick rate. Past these a check never ends.
const LATEST_START: u64 = 2_500_000;
const FASTEST_RATE: u32 = 10_000;

#[godot_api(secondary)]
impl LightfootLevelCheck {
    /// What `level_check/run.gd` calls: it reads the command line, checks the level, and quits
    /// with the verdict. `has_script_failed` tells whether any script has had an error.
    #[func]
    fn run_command(has_script_failed: Callable) {
        let Some(command) = Command::read(Tool::Check, has_script_failed) else {
            return;
        };
        command.when_ready(|command| {
            if let Err(problem) = begin(command) {
                command.end(&[Verdict::not_checked(&problem)], Verdict::NotChecked);
            }
        });
    }
}

fn begin(command: &Command) -> Result<(), Problem> {
    let [scene, replay] = command.files("a scene and a replay")?;
    check_options(&command.options)?;
    let scene = Command::load::<PackedScene>(&scene, "a scene")?;
    let replay = load_replay(&replay)?;
    adopt_timing(&replay)?;
    let level = judge::instantiate(&scene)?;

    let mut check = LightfootLevelCheck::new_alloc();
    let (start_tick, during) = (replay.start_tick, command.clone());
    check.bind_mut().options = command.options.clone();
    (check.bind_mut()).start_after(start_tick, Box::new(move || find_entry(&during, replay)));
    let after = command.clone();
    let end = move |report: Gd<LightfootCheckReport>| conclude(&after, &report.bind());
    check.signals().finished().connect(end);
    command.add(check.upcast(), "LevelCheck");

    let mut tree = command.tree.clone();
    if let Some(mut root) = tree.get_root() {
        root.add_child(&level);
    }
    if is_in_tree(&level) {
        tree.set_current_scene(&level);
    }
    Ok(())
}

fn check_options(options: &Options) -> Result<(), Problem> {
    if options.goals.len() > 1 {
        Err("a route has one goal. Give --goal once".into())
    } else if options.unseen && options.allow_spotted {
        Err("--unseen rules out what --allow-spotted allows. Give one of them".into())
    } else {
        Ok(())
    }
}

fn load_replay(path: &str) -> Result<Replay, Problem> {
    let content = (Command::load::<LightfootReplay>(path, "a LightfootReplay")?.bind()).content();
    let replay = content.filter(|it| it.track.ticks() > 0);
    let replay = replay.ok_or_else(|| format!("{path} is empty or damaged. Record it again"))?;
    Ok(Replay::clone(&replay))
}

fn adopt_timing(replay: &Replay) -> Result<(), Problem> {
    let (rate, start) = (replay.tick_rate, replay.start_tick);
    if start > LATEST_START {
        return Err(format!(
            "the route starts at tick {start}, past the limit of {LATEST_START}. Record it from the start"
        ));
    } else if rate > FASTEST_RATE {
        return Err(format!(
            "the route has {rate} ticks a second, over the limit of {FASTEST_RATE}. Record it again"
        ));
    }
    if rate != tick_rate() {
        let own = tick_rate();
        godot_print!("Playing at the replay's {rate} ticks a second, not the project's {own}.");
        Engine::singleton().set_physics_ticks_per_second(rate as i32);
    }
    if start > 0 {
        let seconds = start as f64 / f64::from(rate);
        godot_print!(
            "Running the level for the {start} ticks ({seconds:.1} s) before the route starts."
        );
    }
    Ok(())
}

fn find_entry(command: &Command, replay: Replay) -> Result<Entry, Problem> {
    let root = (command.tree.get_current_scene())
        .ok_or("the game left the level before the route began")?;
    let (options, class) = (&command.options, replay.mover_class().ok());
    let class = class.map(|kind| format!("{kind:?}"));
    let mut mover = judge::find_mover(&root, &options.mover.to_string(), class.as_deref())?;
    judge::apply_options(&root, &mut mover, options)?;
    let goal = options.goals.get(0);
    let goal = (goal.map(|path| judge::node_at(&root, &path.to_string()))).transpose()?;
    start::check_spawn(&replay, &mover, options.tolerance)?;
    Ok(Entry {
        mover,
        replay,
        goal,
    })
}

fn conclude(command: &Command, report: &LightfootCheckReport) {
    let (mut lines, mut verdict) = (report.text(), report.verdict());
    if let Err(problem) = command.check_scripts()
        && verdict != Verdict::NotChecked
    {
        lines.pop();
        lines.push(Verdict::not_checked(&problem));
        verdict = Verdict::NotChecked;
    }
    command.end(&lines, verdict);
}
