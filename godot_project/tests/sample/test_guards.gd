extends "res://tests/sample/sample_case.gd"


func mark_of(guard):
	return guard.get_node("Mark").text


func test_both_guards_keep_walking_their_routes():
	for guard in [gate_guard, keep_guard]:
		for point in guard.patrol.curve.point_count:
			var spot = guard.patrol.to_global(guard.patrol.curve.get_point_position(point))
			await until(func(): return guard.position.distance_to(spot) < 0.5, 25, str(spot))
		check_eq(mark_of(guard), "")


func test_standing_in_a_patrol_s_way_gets_the_player_caught():
	await place(-1, COURTYARD_HEIGHT, -57.5)
	await until(func(): return mark_of(gate_guard) == "?", 3, "suspicion")
	check_eq(hud("KitHud").arrows.meters.size(), 1)
	await until(func(): return gate_guard.task == Guard.Task.CHASE, 3, "the chase")
	check(game.playing, "being spotted does not end the game")
	await until(func(): return screen_title() == "Caught!", 3, "the caught screen")
	await ticks(2)
	check_eq(mark_of(gate_guard), "!")
	check_eq(mark_of(keep_guard), "?!", "the colleague is called")
	var feet := player.get_feet()
	hold_key(KEY_S, true)
	await ticks(20)
	hold_key(KEY_S, false)
	check_near(player.get_feet(), feet, 0.01, "a caught player cannot walk off")


func test_the_lit_path_gets_the_player_spotted():
	var guards := watch(Lightfoot, ["player_spotted"])
	await place(0, 4, -47)
	for spot in [Vector2(0, -59), Vector2(2.5, -61), Vector2(2.5, -64), Vector2(0, -73)]:
		await pilot.walk_to(spot.x, spot.y)
	check(guards.count("player_spotted") > 0)


func test_a_pebble_draws_a_guard_who_searches_and_returns():
	await place(9.5, COURTYARD_HEIGHT, -49.5)
	await ticks(10)
	var noises := watch(gate_guard.vision, ["noise_heard"])
	await tap_key(KEY_F)
	await place(0, 0, 0)
	if not await until(func(): return noises.count("noise_heard") > 0, 3, "the noise"):
		return
	var spot: Vector3 = noises.args("noise_heard")[0][0]
	await until(func(): return gate_guard.task == Guard.Task.SEARCH, 8, "the search")
	check_near(gate_guard.position, spot, 1.5)
	check_eq(mark_of(gate_guard), "?")
	await until(func(): return gate_guard.task == Guard.Task.RETURN, 9, "giving up")
	await until(func(): return gate_guard.task == Guard.Task.PATROL, 15, "the return")
	check_near(gate_guard.position.z, -57.5, 0.5)
	check_eq(mark_of(gate_guard), "")


func test_a_guard_finds_his_way_round_the_hedge():
	var behind_hedge := Vector3(-9.5, COURTYARD_HEIGHT, -68.5)
	await ticks(30)
	keep_guard.vision.raise_alert(behind_hedge)
	await until(func(): return keep_guard.task == Guard.Task.SEARCH, 8, "the search")
	check_near(keep_guard.position, behind_hedge, 1.3)


func test_the_switch_darkens_the_fountain_and_alarms_its_keeper():
	var beside_lamp := Vector3(1, 3.2, -63.8)
	gate_guard.vision.spot_light.hide()
	keep_guard.vision.spot_light.hide()
	var threshold := keep_guard.vision.min_light_level
	await tap_key(KEY_E)
	check(Lightfoot.get_light_level(beside_lamp, game) > threshold, "out of the switch's reach")
	await place(9.2, COURTYARD_HEIGHT, -51)
	await tap_key(KEY_E)
	check(Lightfoot.get_light_level(beside_lamp, game) < threshold)
	check_eq(mark_of(keep_guard), "?!")
	await tap_key(KEY_E)
	check(Lightfoot.get_light_level(beside_lamp, game) > threshold)


func test_the_dark_lawn_hides_the_player_in_plain_view():
	await place(-10.8, COURTYARD_HEIGHT, -58)
	await until(func(): return gate_guard.position.x < -3.0, 10, "the guard's approach")
	check_eq(gate_guard.vision.check_sight(player.mover), GuardVision.SIGHT_TOO_DARK)
	check_eq(hud("KitHud").light_gem.caption.text, "In the dark")
	await ticks(300)
	check(game.playing)


func test_the_gem_lights_up_under_a_lamp():
	await place(1, 0, -1)
	check_eq(hud("KitHud").light_gem.caption.text, "In the light")
