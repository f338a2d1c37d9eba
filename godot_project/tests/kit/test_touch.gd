extends "res://tests/kit/kit_case.gd"
## The touch controls, worked by the events that a touch screen sends.

const ONE_PHYSICS_ENGINE := true

var _player
var _hud
var _controls: Control


func before_each():
	await super()
	_player = yard.add("player")
	_hud = yard.add("hud")
	_controls = _hud.get_node("TouchControls")
	await ticks(10)


## Where a part is on the screen. `offset` is in the controls' own units.
func _place(part: String, offset := Vector2.ZERO) -> Vector2:
	var middle: Vector2 = _controls.get_node(part).get_global_rect().get_center()
	return get_viewport().get_final_transform() * (middle + offset * _controls.scale)


func _touch(finger: int, part: String, is_down := true):
	var event := InputEventScreenTouch.new()
	event.index = finger
	event.position = _place(part)
	event.pressed = is_down
	Input.parse_input_event(event)
	await ticks(2)


func _slide(finger: int, part: String, offset: Vector2):
	var event := InputEventScreenDrag.new()
	event.index = finger
	event.position = _place(part, offset)
	Input.parse_input_event(event)
	await ticks(2)


func _tap(part: String):
	await _touch(0, part)
	await _touch(0, part, false)


func _shown() -> Array:
	var shown := _controls.get_children().filter(func(it): return it.is_visible_in_tree())
	return shown.map(func(it): return str(it.name))


func test_a_touch_shows_them_and_a_key_hides_them():
	check_eq(_shown(), [])
	await _tap("Look")
	check_eq(_shown(), ["Look", "Stick", "Jump", "Crouch", "Dash", "Throw", "Use"])
	check(not _hud.get_node("Prompt").names_key)
	for is_down in [true, false]:
		var key := InputEventKey.new()
		key.physical_keycode = KEY_K
		key.pressed = is_down
		Input.parse_input_event(key)
	await ticks(2)
	check_eq(_shown(), [])
	_controls.enabled = false
	await _tap("Look")
	check_eq(_shown(), [], "switched off")


func test_only_buttons_that_would_do_something_are_shown():
	_player.free()
	yard.add("first_person_player").get_node("Dash").enabled = false
	yard.add_child(LightfootSaves.new())
	await _tap("Look")
	check_eq(_shown().slice(4), ["Throw", "Use", "LeanLeft", "LeanRight", "Save", "Load"])


func test_the_stick_walks_at_its_rim_and_sprints_beyond_it():
	await _touch(0, "Stick")
	await _slide(0, "Stick", Vector2(100, 0))
	await ticks(30)
	var walk: Vector3 = _player.velocity
	check_near(walk.normalized(), Vector3.RIGHT, 0.01)
	await _slide(0, "Stick", Vector2(45, 0))
	await ticks(30)
	check(_player.velocity.x > 0.2 * walk.x and _player.velocity.x < 0.6 * walk.x, "half way")
	await _slide(0, "Stick", Vector2(200, 0))
	await ticks(30)
	check(_player.velocity.x > 1.2 * walk.x, "it sprints")
	await _touch(0, "Stick", false)
	await ticks(30)
	check_eq(_player.velocity, Vector3.ZERO)
	check_eq(_player.camera.rotation.y, 0.0, "the stick never turns the view")


func test_three_fingers_walk_look_and_jump_at_once():
	var signals := watch(_player, ["jumped"])
	await _touch(7, "Stick")
	await _touch(3, "Look")
	await _slide(7, "Stick", Vector2(0, -90))
	await _slide(3, "Look", Vector2(180, 0))
	await _touch(5, "Jump")
	await _touch(3, "Look", false)
	check_near(_player.camera.rotation_degrees.y, -45.0, 0.01, "a quarter of the short side")
	check_eq(signals.count("jumped"), 1)
	check(Input.is_action_pressed(&"move_forward") and Input.is_action_pressed(&"jump"))


func test_a_tap_crouches_and_the_next_stands_up():
	await _tap("Crouch")
	check(_player.is_crouching())
	await _tap("Crouch")
	check(not _player.is_crouching())


func test_nothing_stays_held_once_they_are_paused_hidden_or_gone():
	for end in [func(): get_tree().paused = true, _hud.hide, _hud.free]:
		get_tree().paused = false
		_hud.show()
		await _tap("Crouch")
		await _touch(1, "Stick")
		await _slide(1, "Stick", Vector2(90, 0))
		check(Input.is_action_pressed(&"crouch") and Input.is_action_pressed(&"move_right"))
		end.call()
		await ticks(2)
		check(not Input.is_action_pressed(&"crouch") and not Input.is_action_pressed(&"move_right"))


func test_a_games_own_button_comes_before_them():
	var button := Button.new()
	_hud.add_child(button)
	button.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)
	var signals := watch(button, ["gui_input"])
	await _tap("Crouch")
	check(signals.count("gui_input") > 0 and not _player.is_crouching())
