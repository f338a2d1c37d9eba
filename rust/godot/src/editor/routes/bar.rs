//! The route finder's controls, in the 3D editor's toolbar, and its status under the view.

use godot::classes::control::{MouseFilter, SizeFlags};
use godot::classes::text_server::OverrunBehavior;
use godot::classes::{Button, Control, EditorInterface, HBoxContainer, Label};
use godot::prelude::*;

use crate::editor::toolbar::add_button;
use crate::judge::Options;
use crate::support::ToGodotType;

/// The least for the status, in the editor's pixels. Its tooltip has the whole text.
const STATUS_WIDTH: f32 = 200.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Click {
    Find,
    Cancel,
    Play,
    Stop,
    Clear,
}

pub(super) struct RouteBar {
    pub row: Gd<Control>,
    buttons: [(Click, Gd<Button>); 5],
    unseen: Gd<Button>,
    whole_level: Gd<Button>,
    pub status: Gd<Label>,
}

impl RouteBar {
    pub fn new() -> Self {
        let mut row = HBoxContainer::new_alloc();
        row.set_name("LightfootRouteBar");
        let mut add = |text, tooltip| add_button(&mut row, text, tooltip);
        let find = add(
            "Find Route",
            "Search for a way from the player to the selected nodes.",
        );
        let unseen = add("Unseen", "Only routes that leave every guard calm.");
        let whole_level = add(
            "Traps",
            "Search the whole level, for all of its floor and for places with no way out.",
        );
        let buttons = [
            (Click::Find, find),
            (Click::Cancel, add("Cancel", "Stop the search.")),
            (
                Click::Play,
                add("Play Route", "Run the level, with the route as the player."),
            ),
            (
                Click::Stop,
                add("Stop Route", "Close the game that plays the route."),
            ),
            (Click::Clear, add("Clear", "Take the drawing away.")),
        ];
        let mut status = Label::new_alloc();
        let width = STATUS_WIDTH * EditorInterface::singleton().get_editor_scale();
        status.set_custom_minimum_size(Vector2::RIGHT * width.godot());
        status.set_text_overrun_behavior(OverrunBehavior::TRIM_ELLIPSIS);
        status.set_mouse_filter(MouseFilter::PASS);
        status.set_name("LightfootRouteStatus");
        status.set_h_size_flags(SizeFlags::EXPAND_FILL);
        status.hide();
        row.hide();
        Self {
            row: row.upcast(),
            buttons,
            unseen,
            whole_level,
            status,
        }
    }

    pub fn take_click(&mut self) -> Option<Click> {
        let (click, button) = self.buttons.iter_mut().find(|it| it.1.is_pressed())?;
        button.set_pressed(false);
        Some(*click)
    }

    /// Adds what the two switches ask for.
    pub fn apply_switches(&self, options: &mut Options) {
        options.unseen |= self.unseen.is_pressed();
        options.traps |= self.whole_level.is_pressed();
    }

    /// Shows the `offered` buttons, and the first of `lines`.
    pub fn show(&mut self, offered: &[Click], lines: &[String]) {
        self.row.set_visible(!offered.is_empty());
        for (click, button) in &mut self.buttons {
            button.set_visible(offered.contains(click));
        }
        for switch in [&mut self.unseen, &mut self.whole_level] {
            switch.set_visible(offered.contains(&Click::Find));
        }
        self.status.set_visible(!lines.is_empty());
        self.status
            .set_text(lines.first().map_or("", String::as_str));
        self.status.set_tooltip_text(&lines.join("\n"));
    }
}
