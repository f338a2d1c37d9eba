extends SceneTree
## Pauses the sample in the middle of a sound, and chooses Quit by keyboard.

## Enough for the screen to fade in.
const FRAMES_PER_KEY := 30

var _keys := [KEY_ESCAPE, KEY_DOWN, KEY_DOWN, KEY_DOWN, KEY_ENTER]


func _initialize() -> void:
	change_scene_to_file("res://game/main.tscn")


# Not a coroutine, which would itself be a leak when the game quits under it.
func _process(_delta: float) -> bool:
	if Engine.get_process_frames() % FRAMES_PER_KEY != FRAMES_PER_KEY - 1:
		return false
	if _keys.is_empty():
		quit(1)
		return false
	if not paused:
		current_scene.get_node("Door").is_open = not current_scene.get_node("Door").is_open
	_tap(_keys.pop_front())
	return false


func _tap(key: Key) -> void:
	for pressed in [true, false]:
		var event := InputEventKey.new()
		event.keycode = key
		event.physical_keycode = key
		event.pressed = pressed
		Input.parse_input_event(event)
