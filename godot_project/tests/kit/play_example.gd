extends SceneTree
## Walks and jumps in the kit's example, whose path is the user argument. Then loses it in both
## ways, and says so each time that it starts again.


func _initialize():
	create_timer(30.0).timeout.connect(quit.bind(1))
	change_scene_to_file(OS.get_cmdline_user_args()[0])
	await scene_changed
	if not await _walks_and_jumps(current_scene.get_node("Player")):
		push_error("the player does not answer the keys")
	for ending in ["a catch", "a fall"]:
		var before_guard = current_scene.get_node("Guard").to_global(Vector3(0, 0, -2))
		var place = before_guard if ending == "a catch" else Vector3(100, 0, 0)
		current_scene.get_node("Player").teleport(place)
		await scene_changed
		print("restarted after ", ending)
	quit()


func _walks_and_jumps(player):
	await create_timer(0.5).timeout
	var start = player.position
	for key in [KEY_S, KEY_SPACE]:
		_press(key, true)
	await create_timer(0.3).timeout
	for key in [KEY_S, KEY_SPACE]:
		_press(key, false)
	var moved = player.position - start
	return moved.y > 0.5 and moved.slide(Vector3.UP).length() > 0.2


func _press(key, is_down):
	var event = InputEventKey.new()
	event.physical_keycode = key
	event.pressed = is_down
	Input.parse_input_event(event)
