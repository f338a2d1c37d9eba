//! How routes, reachable floor and traps look.

use godot::prelude::*;
use lightfoot_core::replay::{Landmark, landmarks};

use crate::debug_draw::Sketch;
use crate::replay::LightfootReplay;
use crate::route::Report;
use crate::support::ToGodotType;

const ROUTE: Color = Color::from_rgb(0.3, 1.0, 0.6);
const PRESS: Color = Color::from_rgb(1.0, 0.8, 0.25);
const WAIT: Color = Color::from_rgb(0.45, 0.8, 1.0);
const EVENT: Color = Color::from_rgb(0.9, 0.5, 1.0);
const FLOOR: Color = Color::from_rgba(0.2, 0.6, 1.0, 0.3);
const TROUBLE: Color = Color::from_rgb(1.0, 0.3, 0.25);
/// In metres: the route's width, half a floor tile, and how far both are lifted off the floor.
const WIDTH: f32 = 0.12;
const TILE: real = 0.2;
const HOVER: Vector3 = Vector3::new(0.0, 0.08, 0.0);
/// A longer replay is drawn with fewer points than it has ticks, and only its first landmarks.
const MOST_POINTS: usize = 8000;
const MOST_LANDMARKS: usize = 200;

pub(super) fn add_report(sketch: &mut Sketch, report: &Report) {
    for point in report.floor.iter().flatten().map(|it| it.godot()) {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        sketch.quad(
            corners.map(|(x, z)| point + HOVER / 2.0 + Vector3::new(x, 0.0, z) * TILE),
            FLOOR,
        );
    }
    (report.routes()).for_each(|replay| add_replay(sketch, replay));
    for event in report.goals.iter().flat_map(|it| &it.events) {
        sketch.globe(event.place.godot(), 0.4, EVENT);
        sketch.caption(
            format!("{}, {:.1} s", event.node, event.seconds),
            event.place.godot(),
            1.5,
            EVENT,
        );
    }
    let doubts = report
        .doubts
        .iter()
        .map(|it| (format!("doubt: {}", it.node), it.place.godot()));
    let traps = (report.traps.iter()).map(|place| ("trap".to_owned(), place.godot()));
    let misses = report.goals.iter().filter(|goal| !goal.found);
    let misses = misses.map(|goal| (format!("closest to {}", goal.name), goal.closest.godot()));
    for (text, place) in traps.chain(misses).chain(doubts) {
        sketch.globe(place, 0.6, TROUBLE);
        sketch.caption(text, place, 1.0, TROUBLE);
    }
}

pub(super) fn add_replay(sketch: &mut Sketch, replay: &Gd<LightfootReplay>) {
    let Some(replay) = replay.bind().content() else {
        return;
    };
    let frames = replay
        .track
        .frames()
        .step_by(1 + replay.track.ticks() as usize / MOST_POINTS);
    let points: Vec<_> = frames.map(|frame| frame.position.godot() + HOVER).collect();
    sketch.stroke(&points, WIDTH, ROUTE);
    for (landmark, place) in landmarks(&replay).into_iter().take(MOST_LANDMARKS) {
        let (text, color) = match landmark {
            Landmark::Jump => ("jump".into(), PRESS),
            Landmark::Press(name) => (name, PRESS),
            Landmark::Wait(seconds) => (format!("wait {seconds:.1} s"), WAIT),
        };
        sketch.globe(place.godot() + HOVER, 0.2, color);
        sketch.caption(text, place.godot(), 1.0, color);
    }
    if let Some(&end) = points.last() {
        let seconds = f64::from(replay.track.ticks()) / f64::from(replay.tick_rate);
        sketch.caption(format!("{seconds:.1} s"), end, 1.0, ROUTE);
    }
}
