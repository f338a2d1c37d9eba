extends Label
## What a press of Use would do, with its key, and a bar for a hold.

const BAR_SIZE := Vector2(160.0, 6.0)
const BACKING := Color(0.03, 0.04, 0.1, 0.7)
const BUTTON_NAMES: Dictionary[JoyButton, String] = {
	JOY_BUTTON_A: "A",
	JOY_BUTTON_B: "B",
	JOY_BUTTON_X: "X",
	JOY_BUTTON_Y: "Y",
	JOY_BUTTON_LEFT_SHOULDER: "LB",
	JOY_BUTTON_RIGHT_SHOULDER: "RB",
}

## A touch screen has no key to name.
var names_key := true

var _progress := 0.0
var _uses_gamepad := false


func _input(event: InputEvent) -> void:
	if event.is_pressed():
		_uses_gamepad = event is InputEventJoypadButton or event is InputEventJoypadMotion


func _draw() -> void:
	if _progress > 0.0:
		var corner := Vector2((size.x - BAR_SIZE.x) / 2.0, size.y)
		draw_rect(Rect2(corner, BAR_SIZE).grow(2.0), BACKING)
		draw_rect(Rect2(corner, BAR_SIZE * Vector2(_progress, 1.0)), Color.GOLD)


## [param hands] may be null.
func show_focus_of(hands: LightfootInteractor) -> void:
	var focus := hands.focus if hands else null
	visible = focus != null and hands.get_parent().get(&"is_caught") != true
	if not visible:
		return
	if focus.needs and not hands.items.has(focus.needs):
		text = tr("Needs: %s") % tr(focus.needs)
	else:
		var button := _name_of(hands.action) if names_key else ""
		text = "[%s]  %s" % [button, tr(focus.prompt)] if button else tr(focus.prompt)
	_progress = hands.progress
	queue_redraw()


func _name_of(action: StringName) -> String:
	if not InputMap.has_action(action):
		return ""
	for event in InputMap.action_get_events(action):
		if _uses_gamepad and event is InputEventJoypadButton:
			return BUTTON_NAMES.get((event as InputEventJoypadButton).button_index, "")
		if not _uses_gamepad and event is InputEventKey:
			var key: InputEventKey = event
			return key.as_text_physical_keycode() if key.physical_keycode else key.as_text()
		if not _uses_gamepad and event is InputEventMouseButton:
			return event.as_text()
	return ""
