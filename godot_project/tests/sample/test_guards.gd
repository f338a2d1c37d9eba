extends "res://tests/sample/sample_case.gd"


func mark_of(guard):
	return guard.get_node("Mark").text


func test_both_guards_keep_walking_their_routes():
	for guard in [watchman, keeper]:
		for point in guard.patrol.curve.point_count:
			var spot = guard.patrol.to_global(guard.patrol.curve.get_point_position(point))
			await until(func(): return guard.position.distance_to(spot) < 0.5, 25, str(spot))
		check_eq(mark_of(guard), "")


func test_standing_in_a_patrol_s_way_gets_the_player_caught():
	await place(-1, 0, -9.2)
	await until(func(): return mark_of(watchman) == "?", 3, "suspicion")
	check_eq(hud("KitHud").arrows.meters.size(), 1)
	await until(func(): return watchman.task == Guard.Task.CHASE, 3, "the chase")
	check(game.playing, "being spotted does not end the game")
	await until(func(): return screen_title() == "Caught!", 3, "the caught screen")
	await ticks(2)
	check_eq(mark_of(watchman), "!")
	check_eq(mark_of(keeper), "?!", "the colleague is called")
	var feet := player.get_feet()
	hold_key(KEY_S, true)
	await ticks(20)
	hold_key(KEY_S, false)
	check_near(player.get_feet(), feet, 0.01, "a caught player cannot walk off")


func test_walking_up_to_the_sentry_over_the_gravel_is_heard():
	watchman.vision.enabled = false
	var noises := watch(game.get_node("Guards/Sentry").vision, ["noise_heard"])
	await place(7.1, 0, -11)
	await pilot.walk_to(7.1, -12.8)
	check(noises.count("noise_heard") > 0)


func test_a_pebble_draws_the_watchman():
	var noises := watch(watchman.vision, ["noise_heard"])
	await tap_key(KEY_F)
	await until(func(): return noises.count("noise_heard") > 0, 3, "the noise")
	await ticks(2)
	check_eq([watchman.task, mark_of(watchman)], [Guard.Task.INVESTIGATE, "?"])


func test_the_camera_calls_the_guards_to_a_thief_who_lingers():
	await place(0, 0.02, -16.5)
	await until(func(): return mark_of(watchman) == "?!", 10, "the alarm")


func test_the_gem_is_dark_on_the_dock_and_lights_up_by_a_lamp():
	check_eq(hud("KitHud").light_gem.caption.text, "In the dark")
	await place(1.5, 0, -11)
	check_eq(hud("KitHud").light_gem.caption.text, "In the light")
