//! What a mover's abilities add to its jump preview: a dash's reach, and the highest ledges.

use glam::Vec3;
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Metres, Seconds};
use lightfoot_core::movement::abilities::{Dash, LedgeGrab};
use lightfoot_core::movement::{Allowance, JumpCount};

use super::plot::{HALF_MARK, Plot, SAME, STROKE};
use crate::movers::arcs::{Arc, Timing};

const DASH_CLASS: &str = "LightfootDash";
const GRAB_CLASS: &str = "LightfootLedgeGrab";
const DASH: Color = Color::from_rgb(0.3, 0.95, 0.95);
const LEDGE: Color = Color::from_rgb(0.75, 0.95, 0.35);
const AIR_JUMP_LEDGE: Color = Color::from_rgb(1.0, 0.45, 0.45);
/// How much of a ledge's top and face is drawn, in metres.
const LIP: f32 = 0.4;

/// The tunables that decide the drawings, of the mover's first enabled ability of each class.
#[derive(Clone, PartialEq)]
pub(super) struct AbilityPreview {
    dash: Option<(Metres, Seconds, JumpCount)>,
    grab_height: Option<Allowance>,
}

/// The mover whose preview shows `node`, if that is an ability with a drawing.
pub(in crate::editor) fn mover_drawn_for(node: &Gd<Node>) -> Option<Gd<Node>> {
    let is_drawn = node.is_class(DASH_CLASS) || node.is_class(GRAB_CLASS);
    node.get_parent().filter(|_| is_drawn)
}

impl AbilityPreview {
    pub fn of(mover: &Node) -> Self {
        let children = mover.get_children();
        let first = |class| {
            let is_it = |it: &Gd<Node>| it.is_class(class) && it.get("enabled").booleanize();
            children.iter_shared().find(is_it)
        };
        Self {
            dash: first(DASH_CLASS).and_then(|it| {
                let (distance, duration) = (tunable(&it, "distance")?, tunable(&it, "duration")?);
                Some((distance, duration, tunable(&it, "air_dashes")?))
            }),
            grab_height: first(GRAB_CLASS).and_then(|it| tunable(&it, "grab_height")),
        }
    }

    /// `full` is the mover's held jump.
    pub fn add_details(&self, plot: &mut Plot, full: &Arc) {
        if let Some(tunables) = self.dash {
            let mut dash = Dash::default();
            (dash.distance, dash.duration, dash.air_dashes) = tunables;
            add_dashes(plot, &dash, full);
        }
        if let Some(grab_height) = self.grab_height {
            let mut grab = LedgeGrab::default();
            grab.grab_height = grab_height;
            add_ledges(plot, &grab, full);
        }
    }
}

fn tunable<T: Bounded>(node: &Node, property: &str) -> Option<T> {
    T::new(node.get(property).try_to_relaxed().ok()?).ok()
}

fn add_dashes(plot: &mut Plot, dash: &Dash, full: &Arc) {
    if let Some(arc) = full.dash_instead(dash) {
        // Thick, so that half of it shows above the floor.
        plot.stroke(&arc.points(), 3.0 * STROKE, DASH);
        plot.path("dash ", &arc, DASH);
    }
    if let Some(arc) = full.with_dash_at_the_top(dash) {
        plot.path("jump and dash ", &arc, DASH);
    }
}

fn add_ledges(plot: &mut Plot, grab: &LedgeGrab, full: &Arc) {
    let tall = plot.takeoff.tall;
    let Some(plain) = full.highest_ledge(grab, tall) else {
        return;
    };
    add_ledge(plot, "ledge", plain, LEDGE);
    let highest = [Timing::Earliest, Timing::Latest, Timing::Highest]
        .into_iter()
        .filter_map(|timing| full.with_air_jumps(timing)?.highest_ledge(grab, tall))
        .max_by(|(_, one), (_, other)| one.y.total_cmp(&other.y));
    if let Some(catch) = highest.filter(|(_, rim)| rim.y > plain.1.y + SAME) {
        add_ledge(plot, "air jump ledge", catch, AIR_JUMP_LEDGE);
    }
}

/// A block's corner, on a faint line from where the feet are when it is caught.
fn add_ledge(plot: &mut Plot, name: &str, (feet, rim): (Vec3, Vec3), color: Color) {
    let (below, behind) = (rim - Vec3::Y * LIP, rim + Vec3::X * LIP);
    plot.stroke(&[feet, below], 0.0, color.with_alpha(0.4));
    plot.stroke(&[below, rim, behind], STROKE, color);
    plot.mark(rim, color);
    let side = Vec3::Z * HALF_MARK;
    for end in [below, behind] {
        let corners = [rim - side, rim + side, end + side, end - side];
        plot.quad(corners, color.with_alpha(0.3));
    }
    plot.caption(format!("{name} {:.2} m high", rim.y), rim, 1.0, color);
}
