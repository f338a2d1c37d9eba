extends "res://tests/kit/kit_case.gd"


func _exit_tree():
	InputMap.load_from_project_settings()


func forget_actions():
	for action in InputMap.get_actions():
		if not action.begins_with("ui_"):
			InputMap.erase_action(action)


func hold(event: InputEvent, count: int):
	for held in [true, false]:
		event = event.duplicate()
		event.set("pressed", held)
		if not held:
			event.set("axis_value", 0.0)
		Input.parse_input_event(event)
		Input.flush_buffered_events()
		await ticks(count if held else 20)


func key(code: Key) -> InputEvent:
	var event := InputEventKey.new()
	event.physical_keycode = code
	return event


func test_keys_and_a_gamepad_work_in_a_project_with_no_actions():
	forget_actions()
	var player = yard.add("player")
	var moves := watch(player, ["jumped", "crouch_changed"])
	await hold(key(KEY_W), 60)
	check_near(player.position, Vector3(0, 0, -player.walk_speed), 0.15)
	var start: Vector3 = player.position
	await hold(key(KEY_Q), 2)
	check_near(player.position.distance_to(start), player.get_node("Dash").distance, 0.3)
	await hold(key(KEY_C), 2)
	var button := InputEventJoypadButton.new()
	button.device = 1
	button.button_index = JOY_BUTTON_A
	await hold(button, 2)
	check_eq(moves.names(), ["crouch_changed", "crouch_changed", "jumped"])


func test_the_project_s_own_action_is_left_alone():
	forget_actions()
	InputMap.add_action(&"jump")
	InputMap.action_add_event(&"jump", key(KEY_J))
	yard.add("player")
	yard.add("player", Vector3(3, 0, 0))
	check_eq(InputMap.action_get_events(&"jump").size(), 1)
	check_eq(InputMap.action_get_events(&"move_left").size(), 3)


func test_forward_is_the_way_that_the_player_was_placed_and_then_the_camera_s():
	var player = yard.add("player", Vector3(5, 0, 5), 90)
	await hold(key(KEY_W), 30)
	check_near((player.position - Vector3(5, 0, 5)).normalized(), Vector3.LEFT, 0.01)
	var stick := InputEventJoypadMotion.new()
	stick.axis = JOY_AXIS_RIGHT_X
	stick.axis_value = 1.0
	await hold(stick, roundi(90.0 / player.camera.stick_sensitivity * 60))
	var start: Vector3 = player.position
	await hold(key(KEY_W), 30)
	check_near((player.position - start).normalized(), Vector3.FORWARD, 0.06)
	check_near(-player.get_node("Thief").global_basis.z, Vector3.FORWARD, 0.06)
	check_near(player.camera.global_position, player.position, 0.1)
	check_near(player.camera.arm.get_hit_length(), player.camera.arm.spring_length, 0.01)


func test_the_hud_points_at_each_watcher_and_tells_of_the_catch():
	var hud = yard.add("hud")
	await ticks(2)
	check(not hud.light_gem.visible, "there is no player yet")
	var player = yard.add("player")
	var ahead = yard.add("guard", Vector3(0, 0, -6), 180)
	await ticks(10)
	var right = yard.add("guard", Vector3(6, 0, 0), 90)
	await ticks(10)
	check_near(Vector2(hud.arrows.bearings[0], hud.arrows.bearings[1]), Vector2(0, PI / 2), 0.05)
	check_near(hud.arrows.meters[0], ahead.vision.awareness, 0.03)
	check_near(hud.arrows.meters[1], right.vision.awareness, 0.03)
	check(not hud.caught_label.visible)
	await until(func(): return hud.caught_label.visible, 4, "the catch")
	check(not player.use_input_actions)
	player.free()
	await ticks(2)
	check(not hud.arrows.visible and not hud.caught_label.visible)


func test_the_gem_is_dark_only_where_darkness_hides():
	var hud = yard.add("hud")
	yard.add("player", Vector3(0, 0, 8))
	var guard = yard.add("guard")
	await ticks(2)
	check_eq(hud.light_gem.caption.text, "In the light")
	guard.vision.min_light_level = 0.25
	await ticks(2)
	check_eq(hud.light_gem.caption.text, "In the dark")


func test_a_guard_who_needs_no_light_lights_the_gem_only_where_he_could_see():
	var hud = yard.add("hud")
	yard.add("player", Vector3(0, 0, 15))
	yard.add("guard").vision.min_light_level = 0.25
	yard.add_block(Vector3(0.2, 4, 4), Vector3(2, 2, 15))
	var camera := GuardVision.new()
	yard.add_child(camera)
	for row in [
		[Vector3(0, 2, -9), "player", "In the dark"],
		[Vector3(4, 2, 15), "player", "In the dark"],
		[Vector3(-4, 2, 15), "player", "In the light"],
		[Vector3(-4, 2, 15), "rats", "In the dark"],
	]:
		camera.position = row[0]
		camera.target_group = row[1]
		await ticks(2)
		check_eq(hud.light_gem.caption.text, row[2], str(row))


func test_the_gem_measures_a_player_who_has_no_target_node():
	var hud = yard.add("hud")
	yard.add("player", Vector3(0, 0, 8)).get_node("LightfootTarget").free()
	yard.add("guard").vision.min_light_level = 0.25
	await ticks(2)
	check_eq(hud.light_gem.caption.text, "In the dark")


func test_a_level_with_no_script_restarts_after_a_catch_and_after_a_fall():
	var play := ["--script", "res://tests/kit/play_example.gd", "--", "res://examples/kit.tscn"]
	var game := start_godot(["--fixed-fps", "60"] + play)
	check_eq(await game.finish(), 0)
	check_eq(game.lines_after("restarted after").size(), 2)
