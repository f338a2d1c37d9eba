extends "res://tests/sample/sample_case.gd"

const Autoplay := preload("res://game/run/autoplay.gd")

const SHAFT_Z := -97.0


func test_the_level_is_played_to_its_goal_unseen():
	var guards := watch(Lightfoot, ["player_spotted"])
	var air_jumps := []
	player.mover.double_jumped.connect(func(): air_jumps.append(player.get_feet()))
	await pilot.play_level()
	check_eq(events.count("checkpoint_reached"), 5)
	check_eq(events.count("goal_reached"), 1)
	check_eq(events.count("run_failed"), 0)
	check_eq(guards.count("player_spotted"), 0)
	# At the sea wall and at the ledge. In the shaft the pilot presses by the clock, in the air too.
	check_eq(air_jumps.filter(func(at): return at.z > SHAFT_Z).size(), 2)
	check_eq(screen_title(), "The moonstone is yours")


func test_the_animation_tree_passes_through_every_state():
	var playback = player.get_thief().get_node("AnimationTree")["parameters/playback"]
	var states := {}
	pilot.ticked.connect(func(): states[playback.get_current_node()] = true)
	await pilot.wait(10)
	await pilot.climb_sea_wall()
	await pilot.walk_to(0.0, -21.8)
	await pilot.wait(30)
	for state in [&"Idle", &"Walk", &"Jump", &"DoubleJump", &"Fall"]:
		check(state in states, "%s is not among %s" % [state, states.keys()])


func test_no_mover_climbs_the_sea_wall_in_one_jump():
	for index in 3:
		await place(0, 1.6, -11.5)
		player.switch_to(index)
		pilot.walk_to(0.0, -14.0)
		await pilot.jump(70)
		check_near(player.get_feet().y, 1.6, 0.05, player.mover.name)
		await place(0, 4, -14)


func test_a_full_jump_meets_the_spikes():
	await place(0, 4, -18)
	await pilot.hop_gap(30)
	check_eq(screen_title(), "Ouch!")


func test_any_quick_tap_clears_the_gap():
	for index in 2:
		for held_ticks in [1, 4, 7]:
			await place(0, 4, -18)
			player.switch_to(index)
			await pilot.hop_gap(held_ticks)
			check(game.playing, "%s, held for %d ticks" % [player.mover.name, held_ticks])


func test_walking_does_not_clear_the_gap():
	await place(0, 4, -18)
	await pilot.walk_to(0.0, -25.0)
	check_eq(screen_title(), "Splash!")


func test_the_ferry_carries_every_mover():
	for index in 3:
		await place(0, 4, -27.2)
		player.switch_to(index)
		await pilot.ride_ferry()
		check_near(player.get_feet(), Vector3(0, 4, -40.6), 0.2, player.mover.name)


func test_the_crawlway_stops_a_standing_player():
	await place(0, 4, -40)
	hold_key(KEY_W, true)
	await ticks(60)
	hold_key(KEY_W, false)
	check(player.get_feet().z > -41.5)


func test_hints_name_the_controls_of_the_device_in_use():
	await place(0, 4, -40)
	await tap_key(KEY_C)
	check_eq(hud("Hint").text, "Hold C to crawl under the fence.")
	await tap_button(JOY_BUTTON_B)
	check_eq(hud("Hint").text, "Hold B to crawl under the fence.")


func test_the_gamepad_walks_and_jumps():
	var moves := watch(player.mover)
	var stick := InputEventJoypadMotion.new()
	stick.axis = JOY_AXIS_LEFT_Y
	stick.axis_value = -0.5
	send(stick)
	await ticks(20)
	check_near(player.mover.velocity.z, -4.5 / 2, 0.3, "half a stick is half speed")
	await tap_button(JOY_BUTTON_A)
	stick = stick.duplicate()
	stick.axis_value = 0.0
	send(stick)
	check_eq(moves.count("jumped"), 1)


func test_pausing_stops_the_clock_and_the_guards():
	await tap_key(KEY_ESCAPE)
	var before := [game.tick, gate_guard.position]
	await ticks(30)
	check_eq([game.tick, gate_guard.position], before)
	check_eq(screen_title(), "Paused")
	await tap_key(KEY_ESCAPE)
	check(game.tick > before[0])


func test_the_recorded_route_fails_once_the_jump_is_retuned():
	var autoplay := Autoplay.new(game)
	add_child(autoplay)
	player.mover.double_jump_speed = 4.0
	check(not await autoplay.play(Autoplay.found_route()))
