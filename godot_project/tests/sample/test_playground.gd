extends "res://tests/sample/example_case.gd"


func before_each():
	await open("playground")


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


func test_stairs_and_slopes_are_climbed_or_not_as_signed():
	var heights := {LowStairs = 1.2, HighStairs = 2.1, HighStep = 0, Slope = 2.2, SteepSlope = 2.2}
	heights.Cliff = 0
	for station in heights:
		await go_to(station)
		check_near(await peak_while_holding(KEY_W, 90), heights[station], 0.06, station)


func test_platforms_carry_the_player():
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


func test_crawlway_needs_a_crouch():
	await go_to("Crawlway")
	await hold(KEY_W, 30)
	check(player.position.z > -3.0)
	press(KEY_C)
	await hold(KEY_W, 100)
	check(player.position.z < -6.0)


func test_window_is_passed_by_tucking():
	await go_to("Window")
	press(KEY_SPACE)
	await hold(KEY_W, 70)
	check(player.position.z < -4.5)


func test_overhang_lets_a_grazing_head_past():
	await go_to("Overhang", Vector3(0.8, 0, -1.5))
	check_near(await peak_while_holding(KEY_SPACE, 40), 1.633, 0.02)


func test_wedge_can_be_jumped_out_of():
	await go_to("Wedge", Vector3(0, 1.5, -1.5))
	await ticks(60)
	var bottom := player.position.y
	check(bottom < 1.0)
	check_near(await peak_while_holding(KEY_SPACE, 40), bottom + 1.633, 0.02)


func test_seams_do_not_catch_and_the_corner_holds_still():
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


func test_crates_can_be_pushed():
	await go_to("Crates")
	await hold(KEY_W, 90)
	check(example.get_node("Crates/Crate").position.z < -1.5)
