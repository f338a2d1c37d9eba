//! One tick's debug drawing, on a canvas in each world.

use std::cell::Cell;
use std::collections::HashMap;

use godot::classes::{SceneTree, Viewport};
use godot::prelude::*;

use super::canvas::Canvas;
use super::node_list::NodeList;
use super::senses::{self, Ripple};
use super::sketch::Sketch;
use super::trail::{Trail, add_route};
use crate::diagnostics;
use crate::movers::AnyMover;
use crate::stealth::{GuardVision, footsteps_now};

/// Of guards and of movers, only so many nearest to the camera are drawn.
const MOST_DRAWN: usize = 32;
const EVERY_LAYER: u32 = (1 << 20) - 1;

thread_local! {
    /// Taken out while it draws, since adding a node runs scripts.
    static OVERLAY: Cell<Option<Box<Overlay>>> = const { Cell::new(None) };
}

/// Runs at the end of each tick, while the world may be queried.
pub(crate) fn draw_tick(root: &Node, seconds: f64) {
    let kept = OVERLAY.take();
    if !diagnostics::is_drawing() {
        return;
    }
    let mut overlay = kept.unwrap_or_else(|| Box::new(Overlay::new(root.get_tree())));
    let noises = diagnostics::take_noises();
    let ripples = noises
        .iter()
        .map(|(world, noise)| Ripple::new(*world, noise));
    let ways = diagnostics::take_ways().into_iter();
    let echoes = ways.map(|(world, way)| Ripple::along(world, way));
    overlay.draw(ripples.chain(echoes).collect(), seconds as f32);
    OVERLAY.set(Some(overlay));
}

/// Lets go of the overlay's nodes while the engine is still there.
pub(crate) fn clear() {
    OVERLAY.take();
}

struct Overlay {
    node_list: NodeList,
    /// By world.
    canvases: HashMap<InstanceId, Canvas>,
    /// By mover.
    trails: HashMap<InstanceId, Trail>,
    ripples: Vec<Ripple>,
}

/// This tick's sketch of each world that has a Lightfoot node, and a viewport that shows it.
#[derive(Default)]
struct Sheets(HashMap<InstanceId, (Gd<Viewport>, Sketch)>);

impl Sheets {
    fn around(&mut self, node: &Node3D) -> Option<&mut Sketch> {
        let (world, viewport) = (node.get_world_3d()?, node.get_viewport()?);
        let sheet = self.0.entry(world.instance_id());
        Some(&mut sheet.or_insert((viewport, Sketch::default())).1)
    }
}

impl Overlay {
    fn new(tree: Gd<SceneTree>) -> Self {
        Self {
            node_list: NodeList::of(tree),
            canvases: HashMap::new(),
            trails: HashMap::new(),
            ripples: Vec::new(),
        }
    }

    fn draw(&mut self, noises: Vec<Ripple>, seconds: f32) {
        // First, since a script may answer for a walker, and may free any node.
        let footsteps = footsteps_now();
        let (mut sheets, nodes) = (Sheets::default(), self.node_list.nodes());

        for guard in nearest(&nodes, |node| node.is_class("GuardVision")) {
            if let Some(sketch) = sheets.around(&guard) {
                senses::add_guard(sketch, &guard.cast::<GuardVision>());
            }
        }
        let mut trails = std::mem::take(&mut self.trails);
        for mover in nearest(&nodes, |node| AnyMover::of(node.clone()).is_some()) {
            let mut trail = trails.remove(&mover.instance_id()).unwrap_or_default();
            trail.follow(&mover, seconds);
            if let Some(sketch) = sheets.around(&mover) {
                trail.add_to(sketch);
                add_route(sketch, &mover);
            }
            self.trails.insert(mover.instance_id(), trail);
        }

        self.ripples.retain_mut(|ripple| ripple.outlasts(seconds));
        self.ripples.extend(noises);
        for (&world, (_, sketch)) in &mut sheets.0 {
            for ripple in self.ripples.iter().filter(|ripple| ripple.world == world) {
                ripple.add_to(sketch);
            }
            for (_, noise) in footsteps.iter().filter(|step| step.0 == world) {
                senses::add_footstep(sketch, noise);
            }
        }
        self.show(sheets);
    }

    fn show(&mut self, sheets: Sheets) {
        let mut old = std::mem::take(&mut self.canvases);
        for (world, (mut viewport, sketch)) in sheets.0 {
            let kept = old.remove(&world).filter(Canvas::is_alive);
            let mut canvas = kept
                .unwrap_or_else(|| Canvas::under(&mut viewport, "LightfootDebugDraw", EVERY_LAYER));
            canvas.show(&sketch);
            canvas.fit_captions(&viewport, 1.0);
            self.canvases.insert(world, canvas);
        }
    }
}

fn nearest(nodes: &[Gd<Node>], is_wanted: impl Fn(&Gd<Node>) -> bool) -> Vec<Gd<Node3D>> {
    let wanted = nodes.iter().filter(|node| is_wanted(node));
    let mut found: Vec<Gd<Node3D>> = wanted
        .filter_map(|node| node.clone().try_cast().ok())
        .collect();
    if found.len() > MOST_DRAWN {
        found.sort_by_cached_key(|node| {
            let camera = node
                .get_viewport()
                .and_then(|viewport| viewport.get_camera_3d());
            let eye = camera.map_or(Vector3::ZERO, |camera| camera.get_global_position());
            // The bits of a float that is not negative sort as it does.
            eye.distance_to(node.get_global_position()).to_bits()
        });
        found.truncate(MOST_DRAWN);
    }
    found
}
