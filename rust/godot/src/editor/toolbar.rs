//! The buttons of the 3D editor's toolbar.

use godot::classes::{Button, Control};
use godot::prelude::*;

pub(super) fn add_button(row: &mut Control, text: &str, tooltip: &str) -> Gd<Button> {
    let mut button = Button::new_alloc();
    button.set_text(text);
    button.set_tooltip_text(tooltip);
    button.set_theme_type_variation("FlatButton");
    // So that a click can be polled for. A closure would not outlive a reload of the library.
    button.set_toggle_mode(true);
    row.add_child(&button);
    button
}

/// Whether it has been clicked since the last call.
pub(super) fn take_click(button: &mut Button) -> bool {
    let is_clicked = button.is_pressed();
    button.set_pressed_no_signal(false);
    is_clicked
}
