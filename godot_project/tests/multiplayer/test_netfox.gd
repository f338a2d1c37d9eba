extends "res://tests/multiplayer/netfox_case.gd"


func test_every_tick_that_is_run_again_is_the_same_and_its_signals_come_once():
	add_ground()
	for kind in MOVERS:
		await check_rollback_changes_nothing([kind])


func test_two_players_that_touch_rewind_together():
	add_ground()
	var result := await check_rollback_changes_nothing(BODIES)
	check_near(result.nearest, 0.8, 0.03, "they met, and did not overlap")


func test_the_input_follows_the_camera_and_keeps_a_tap_for_one_tick():
	var input := add_glued(BODIES[1], Vector3.ZERO).input
	input.camera = add_box(Vector3.ONE, Vector3.UP * 9.0, Vector3(0, 90, 0))
	var is_new := not InputMap.has_action(&"dash")
	if is_new:
		InputMap.add_action(&"dash")
	Input.action_press(&"move_forward")
	for pressed in [true, false]:
		var event := InputEventAction.new()
		event.action = &"jump"
		event.pressed = pressed
		Input.parse_input_event(event)
		Input.flush_buffered_events()
	for expected in [true, false]:
		_time.emit_signal("before_tick_loop")
		check_eq(input.jump, expected)
		check_near(input.move, Vector2.LEFT, 1e-5)
	Input.action_release(&"move_forward")
	if is_new:
		InputMap.erase_action(&"dash")
