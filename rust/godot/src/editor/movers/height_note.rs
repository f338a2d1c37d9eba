//! The inspector's note under Jump Gravity, which says what that does to the height.
//!
//! A scene stores the speed and the gravity, and scripts rely on each leaving the other alone.

use godot::classes::text_server::AutowrapMode;
use godot::classes::{
    Button, EditorInspectorPlugin, EditorInterface, IEditorInspectorPlugin, IVBoxContainer, Label,
    VBoxContainer,
};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyUsageFlags};
use lightfoot_core::bounded::Bounded;
use lightfoot_core::movement::JumpTuning;

use crate::movers::AnyMover;

const RULE: &str = "Changing the gravity keeps the speed, and so changes the height.";
/// Half of the last digit that is shown, in metres.
const SAME: f64 = 0.005;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorInspectorPlugin)]
pub(in crate::editor) struct LightfootHeightNotes {
    base: Base<EditorInspectorPlugin>,
}

#[godot_api]
impl IEditorInspectorPlugin for LightfootHeightNotes {
    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        let mover = object.and_then(|it| AnyMover::of(it.try_cast().ok()?));
        matches!(mover, Some(AnyMover::Character(_) | AnyMover::Body(_)))
    }

    fn parse_property(
        &mut self,
        object: Option<Gd<Object>>,
        _type: VariantType,
        name: GString,
        _hint: PropertyHint,
        _hint_string: GString,
        _usage: PropertyUsageFlags,
        _wide: bool,
    ) -> bool {
        if let Some(mover) = object.filter(|_| name == "jump_gravity") {
            let note = LightfootHeightNote::about(mover.instance_id());
            let mut base = self.base_mut();
            let editor = base.add_property_editor_ex(&name, &note);
            editor.add_to_end(true).done();
        }
        false
    }
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = VBoxContainer)]
struct LightfootHeightNote {
    base: Base<VBoxContainer>,
    /// None once the library has been reloaded under it.
    parts: Option<Parts>,
    /// The jump as it was when its speed or height was last set, or else when the note appeared.
    chosen: Option<JumpTuning>,
}

struct Parts {
    mover: InstanceId,
    text: Gd<Label>,
    button: Gd<Button>,
}

#[godot_api]
impl IVBoxContainer for LightfootHeightNote {
    fn process(&mut self, _delta: f64) {
        self.refresh();
    }
}

#[godot_api]
impl LightfootHeightNote {
    fn about(mover: InstanceId) -> Gd<Self> {
        let mut note = Self::new_alloc();
        note.set_name("LightfootHeightNote");
        let (mut text, mut button) = (Label::new_alloc(), Button::new_alloc());
        text.set_autowrap_mode(AutowrapMode::WORD_SMART);
        button.set_tooltip_text("Set the speed that reaches that height with this gravity.");
        button.connect("pressed", &note.callable("restore_height"));
        note.add_child(&text);
        note.add_child(&button);
        note.bind_mut().parts = Some(Parts {
            mover,
            text,
            button,
        });
        note.bind_mut().refresh();
        note
    }

    /// Not bound, since an edit may rebuild the inspector.
    #[func(gd_self)]
    fn restore_height(this: Gd<Self>) {
        let (mover, chosen) = (this.bind().mover(), this.bind().chosen);
        let history = EditorInterface::singleton().get_editor_undo_redo();
        if let (Some(mover), Some(chosen), Some(mut history)) = (mover, chosen, history) {
            history.create_action("Restore Jump Height");
            history.add_do_property(&mover, "jump_height", &chosen.height().to_variant());
            history.add_undo_property(&mover, "jump_speed", &mover.get("jump_speed"));
            history.commit_action();
        }
    }

    fn mover(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.parts.as_ref()?.mover).ok()
    }

    fn refresh(&mut self) -> Option<()> {
        let jump = AnyMover::of(self.mover()?)?.read_motor(|motor| motor.tuning.jump);
        self.chosen = (self.chosen).filter(|chosen| chosen.speed.get() == jump.speed.get());
        let (before, now) = (self.chosen.get_or_insert(jump).height(), jump.height());
        let has_changed = (now - before).abs() >= SAME;
        let (message, color) = match has_changed {
            true => (
                format!("The gravity has changed the height from {before:.2} m to {now:.2} m."),
                "warning_color",
            ),
            false => (RULE.to_owned(), "font_placeholder_color"),
        };
        let Parts { text, button, .. } = self.parts.as_mut()?;
        if text.get_text() != message.as_str() {
            let theme = EditorInterface::singleton().get_editor_theme()?;
            text.set_text(&message);
            text.add_theme_color_override("font_color", theme.get_color(color, "Editor"));
            button.set_text(&format!("Restore {before:.2} m"));
            button.set_visible(has_changed);
        }
        Some(())
    }
}
