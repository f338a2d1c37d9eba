extends "res://tests/sample/sample_case.gd"

const ROOF := Vector3(-11.4, 3.6, -11.5)


func describe_world():
	return [
		game.tick,
		player.mover.name,
		player.mover.transform,
		player.get_hands().items,
		watchman.transform,
		keeper.transform,
		watchman.vision.alert_level,
		game.get_node("Props/YardLamp").is_lit,
	]


func reach_checkpoint():
	await place(ROOF.x, ROOF.y, ROOF.z)


func test_a_checkpoint_puts_back_the_player_the_guards_and_the_lamp():
	var saved := []
	game.get_node("Props/RoofCheckpoint").reached.connect(func(): saved.assign(describe_world()))
	await reach_checkpoint()
	await tap_key(KEY_TAB)
	game.get_node("Key").use(player.mover)
	game.get_node("Props/YardLamp").is_lit = false
	await get_caught()
	game.retry()
	check_eq(describe_world(), saved)
	await ticks(120)
	check(game.playing)


func test_the_guards_repeat_their_walk_after_a_retry():
	await reach_checkpoint()
	var walks := []
	for attempt in 2:
		game.retry()
		await ticks(600)
		walks.append(describe_world())
	check_eq(walks[1], walks[0])


func test_the_caught_screen_s_first_button_goes_back_to_the_checkpoint():
	await reach_checkpoint()
	await get_caught()
	await ticks(30)
	await tap_button(JOY_BUTTON_A)
	check_eq(screen_title(), "")
	check_near(player.get_feet(), ROOF, 0.02)
	await pilot.walk_to(ROOF.x, ROOF.z - 2.0)
	check(game.playing)


func test_starting_again_forgets_the_checkpoints():
	var start := player.get_feet()
	await reach_checkpoint()
	await get_caught()
	game.screen.get_node("%Restart").pressed.emit()
	check_eq(game.tick, 0)
	game.retry()
	check_near(player.get_feet(), start, 0.01)
	check(not game.get_node("Props/RoofCheckpoint").is_lit)


func test_a_quick_save_by_any_thief_loads_in_a_new_game_even_after_a_catch():
	await tap_key(KEY_TAB)
	await place(0, 1, -15.5)
	await place(0, 0, 3)
	await tap_key(KEY_F5)
	await start_game()
	await get_caught()
	await tap_key(KEY_F9)
	check_eq([game.playing, player.mover.name, game.exit.loot], [true, &"VariableJumpBody", 500])
	check_near(player.get_feet(), Vector3(0, 0, 3), 0.02)
	await pilot.follow([Vector2(0, 1.3), Vector2(3.4, 1.3)])
	check_eq(events.count("goal_reached"), 1)
