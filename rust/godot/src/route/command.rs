//! The route finder as a command: it searches a scene, writes its files, and quits with the verdict.

use std::collections::HashSet;

use godot::classes::Engine;
use godot::prelude::*;
use lightfoot_core::route::Problem;

use super::class::LightfootRouteFinder;
use super::process::{PROGRESS, TICK_RATE};
use super::report::Report;
use crate::judge::{Command, Options, Tool};
use crate::replay;
use crate::support::{Connection, files};

#[godot_api(secondary)]
impl LightfootRouteFinder {
    /// What `level_check/find.gd` calls: it reads the command line, searches, and quits with
    /// the verdict. `has_script_failed` tells whether any script has had an error.
    #[func]
    fn run_command(has_script_failed: Callable) {
        let Some(command) = Command::read(Tool::Finder, has_script_failed) else {
            return;
        };
        command.when_ready(|command| match prepare(command) {
            Ok(scene) => search(command, scene),
            Err(problem) => conclude(command, Report::of_problem(&problem)),
        });
    }
}

fn prepare(command: &Command) -> Result<Gd<PackedScene>, Problem> {
    let options = &command.options;
    // Now, and not after a long search.
    let route = (!options.save_folder.is_empty()).then(|| options.save_folder.path_join("route"));
    for file in route.iter().chain([&options.json_file]) {
        let folder = files::on_disk(file).map(|it| it.get_base_dir().to_string());
        if folder.is_ok_and(|it| std::fs::create_dir_all(it).is_err()) {
            let folder = file.get_base_dir();
            return Err(format!("the folder {folder} cannot be made. Give another"));
        }
    }
    let [scene] = command.files("one scene")?;
    let scene = Command::load::<PackedScene>(&scene, "a scene")?;
    if let Some(rate) = scene
        .has_meta(TICK_RATE)
        .then(|| scene.get_meta(TICK_RATE).try_to().ok())
        .flatten()
    {
        Engine::singleton().set_physics_ticks_per_second(rate);
    }
    Ok(scene)
}

fn search(command: &Command, scene: Gd<PackedScene>) {
    let finder = LightfootRouteFinder::new_alloc();
    command.add(finder.clone().upcast(), "RouteFinder");
    (finder.signals().progressed()).connect(|text| godot_print!("{PROGRESS}{text}"));
    let (during, searching) = (command.clone(), finder.clone());
    let watch = Connection::on_each_tick(finder.upcast_ref(), move || {
        if let Err(problem) = during.check_scripts() {
            LightfootRouteFinder::stop(searching.clone(), &problem);
        }
    });
    let after = command.clone();
    let conclude = move |report| {
        drop(watch);
        let failure = after.check_scripts().err();
        conclude(&after, failure.map_or(report, |it| Report::of_problem(&it)));
    };
    LightfootRouteFinder::begin(finder, scene, command.options.clone(), Box::new(conclude));
}

fn conclude(command: &Command, mut report: Report) {
    for save in [save_routes, save_json] {
        if let Err(problem) = save(&mut report, &command.options) {
            report.withdraw(&problem);
        }
    }
    command.end(&report.lines, report.verdict);
}

/// Notes each route's file in the report.
fn save_routes(report: &mut Report, options: &Options) -> Result<(), Problem> {
    if options.save_folder.is_empty() {
        return Ok(());
    }
    let names: Vec<_> = report.goals.iter().map(|it| it.name.as_str()).collect();
    let files = route_files(&names, options);
    let mut failure = None;
    for (goal, file) in report.goals.iter_mut().zip(files) {
        let Some(replay) = &goal.replay else {
            continue;
        };
        match replay::save(replay, &file) {
            Ok(()) => goal.file = Some(file.to_string()),
            Err(why) => drop(failure.get_or_insert(why.to_string())),
        }
        if goal.file.is_some() && file.get_file().get_basename() != goal.name.as_str() {
            godot_print!("The route to {} is saved as {file}.", goal.name);
        }
    }
    failure.map_or(Ok(()), Err)
}

/// One for each goal, whether it was reached or not, so that a goal keeps its file from run to run.
/// No two are the same, even on a disk that ignores case, and none is the JSON's.
fn route_files(names: &[&str], options: &Options) -> Vec<GString> {
    let key = |file: &GString| {
        files::on_disk(file)
            .unwrap_or_default()
            .simplify_path()
            .to_lower()
    };
    let stem = |index: usize| GString::from(names[index]).validate_filename();
    let mut taken = HashSet::from([key(&options.json_file)]);
    let mut files = vec![GString::new(); names.len()];
    // Each goal has the first claim to its own name.
    let mut order: Vec<_> = (0..names.len()).collect();
    order.sort_by_key(|&index| stem(index) != names[index]);
    for count in 1..=names.len() + 1 {
        let suffix = if count == 1 {
            String::new()
        } else {
            format!("_{count}")
        };
        order.retain(|&index| {
            files[index] = options
                .save_folder
                .path_join(&format!("{}{suffix}.tres", stem(index)));
            !taken.insert(key(&files[index]))
        });
    }
    files
}

fn save_json(report: &mut Report, options: &Options) -> Result<(), Problem> {
    let file = &options.json_file;
    if file.is_empty() {
        return Ok(());
    }
    report.floor = (options.json_has_floor).then(|| report.floor.take().unwrap_or_default());
    let text = serde_json::to_string(report).map_err(|why| why.to_string())? + "\n";
    files::write(file, text.as_bytes()).map_err(|why| why.to_string())
}
