//! The editor plugin, which Godot adds by itself, and keeps all that is shown up to date.
//!
//! Previews and warnings depend on lights, shapes, scripts and settings that give no notice of a
//! change. So it compares: the selection on each frame, and the other nodes in turns.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use godot::classes::editor_plugin::CustomControlContainer;
use godot::classes::{
    Control, EditorInterface, EditorPlugin, HFlowContainer, IEditorPlugin, Input,
};
use godot::global::MouseButton;
use godot::prelude::*;

use super::edits::LightfootEdits;
use super::floor_map::{FloorBar, FloorScan, Request};
use super::focus::in_focus;
use super::gizmo::LightfootGizmos;
use super::links::LinkPanel;
use super::movers::{LightfootHeightNotes, SpringPreview};
use super::preview::Preview;
use super::routes::RoutePanel;
use super::style::GIZMO_LAYER;
use crate::debug_draw::Canvas;
use crate::debug_draw::NodeList;
use crate::debug_draw::Sketch;
use crate::movers;
use crate::navigation;
use crate::stealth;
use crate::support::Layout;

const TOOLBAR: CustomControlContainer = CustomControlContainer::SPATIAL_EDITOR_MENU;
const UNDER_VIEW: CustomControlContainer = CustomControlContainer::SPATIAL_EDITOR_BOTTOM;
const ROUND: Duration = Duration::from_millis(200);
const NODES_IN_A_ROUND: usize = 100;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct LightfootPlugin {
    base: Base<EditorPlugin>,
    workspace: Option<Workspace>,
}

#[godot_api]
impl IEditorPlugin for LightfootPlugin {
    fn enter_tree(&mut self) {
        let workspace = Workspace::set_up(&mut self.base_mut());
        self.workspace = Some(workspace);
    }

    fn exit_tree(&mut self) {
        if let Some(workspace) = self.workspace.take() {
            workspace.clear_away(&mut self.base_mut());
        }
    }

    fn process(&mut self, _delta: f64) {
        if let Some(workspace) = &mut self.workspace {
            workspace.update();
        }
    }
}

struct Workspace {
    node_list: NodeList,
    gizmos: Gd<LightfootGizmos>,
    height_notes: Gd<LightfootHeightNotes>,
    /// The edited scene's nodes, as of the last round, and what is shown of each.
    nodes: Vec<Gd<Node>>,
    shown: HashMap<InstanceId, Shown>,
    last_round: Instant,
    next_turn: usize,
    details: Canvas,
    detailed: Vec<Preview>,
    bar: FloorBar,
    floor: Canvas,
    mapped: Option<Request>,
    scan: Option<FloorScan>,
    edits: Gd<LightfootEdits>,
    routes: RoutePanel,
    links: LinkPanel,
    /// Under the view, for what would make the toolbar wider than a small screen has room for.
    strip: Gd<Control>,
}

#[derive(Default)]
struct Shown {
    preview: Option<Preview>,
    warnings: Option<PackedStringArray>,
    layout: Option<Layout>,
}

impl Workspace {
    fn set_up(plugin: &mut Gd<EditorPlugin>) -> Self {
        let (gizmos, bar) = (LightfootGizmos::create(), FloorBar::new());
        plugin.add_node_3d_gizmo_plugin(&gizmos);
        let height_notes = LightfootHeightNotes::new_gd();
        plugin.add_inspector_plugin(&height_notes);
        plugin.add_control_to_container(TOOLBAR, &bar.row);
        let routes = RoutePanel::under(plugin);
        plugin.add_control_to_container(TOOLBAR, &routes.row());
        let links = LinkPanel::under(plugin);
        plugin.add_control_to_container(TOOLBAR, &links.row);
        let mut strip = HFlowContainer::new_alloc().upcast::<Control>();
        strip.add_child(&bar.options);
        strip.add_child(&routes.status());
        plugin.add_control_to_container(UNDER_VIEW, &strip);
        let mut node_list = NodeList::of(plugin.get_tree());
        // After a reload the scene is open already, and its nodes have to ask for gizmos anew.
        for mut node in edited(&mut node_list)
            .into_iter()
            .filter_map(|node| node.try_cast::<Node3D>().ok())
        {
            node.clear_gizmos();
            node.update_gizmos();
        }
        Self {
            node_list,
            gizmos,
            height_notes,
            nodes: Vec::new(),
            shown: HashMap::new(),
            last_round: Instant::now(),
            next_turn: 0,
            details: Canvas::under(plugin, "LightfootDetails", GIZMO_LAYER),
            detailed: Vec::new(),
            bar,
            floor: Canvas::under(plugin, "LightfootFloorMap", GIZMO_LAYER).at_the_back(),
            mapped: None,
            scan: None,
            edits: LightfootEdits::listen(),
            routes,
            links,
            strip,
        }
    }

