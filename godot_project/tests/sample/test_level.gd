extends "res://tests/sample/sample_case.gd"

const Autoplay := preload("res://game/run/autoplay.gd")


## Plays a way in by the keys, and checks that it ends in the treasury with no guard the wiser.
func check_way(way: Callable):
	var guards := watch(Lightfoot, ["player_spotted"])
	await way.call()
	var feet := player.get_feet()
	check(absf(feet.x) < 4.6 and feet.z < -12.4 and feet.y < 0.1, "he is at %s" % feet)
	check_eq([guards.names(), events.names()], [[], []])


func test_the_key_opens_the_front_door():
	await check_way(pilot.enter_by_key)
	check(not game.get_node("Door").is_open, "he has shut it behind him")


func test_the_roofs_lead_to_the_hatch_by_a_ladder_and_an_air_jump():
	var playback = player.get_thief().get_node("AnimationTree")["parameters/playback"]
	var states := {}
	pilot.ticked.connect(func(): states[playback.get_current_node()] = true)
	await check_way(pilot.enter_by_roofs)
	for state in [&"Walk", &"Climb", &"Jump", &"DoubleJump", &"Fall"]:
		check(state in states, "%s is not among %s" % [state, states.keys()])


func test_the_sentry_can_be_knocked_out():
	await check_way(pilot.enter_by_force)
	check(game.get_node("Guards/Sentry/Knockout").is_down)


func test_the_boat_leaves_only_with_the_moonstone():
	for cup in game.get_node("Cups").get_children():
		cup.use(player.mover)
	await place(game.exit.position.x, 0, game.exit.position.z)
	check_eq([game.playing, hud("Goal").text], [true, "Steal the moonstone"])
	await place(0, 1, -15.5)
	check_eq(hud("Goal").text, "Back to the boat")
	await win()
	check_eq([events.names(), screen_title()], [["goal_reached"], "The moonstone is yours"])
	check("Loot 650" in game.screen.get_node("%Message").text)


func test_every_mover_splashes_into_the_lake():
	for index in 3:
		await ticks(2)
		player.switch_to(index)
		await pilot.walk_to(-5.0, 3.0)
		check_eq(screen_title(), "Splash!", player.mover.name)
		game.retry()


func test_hints_name_the_controls_of_the_device_in_use():
	await place(-2.5, 0, -2)
	await tap_key(KEY_C)
	check("Hold C to hide" in hud("Hint").text)
	await tap_button(JOY_BUTTON_B)
	check("Hold B to hide" in hud("Hint").text)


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
	var before := [game.tick, watchman.position]
	await ticks(30)
	check_eq([game.tick, watchman.position], before)
	check_eq(screen_title(), "Paused")
	await tap_key(KEY_ESCAPE)
	check(game.tick > before[0])


func test_the_recorded_route_fails_once_the_walk_is_retuned():
	var autoplay := Autoplay.new(game)
	add_child(autoplay)
	player.mover.walk_speed = 4.0
	check(not await autoplay.play(Autoplay.found_route()))
