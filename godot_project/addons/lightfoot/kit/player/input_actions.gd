## The kit's controls. An action that the project already has is left as it is.

const DEAD_ZONE := 0.2
const ANY_DEVICE := -1
const KEYS: Dictionary[StringName, Array] = {
	&"move_left": [KEY_A, KEY_LEFT],
	&"move_right": [KEY_D, KEY_RIGHT],
	&"move_forward": [KEY_W, KEY_UP],
	&"move_back": [KEY_S, KEY_DOWN],
	&"jump": [KEY_SPACE],
	&"crouch": [KEY_C],
	&"sprint": [KEY_SHIFT],
	&"dash": [KEY_Q],
	&"use": [KEY_E],
	&"throw": [KEY_F],
	&"lean_left": [KEY_Z],
	&"lean_right": [KEY_X],
	&"quick_save": [KEY_F5],
	&"quick_load": [KEY_F9],
}
const BUTTONS: Dictionary[StringName, JoyButton] = {
	&"jump": JOY_BUTTON_A,
	&"crouch": JOY_BUTTON_B,
	&"sprint": JOY_BUTTON_LEFT_SHOULDER,
	&"dash": JOY_BUTTON_X,
	&"use": JOY_BUTTON_Y,
	&"throw": JOY_BUTTON_RIGHT_SHOULDER,
	&"lean_left": JOY_BUTTON_DPAD_LEFT,
	&"lean_right": JOY_BUTTON_DPAD_RIGHT,
}
## A stick's axis, and which way it is pushed.
const STICKS: Dictionary[StringName, Array] = {
	&"move_left": [JOY_AXIS_LEFT_X, -1.0],
	&"move_right": [JOY_AXIS_LEFT_X, 1.0],
	&"move_forward": [JOY_AXIS_LEFT_Y, -1.0],
	&"move_back": [JOY_AXIS_LEFT_Y, 1.0],
	&"look_left": [JOY_AXIS_RIGHT_X, -1.0],
	&"look_right": [JOY_AXIS_RIGHT_X, 1.0],
	&"look_up": [JOY_AXIS_RIGHT_Y, -1.0],
	&"look_down": [JOY_AXIS_RIGHT_Y, 1.0],
}


static func add_missing() -> void:
	for action: StringName in KEYS.keys() + STICKS.keys():
		if not InputMap.has_action(action):
			InputMap.add_action(action, DEAD_ZONE)
			for event in _events_of(action):
				event.device = ANY_DEVICE
				InputMap.action_add_event(action, event)


static func _events_of(action: StringName) -> Array[InputEvent]:
	var events: Array[InputEvent] = []
	for code: Key in KEYS.get(action, []):
		var key := InputEventKey.new()
		key.physical_keycode = code
		events.append(key)
	if action in BUTTONS:
		var button := InputEventJoypadButton.new()
		button.button_index = BUTTONS[action]
		events.append(button)
	if action in STICKS:
		var stick := InputEventJoypadMotion.new()
		stick.axis = STICKS[action][0]
		stick.axis_value = STICKS[action][1]
		events.append(stick)
	return events
