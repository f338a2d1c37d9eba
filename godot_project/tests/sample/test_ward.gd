extends "res://tests/sample/sample_case.gd"


func test_tall_grass_hides_only_a_crouching_player():
	gate_guard.patrol = null
	gate_guard.teleport(Vector3(-1, COURTYARD_HEIGHT, -54.4))
	await place(-4.5, COURTYARD_HEIGHT, -54.4)
	check_eq(gate_guard.vision.check_sight(player.mover), GuardVision.SIGHT_CLEAR)
	Input.action_press(&"crouch")
	await ticks(120)
	check(gate_guard.vision.get_blocker(player.mover) is LightfootCover)
	check(game.playing)


func test_the_shut_door_muffles_the_gravel():
	keep_guard.patrol = null
	var noises := watch(keep_guard.vision, ["noise_heard"])
	for is_open in [false, true]:
		game.get_node("Door").is_open = is_open
		keep_guard.teleport(Vector3(0, COURTYARD_HEIGHT, -72))
		await place(0, COURTYARD_HEIGHT, -78.5)
		await pilot.walk_to(0.0, -81.0)
		check_eq(noises.count("noise_heard") > 0, is_open)


func test_the_patrol_finds_the_door_only_if_it_was_left_open():
	var finds := watch(game.get_node("Door").evidence, ["found"])
	await ticks(1200)
	check_eq(finds.count("found"), 0)
	game.restart()
	await place(0, COURTYARD_HEIGHT, -75)
	await tap_key(KEY_E)
	await place(0, 0, 0)
	await until(func(): return finds.count("found") > 0, 20, "the find")
	await ticks(2)
	check_eq(finds.args("found"), [[keep_guard.vision]])
	check_eq(keep_guard.task, Guard.Task.INVESTIGATE)
	check(game.playing)
	game.retry()
	check(not game.get_node("Door").is_open)
