//! The toolbar's buttons for the selected LightfootLinks, and the drawing of all that are visible.

use godot::classes::control::SizeFlags;
use godot::classes::{Button, Control, EditorInterface, HBoxContainer, ProgressBar};
use godot::prelude::*;

use super::drawing::{add_dead_ends, add_links};
use crate::debug_draw::{Canvas, Sketch};
use crate::editor::focus::in_focus;
use crate::editor::style::GIZMO_LAYER;
use crate::editor::toolbar::{add_button, take_click};
use crate::navigation::LightfootLinks;
use crate::support::{ToGodotType, is_in_tree};

/// In the editor's pixels.
const BAR_WIDTH: f32 = 100.0;

pub(in crate::editor) struct LinkPanel {
    pub row: Gd<Control>,
    pub canvas: Canvas,
    bake: Gd<Button>,
    cancel: Gd<Button>,
    progress: Gd<ProgressBar>,
    /// The node that is baking, with the data that it had.
    baking: Option<(Gd<LightfootLinks>, Variant)>,
    /// The revision of each that is drawn, and whether it is selected.
    drawn: Vec<(InstanceId, u64, bool)>,
}

impl LinkPanel {
    pub fn under(plugin: &mut Node) -> Self {
        let mut row = HBoxContainer::new_alloc().upcast::<Control>();
        row.set_name("LightfootLinkBar");
        let bake = add_button(
            &mut row,
            "Bake Links",
            "Find every jump, drop and climb of the mover.",
        );
        let mut progress = ProgressBar::new_alloc();
        let width = BAR_WIDTH * EditorInterface::singleton().get_editor_scale();
        progress.set_custom_minimum_size(Vector2::RIGHT * width.godot());
        progress.set_v_size_flags(SizeFlags::SHRINK_CENTER);
        row.add_child(&progress);
        Self {
            cancel: add_button(&mut row, "Cancel", "Stop, and keep the last bake."),
            canvas: Canvas::under(plugin, "LightfootLinkArcs", GIZMO_LAYER),
            baking: None,
            drawn: Vec::new(),
            row,
            bake,
            progress,
        }
    }

    /// `nodes` are Lightfoot's in the edited scene.
    pub fn update(&mut self, nodes: &[Gd<Node>]) {
        let selected = links_among(&in_focus(nodes));
        if let Some(links) = selected.first().filter(|_| take_click(&mut self.bake)) {
            self.baking = Some((links.clone(), links.get("data")));
            links.clone().bind_mut().start_bake();
        }
        self.baking.take_if(|it| !is_in_tree(&it.0));
        if let Some((links, _)) = self
            .baking
            .as_mut()
            .filter(|_| take_click(&mut self.cancel))
        {
            links.bind_mut().cancel_bake();
        }
        let progress = self.baking.as_ref().and_then(|it| it.0.bind().progress());
        if let Some((links, before)) = self.baking.take_if(|_| progress.is_none()) {
            commit(&links, &before);
        }
        self.row
            .set_visible(!selected.is_empty() || progress.is_some());
        self.bake.set_visible(progress.is_none());
        self.cancel.set_visible(progress.is_some());
        self.progress.set_visible(progress.is_some());
        self.progress
            .set_as_ratio(progress.unwrap_or_default().into());
        self.draw(&links_among(nodes), &selected);
    }

    fn draw(&mut self, all: &[Gd<LightfootLinks>], selected: &[Gd<LightfootLinks>]) {
        let visible = all.iter().filter(|it| it.is_visible_in_tree());
        let wanted = visible.filter_map(|it| {
            Some((
                it.instance_id(),
                it.bind().revision()?,
                selected.contains(it),
            ))
        });
        let wanted: Vec<_> = wanted.collect();
        if wanted == self.drawn {
            return;
        }
        let mut sketch = Sketch::default();
        for &(id, _, is_selected) in &wanted {
            let picture = Gd::<LightfootLinks>::from_instance_id(id).bind().picture();
            add_links(&mut sketch, &picture);
            if is_selected {
                add_dead_ends(&mut sketch, &picture);
            }
        }
        self.canvas.show(&sketch);
        self.drawn = wanted;
    }
}

fn links_among(nodes: &[Gd<Node>]) -> Vec<Gd<LightfootLinks>> {
    let placed = nodes.iter().filter(|it| is_in_tree(it));
    placed.filter_map(|it| it.clone().try_cast().ok()).collect()
}

/// Lets the bake be undone, and marks the scene as changed.
fn commit(links: &Gd<LightfootLinks>, before: &Variant) {
    let (history, now) = (
        EditorInterface::singleton().get_editor_undo_redo(),
        links.get("data"),
    );
    if let Some(mut history) = history.filter(|_| now != *before) {
        history.create_action("Bake Links");
        history.add_do_property(links, "data", &now);
        history.add_undo_property(links, "data", before);
        history.commit_action();
    }
}
