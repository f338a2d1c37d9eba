extends "res://tests/sample/sample_case.gd"


func describe_world():
	return [
		game.tick,
		player.mover.name,
		player.mover.transform,
		gate_guard.transform,
		keep_guard.transform,
		gate_guard.vision.alert_level,
		keep_guard.vision.alert_level,
		game.get_node("Ferry").capture_state(),
		game.get_node("LampSwitch").lamp.visible,
	]


func get_caught():
	await place(9.2, COURTYARD_HEIGHT, -51)
	await tap_key(KEY_TAB)
	await tap_key(KEY_E)
	await place(gate_guard.position.x - 2.5, COURTYARD_HEIGHT, -57.5)
	await until(func(): return screen_title() == "Caught!", 20, "getting caught")


func test_a_checkpoint_puts_back_the_player_the_guards_and_the_lamp():
	var saved := []
	game.checkpoint_reached.connect(func(_at): saved.assign(describe_world()))
	await place(0, 4, -44.5)
	await pilot.walk_to(0.0, -47.0)
	await get_caught()
	game.retry()
	check_eq(describe_world(), saved)
	await ticks(120)
	check(game.playing)
	check_eq(events.count("checkpoint_reached"), 1)


func test_the_guards_repeat_their_walk_after_a_retry():
	await place(0, 4, -45.6)
	check_eq(events.count("checkpoint_reached"), 1)
	var walks := []
	for attempt in 2:
		game.retry()
		await ticks(600)
		walks.append(describe_world())
	check_eq(walks[1], walks[0])


func test_the_caught_screen_s_first_button_goes_back_to_the_checkpoint():
	await place(0, 4, -45.6)
	await get_caught()
	await ticks(30)
	await tap_button(JOY_BUTTON_A)
	check_eq(screen_title(), "")
	check_near(player.get_feet(), Vector3(0, 4, -45.6), 0.02)
	await pilot.walk_to(0.0, -47.0)
	check(game.playing)


func test_starting_again_forgets_the_checkpoints():
	var start := player.get_feet()
	await place(0, 4, -45.6)
	await get_caught()
	game.screen.get_node("%Restart").pressed.emit()
	check_eq(game.tick, 0)
	check_near(player.get_feet(), start, 0.01)
	check(not game.get_node("Checkpoints/Courtyard").lit)
	await pilot.play_level()
	check_eq(events.count("goal_reached"), 1)
