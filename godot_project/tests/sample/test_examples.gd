extends "res://tests/case.gd"
## Each of the movers' examples does what its caption says, played by its own keys.

var example: Node3D
var player: Node3D
var held := {}


func _exit_tree():
	for key in held.keys():
		release(key)


func open(example_name):
	example = load("res://examples/%s.tscn" % example_name).instantiate()
	add_child(example)
	player = example.get_node("Player")
	await ticks(10)


func press(key, pressed := true):
	var event := InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.pressed = pressed
	held[key] = true
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func release(key):
	press(key, false)


func hold(key, tick_count):
	press(key)
	await ticks(tick_count)
	release(key)


func go_to(station, offset := Vector3(0, 0, 1)):
	player.teleport(example.get_node(str(station)).position + offset + Vector3.UP * 0.01)
	await ticks(5)


## The highest that the player gets while a key is held.
func peak_while_holding(key, tick_count):
	var peak := -INF
	press(key)
	for _each in tick_count:
		await ticks()
		peak = maxf(peak, player.position.y)
	release(key)
	return peak


## The camera's largest rise or fall in one tick while a key is held.
func largest_jolt(key, tick_count):
	var camera := get_viewport().get_camera_3d()
	var jolt := 0.0
	press(key)
	for _each in tick_count:
		var before := camera.global_position.y
		await ticks()
		jolt = maxf(jolt, absf(camera.global_position.y - before))
	release(key)
	return jolt


func test_double_jump_character_reaches_the_high_block_on_cue():
	await open("double_jump_character")
	await hold(KEY_UP, 30)
	await hold(KEY_SPACE, 2)
	while player.get_node("Cue").text != "Now!":
		await ticks()
	await hold(KEY_SPACE, 25)
	await hold(KEY_UP, 25)
	await ticks(60)
	check_near(player.position.y, 2.5, 0.02)


func test_variable_jump_body_shows_the_height_of_a_tap_and_of_a_hold():
	await open("variable_jump_body")
	await hold(KEY_SPACE, 70)
	check_eq(player.get_node("Cue").text, "1.6 m")
	await ticks(2)
	await hold(KEY_SPACE, 1)
	await ticks(40)
	check_eq(player.get_node("Cue").text, "0.3 m")


func test_arc_jump_mover_lands_on_a_block_and_comes_back_from_a_fall():
	await open("arc_jump_mover")
	await hold(KEY_UP, 22)
	press(KEY_SPACE)
	await hold(KEY_UP, 26)
	await ticks(20)
	check_near(player.position.y, 1.5, 0.02)
	player.teleport(Vector3(20, 0, 0))
	await ticks(60)
	check_near(player.position, Vector3(0, 0.5, 2), 0.02)


func test_first_person_glides_up_the_stairs():
	await open("first_person")
	var jolt = await largest_jolt(KEY_W, 120)
	check_near(player.position.y, 1.5, 0.02)
	check(jolt < 0.25 / 3, "the view jumped %s m on 0.25 m risers" % jolt)


func test_first_person_walks_where_it_looks_and_crouches():
	await open("first_person")
	player.look(Vector2(PI / 2, 0))
	press(KEY_C)
	await hold(KEY_W, 60)
	check(player.position.x > 2.0)
	check_near(player.position.z, 2.0, 0.01)
	check_near(get_viewport().get_camera_3d().global_position.y, 0.8, 0.02)


func test_side_scroller_stays_on_its_line_with_a_smooth_camera():
	await open("side_scroller")
	var steps := watch(player, ["stepped"])
	var jolt = await largest_jolt(KEY_RIGHT, 170)
	check_eq(steps.count("stepped"), 8, "four risers up and four down")
	check(jolt < 0.3 / 3, "the view jumped %s m on 0.3 m risers" % jolt)
	check(player.position.x > 11.0, "it reached the slanted pillar")
	check_eq(player.position.z, 0.0)


func test_playground_stairs_and_slopes_are_climbed_or_not_as_signed():
	await open("playground")
	var heights := {LowStairs = 1.2, HighStairs = 2.1, HighStep = 0, Slope = 2.2, SteepSlope = 2.2}
	heights.Cliff = 0
	for station in heights:
		await go_to(station)
		check_near(await peak_while_holding(KEY_W, 90), heights[station], 0.06, station)


func test_playground_platforms_carry_the_player():
	await open("playground")
	for station in ["Platform", "Lift", "Turntable"]:
		var body: Node3D = example.get_node(station + "/Body")
		player.teleport(body.global_position + Vector3(0.8, 0.3, 0))
		await ticks(30)
		var start := player.position
		var on_body := body.to_local(start)
		var farthest := 0.0
		for _each in 200:
			await ticks()
			farthest = maxf(farthest, player.position.distance_to(start))
		check(farthest > 1.0, station)
		check_near(body.to_local(player.position), on_body, 0.08, station)


func test_playground_crawlway_needs_a_crouch():
	await open("playground")
	await go_to("Crawlway")
	await hold(KEY_W, 30)
	check(player.position.z > -3.0)
	press(KEY_C)
	await hold(KEY_W, 100)
	check(player.position.z < -6.0)


func test_playground_window_is_passed_by_tucking():
	await open("playground")
	await go_to("Window")
	press(KEY_SPACE)
	await hold(KEY_W, 70)
	check(player.position.z < -4.5)


func test_playground_overhang_lets_a_grazing_head_past():
	await open("playground")
	await go_to("Overhang", Vector3(0.8, 0, -1.5))
	check_near(await peak_while_holding(KEY_SPACE, 40), 1.633, 0.02)


func test_playground_wedge_can_be_jumped_out_of():
	await open("playground")
	await go_to("Wedge", Vector3(0, 1.5, -1.5))
	await ticks(60)
	var bottom := player.position.y
	check(bottom < 1.0)
	check_near(await peak_while_holding(KEY_SPACE, 40), bottom + 1.633, 0.02)


func test_playground_seams_do_not_catch_and_the_corner_holds_still():
	await open("playground")
	await go_to("Seams", Vector3(1.05, 0.1, -0.5))
	press(KEY_D)
	await hold(KEY_W, 90)
	release(KEY_D)
	check(player.position.z < -8.4)
	await go_to("Corner")
	await hold(KEY_W, 90)
	var stopped := player.position
	await hold(KEY_W, 30)
	check_near(player.position, stopped, 0.002)


func test_playground_crates_can_be_pushed():
	await open("playground")
	await go_to("Crates")
	await hold(KEY_W, 90)
	check(example.get_node("Crates/Crate").position.z < -1.5)
