extends Node
## Adds the actions that Godot has no default for. A game defines its own in the Input Map.

const KEYS: Dictionary[StringName, Array] = {
	&"example_left": [KEY_A, KEY_LEFT],
	&"example_right": [KEY_D, KEY_RIGHT],
	&"example_forward": [KEY_W, KEY_UP],
	&"example_back": [KEY_S, KEY_DOWN],
	&"example_crouch": [KEY_C],
	&"example_sprint": [KEY_SHIFT],
	&"example_dash": [KEY_SHIFT],
}


func _enter_tree() -> void:
	for action in KEYS:
		if InputMap.has_action(action):
			continue
		InputMap.add_action(action)
		for key: Key in KEYS[action]:
			var event := InputEventKey.new()
			event.physical_keycode = key
			InputMap.action_add_event(action, event)