    fn clear_away(self, plugin: &mut Gd<EditorPlugin>) {
        plugin.remove_node_3d_gizmo_plugin(&self.gizmos);
        plugin.remove_inspector_plugin(&self.height_notes);
        let rows = [self.bar.row, self.routes.row(), self.links.row].map(|row| (TOOLBAR, row));
        for (container, control) in rows.into_iter().chain([(UNDER_VIEW, self.strip)]) {
            plugin.remove_control_from_container(container, &control);
            control.free();
        }
    }

    fn update(&mut self) {
        if self.last_round.elapsed() >= ROUND {
            self.make_round();
            self.last_round = Instant::now();
        }
        self.show_details();
        self.routes.update(&self.nodes);
        self.links.update(&self.nodes);
        let is_used = self.bar.options.is_visible() || self.routes.status().is_visible();
        self.strip.set_visible(is_used);
        if let Some(map) = self.scan.as_mut().and_then(FloorScan::advance) {
            self.floor.show(&map);
            self.scan = None;
        }
    }

    fn make_round(&mut self) {
        self.nodes = edited(&mut self.node_list);
        let known = |node: &Gd<Node>| self.shown.remove_entry(&node.instance_id());
        self.shown = self.nodes.iter().filter_map(known).collect();

        let turns = self.nodes.iter().cycle().skip(self.next_turn);
        let mut due: Vec<_> = turns
            .take(self.nodes.len().min(NODES_IN_A_ROUND))
            .cloned()
            .collect();
        self.next_turn = (self.next_turn + due.len()) % self.nodes.len().max(1);
        due.extend(in_focus(&self.nodes));
        for mut node in due {
            self.refresh_gizmo(&node);
            let shown = self.shown.entry(node.instance_id()).or_default();
            if replace_differs(&mut shown.warnings, Some(warnings(&node))) {
                node.update_configuration_warnings();
            }
            // Rebuilding the inspector would take a slider from under the pointer.
            if !Input::singleton().is_mouse_button_pressed(MouseButton::LEFT)
                && replace_differs(&mut shown.layout, Some(Layout::of(&node, suggestions)))
            {
                node.notify_property_list_changed();
            }
        }
        self.plan_floor_map();
    }

    fn refresh_gizmo(&mut self, node: &Gd<Node>) -> Option<Preview> {
        let preview = Preview::of(node);
        let shown = self.shown.entry(node.instance_id()).or_default();
        if replace_differs(&mut shown.preview, preview.clone()) {
            node.clone().cast::<Node3D>().update_gizmos();
        }
        preview
    }

    fn show_details(&mut self) {
        let focus = in_focus(&self.nodes);
        let visible = focus.iter().filter(|node| is_visible(node));
        let previews = visible
            .filter_map(|node| {
                let spring = SpringPreview::of(node, &focus, &self.nodes);
                (spring.map(Preview::Spring)).or_else(|| self.refresh_gizmo(node))
            })
            .collect();
        if replace_differs(&mut self.detailed, previews) {
            let mut sketch = Sketch::default();
            for preview in &self.detailed {
                preview.add_details(&mut sketch);
            }
            self.details.show(&sketch);
        }
        let editor = EditorInterface::singleton();
        if let Some(viewport) = editor.get_editor_viewport_3d() {
            let scale = editor.get_editor_scale();
            self.details.fit_captions(&viewport, scale);
            self.details.separate_captions(&viewport, scale);
            self.links.canvas.fit_captions(&viewport, scale);
        }
    }

    fn plan_floor_map(&mut self) {
        let view_of = |node: &Gd<Node>| match &self.shown.get(&node.instance_id())?.preview {
            Some(Preview::Guard(view)) if view.is_enabled && is_visible(node) => Some(view.clone()),
            _ => None,
        };
        let wanted = self
            .bar
            .poll(self.nodes.iter().filter_map(view_of).collect());
        if replace_differs(&mut self.mapped, wanted) | self.edits.bind_mut().take() {
            self.scan = Some(FloorScan::new(&self.mapped.clone().unwrap_or_default()));
        }
    }
}

fn edited(node_list: &mut NodeList) -> Vec<Gd<Node>> {
    let mut nodes = node_list.nodes();
    nodes.retain(|node| node.is_part_of_edited_scene());
    nodes
}

fn is_visible(node: &Gd<Node>) -> bool {
    node.clone()
        .try_cast::<Node3D>()
        .is_ok_and(|node| node.is_visible_in_tree())
}

/// Stores `new`, and tells whether that was a change.
fn replace_differs<T: PartialEq>(kept: &mut T, new: T) -> bool {
    std::mem::replace(kept, new) != *kept
}

fn suggestions(node: &Gd<Node>, name: &str) -> Option<Vec<String>> {
    movers::suggestions(node, name).or_else(|| movers::display::suggestions(node, name))
}

fn warnings(node: &Gd<Node>) -> PackedStringArray {
    let mut found = movers::warnings(node);
    found.extend_array(&movers::display::warnings(node));
    found.extend_array(&stealth::warnings(node));
    found.extend_array(&navigation::warnings(node));
    found
}
