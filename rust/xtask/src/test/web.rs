//! Games that are exported for the web, played in Chromium by its key and touch events.

use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};

use super::blank::Blank;
use super::shipping::{SCRIPTS, copy_from_sample};
use super::system::System;
use super::{Suite, once};
use crate::browser::{Page, Screen};
use crate::godot::log;
use crate::library::{self, Profile};
use crate::project::{self, Physics};
use crate::{export, files};

/// Small, since it is drawn with no graphics card.
const DESKTOP: Screen = Screen {
    width: 800,
    height: 450,
    has_touch: false,
};
const PHONE: Screen = Screen {
    has_touch: true,
    ..DESKTOP
};
const TIMED_ROUNDS: usize = 3;
/// Whether the browser has stored the save, which it does in the background.
const IS_STORED: &str = "new Promise((answer) => {
    indexedDB.open('/userfs').onsuccess = ({target: {result: base}}) => {
        const keys = base.transaction('FILE_DATA').objectStore('FILE_DATA').getAllKeys();
        keys.onsuccess = () => answer(keys.result.some((path) => path.endsWith('/quick.save')));
        base.close();
    };
})";

pub fn run(suite: &Suite) {
    let kit = OnceLock::new();
    let kit = || anyhow::Ok(once(&kit, || export_kit(suite))?.path("site"));
    suite.report("web::the_zips_kit_plays_by_keys", || {
        let mut page = start(&kit()?, DESKTOP)?;
        page.evaluate("window.draws = true")?;
        walk_and_jump(&mut page)?;
        screenshot(&mut page, "kit")
    });
    suite.report("web::the_zips_kit_plays_by_touch", || {
        let mut page = start(&kit()?, PHONE)?;
        play_by_touch(&mut page)?;
        screenshot(&mut page, "touch")
    });
    suite.report("web::the_sample_keeps_a_quick_save_over_a_reload", || {
        sample(suite)
    });
    for physics in Physics::chosen(suite.options.physics) {
        let name = format!("web::the_samples_physics_time [{}]", physics.name());
        suite.report(&name, || physics_time(suite, physics));
    }
}

/// A blank project, whose game is the kit's example.
fn export_kit(suite: &Suite) -> Result<Blank> {
    let blank = suite.blank()?;
    let scene = format!("\"res://{}/examples/kit.tscn\"", files::ADDON);
    project::set(&blank.project(), &[("application/run/main_scene", &scene)])?;
    export_watched(suite, &blank.project(), &blank.path("site"))?;
    Ok(blank)
}

/// With a script that tells the page's JavaScript how the game stands, as `game`.
fn export_watched(suite: &Suite, project: &Path, site: &Path) -> Result<()> {
    let script = format!("{SCRIPTS}/page_reporter.gd");
    copy_from_sample(&script, project)?;
    let autoload = format!("\"res://{script}\"");
    project::set(project, &[("autoload/PageReporter", &autoload)])?;
    let template = Profile::release_if(suite.options.release);
    export::web::export(suite.godot()?, project, template, site)
}

fn start(site: &Path, screen: Screen) -> Result<Page> {
    let mut page = Page::open(site, screen)?;
    page.until("window.game?.is_still")?;
    let shows_touch = page.evaluate("'Jump' in game.touch_controls")?;
    ensure!(
        shows_touch == screen.has_touch,
        "touch controls belong on a touch screen, and only there"
    );
    Ok(page)
}

/// JavaScript for the distance from where the player is now.
fn distance_from_here(page: &mut Page) -> Result<String> {
    let here = page.evaluate("game.place")?;
    Ok(format!(
        "Math.hypot(...game.place.map((it, axis) => it - {here}[axis]))"
    ))
}

fn walk_and_jump(page: &mut Page) -> Result<()> {
    let walked = distance_from_here(page)?;
    page.hold_key("KeyW", &format!("{walked} > 1"))?;
    page.hold_key("Space", "game.jumps == 1")?;
    page.until("game.is_still")
}

fn play_by_touch(page: &mut Page) -> Result<()> {
    let mut middle_of = |name: &str| -> Result<[f64; 2]> {
        let place = page.evaluate(&format!("game.touch_controls.{name}"))?;
        serde_json::from_value(place).with_context(|| format!("{name} is not shown"))
    };
    let (stick, look) = (middle_of("Stick")?, middle_of("Look")?);
    let (jump, crouch) = (middle_of("Jump")?, middle_of("Crouch")?);
    let slid = |[x, y]: [f64; 2]| [x + 40.0, y];

    let walked = distance_from_here(page)?;
    page.touch(&[stick])?;
    page.touch(&[slid(stick)])?;
    page.until(&format!("{walked} > 1"))?;
    page.touch(&[slid(stick), jump])?;
    page.until("game.jumps == 1")?;
    page.touch(&[])?;
    page.until("game.is_still && Math.abs(game.yaw) < 0.01")?;

    // 40 pixels are this share of the 180 degrees that a swipe across the short side turns.
    let turn = 180.0 * 40.0 / f64::from(PHONE.height);
    page.touch(&[look])?;
    page.touch(&[slid(look)])?;
    page.touch(&[])?;
    page.until(&format!("Math.abs(game.yaw + {turn}) < 0.1"))?;

    page.touch(&[crouch])?;
    page.touch(&[])?;
    page.until("game.is_crouching && !document.pointerLockElement")
}

fn sample(suite: &Suite) -> Result<String> {
    let stage = export::web::sample_stage(&suite.shipped_library()?)?;
    let site = files::scratch()?;
    export_watched(suite, &stage.project(), site.path())?;
    let mut page = start(site.path(), DESKTOP)?;
    walk_and_jump(&mut page)?;
    let from_save = distance_from_here(&mut page)?;
    page.hold_key("F5", "game.saves == 1")?;
    page.until(IS_STORED)?;

    page.load()?;
    page.until(&format!("window.game?.saves === 0 && {from_save} > 0.5"))?;
    page.hold_key("F9", "game.loads == 1")?;
    page.until(&format!("{from_save} < 0.001"))?;
    screenshot(&mut page, "sample")
}

fn screenshot(page: &mut Page, name: &str) -> Result<String> {
    let frame = page.evaluate("window.draws = true; game.frame")?;
    page.until(&format!("game.frame > {frame} + 1"))?;
    let path = files::target().join(format!("screenshots/web-{name}.png"));
    page.save_screenshot(&path)?;
    Ok(format!("Saved {}", path.display()))
}

/// The two take turns, and each keeps its best round, since other work only adds time.
fn physics_time(suite: &Suite, physics: Physics) -> Result<String> {
    let (host, web) = (System::Host(suite.engine()?), suite.system()?);
    let stage = web.stage(&[physics.setting()])?;
    library::install(&library::build(Profile::Release)?, &stage.project())?;
    let mut best = [f64::INFINITY; 2];
    for _ in 0..TIMED_ROUNDS {
        for (system, best) in [host, web].into_iter().zip(&mut best) {
            let mut command = system.on(&stage.project(), &stage.home())?;
            command.args(["--headless", "--fixed-fps", "60", "--script"]);
            command.arg(format!("res://{SCRIPTS}/physics_time.gd"));
            command.args(["--", "--autoplay"]);
            let log = log::run_clean(command)?;
            let time = log.lines().find_map(|it| it.strip_prefix("microseconds: "));
            *best = best.min(time.context(log.clone())?.parse()?);
        }
    }
    let [desktop, browser] = best;
    Ok(format!(
        "A tick takes {browser:.0} µs in the browser and {desktop:.0} µs on the desktop: {:.1} times as long",
        browser / desktop
    ))
}
