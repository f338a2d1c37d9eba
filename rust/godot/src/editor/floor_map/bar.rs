//! The floor map's switch in the 3D editor's toolbar, and its choices and legend under the view.

use std::collections::BTreeSet;

use godot::classes::control::SizeFlags;
use godot::classes::{
    Button, ColorRect, Control, EditorInterface, EditorSettings, HBoxContainer, Label,
    OptionButton, SpinBox,
};
use godot::prelude::*;

use super::scan::Request;
use super::topic::Topic;
use crate::editor::guard_preview::GuardPreview;
use crate::support::ToGodotType;

/// Where the editor keeps the choices, among a project's unversioned files.
const SECTION: &str = "lightfoot";
const SWITCH: &str = "floor_map";
const HEIGHT: &str = "floor_map_height";
/// The middle of a character 1.8 m tall.
const STANDING: f64 = 0.9;

pub(in crate::editor) struct FloorBar {
    pub row: Gd<Control>,
    switch: Gd<Button>,
    pub options: Gd<Control>,
    topic: Gd<OptionButton>,
    /// For each topic.
    legends: Vec<Gd<HBoxContainer>>,
    height: Gd<SpinBox>,
    /// Of the targets that the guards look for.
    group: Gd<OptionButton>,
    groups: Vec<String>,
    remembered: (bool, f64),
}

impl FloorBar {
    pub fn new() -> Self {
        let remembered = (recall(SWITCH, false), recall(HEIGHT, STANDING));
        let mut switch = Button::new_alloc();
        switch.set_text("Floor Map");
        switch.set_tooltip_text("Colour the floor by what the guards see, and where they can go.");
        switch.set_theme_type_variation("FlatButton");
        switch.set_toggle_mode(true);
        switch.set_pressed(remembered.0);

        let mut height = SpinBox::new_alloc();
        height.set_tooltip_text("How far above the floor the target's sight point is.");
        height.set_step(0.05);
        height.set_suffix("m");
        height.set_value(remembered.1);

        let mut topic = OptionButton::new_alloc();
        topic.set_name("Topic");
        topic.set_tooltip_text("What the colours show. Each guard's whole round counts.");
        Topic::ALL.iter().for_each(|it| topic.add_item(it.title()));

        let mut group = OptionButton::new_alloc();
        group.set_name("Group");
        group.set_tooltip_text("The target's group. Only the guards that look for it count.");

        let mut options = HBoxContainer::new_alloc();
        options.set_name("LightfootFloorOptions");
        options.hide();
        options.add_child(&topic);
        options.add_child(&height);
        options.add_child(&group);
        let legends = Vec::from(Topic::ALL.map(legend));
        legends.iter().for_each(|it| options.add_child(it));

        let mut row = HBoxContainer::new_alloc();
        row.set_name("LightfootFloorBar");
        row.add_child(&switch);
        row.hide();
        Self {
            row: row.upcast(),
            switch,
            options: options.upcast(),
            topic,
            legends,
            height,
            group,
            groups: Vec::new(),
            remembered,
        }
    }

    /// Brings the bar up to date with the scene's `guards`. If the map is on, it gives what to map.
    pub fn poll(&mut self, mut guards: Vec<GuardPreview>) -> Option<Request> {
        // A guard with no group only listens.
        guards.retain(|view| !view.target_group.is_empty());
        let groups = guards.iter().map(|view| view.target_group.to_string());
        let groups: BTreeSet<_> = groups.collect();
        let has_guards = !groups.is_empty();
        self.offer(groups.into_iter().collect());
        let (is_on, height) = (self.switch.is_pressed(), self.height.get_value());
        self.row.set_visible(has_guards);
        self.options.set_visible(is_on && has_guards);
        if std::mem::replace(&mut self.remembered, (is_on, height)) != (is_on, height)
            && let Some(mut settings) = settings()
        {
            settings.set_project_metadata(SECTION, SWITCH, &is_on.to_variant());
            settings.set_project_metadata(SECTION, HEIGHT, &height.to_variant());
        }
        let chosen = usize::try_from(self.topic.get_selected()).ok()?;
        for (index, legend) in self.legends.iter_mut().enumerate() {
            legend.set_visible(index == chosen);
        }
        let group = self.chosen_group().filter(|_| is_on)?;
        guards.retain(|view| view.target_group == group.as_str());
        Some(Request {
            guards,
            height: height as f32,
            topic: *Topic::ALL.get(chosen)?,
        })
    }

    fn chosen_group(&self) -> Option<String> {
        let index = usize::try_from(self.group.get_selected()).ok()?;
        self.groups.get(index).cloned()
    }

    /// Keeps the choice if it is still there, and otherwise prefers the default group.
    fn offer(&mut self, groups: Vec<String>) {
        self.group.set_visible(groups.len() > 1);
        if groups == self.groups {
            return;
        }
        let find = |name: &str| groups.iter().position(|group| group == name);
        let kept = self.chosen_group().and_then(|name| find(&name));
        let index = kept.or_else(|| find("player")).unwrap_or(0);
        self.group.clear();
        for group in &groups {
            self.group.add_item(group);
        }
        if !groups.is_empty() {
            self.group.select(index as i32);
        }
        self.groups = groups;
    }
}

fn legend(topic: Topic) -> Gd<HBoxContainer> {
    let mut row = HBoxContainer::new_alloc();
    for (color, meaning) in topic.legend() {
        add_key(&mut row, color, &meaning);
    }
    row
}

fn add_key(row: &mut HBoxContainer, color: Color, meaning: &str) {
    let mut swatch = ColorRect::new_alloc();
    swatch.set_color(color);
    let side = 12.0 * EditorInterface::singleton().get_editor_scale();
    swatch.set_custom_minimum_size(Vector2::splat(side.godot()));
    swatch.set_v_size_flags(SizeFlags::SHRINK_CENTER);
    row.add_child(&swatch);
    let mut label = Label::new_alloc();
    label.set_text(meaning);
    row.add_child(&label);
}

fn settings() -> Option<Gd<EditorSettings>> {
    EditorInterface::singleton().get_editor_settings()
}

fn recall<T: ToGodot + FromGodot>(key: &str, default: T) -> T {
    let kept = settings().and_then(|settings| {
        let fallback = default.to_variant();
        let asked = settings.get_project_metadata_ex(SECTION, key);
        asked.default(&fallback).done().try_to().ok()
    });
    kept.unwrap_or(default)
}
