extends "res://tests/kit/kit_case.gd"
## A guard at the origin is called to LOST, as if a target had just vanished there.

const LOST := Vector3(0, 0, -5)
const FAR := Vector3(-18, 0, 18)

var player: Node3D


func before_each():
	await super()
	player = yard.add("player", FAR)
	player.use_input_actions = false
	player.crouch_input = true


## A cell whose door faces away from the origin.
func add_den(at: Vector3):
	yard.add_block(Vector3(3, 4, 0.3), at + Vector3(0, 2, 1.5))
	for side in [-1.5, 1.5]:
		yard.add_block(Vector3(0.3, 4, 3), at + Vector3(side, 2, 0))


func add_cover(at: Vector3, size: Vector3) -> LightfootCover:
	return yard.add_area(LightfootCover.new(), size, at)


func call_guards(count := 1) -> Array:
	var guards := range(count).map(func(index): return yard.add("guard", Vector3(index, 0, 0)))
	await ticks(2)
	for guard in guards:
		guard.vision.raise_alert(LOST)
	return guards


func trace(guards: Array, count: int) -> Array:
	var places := []
	for _each in count:
		await ticks()
		places.append(guards.map(func(guard): return guard.position))
	return places


func test_a_player_who_runs_round_a_corner_and_hides_is_found():
	yard.add_block(Vector3(8, 4, 8), Vector3(5, 2, -8))
	yard.add_block(Vector3(0.3, 4, 2), Vector3(4, 2, -13))
	var guard = yard.add("guard", Vector3(0, 0, -2))
	player.crouch_input = false
	player.sprint_input = true
	player.teleport(Vector3(0, 0, -11))
	await until_task(guard, Guard.Task.CHASE, 2)
	for corner in [Vector3(0, 0, -14.6), Vector3(4.8, 0, -14.6), Vector3(4.8, 0, -12.6)]:
		while player.position.distance_to(corner) > 0.3:
			player.steer(player.position.direction_to(corner))
			await ticks()
	player.steer(Vector3.ZERO)
	player.crouch_input = true
	await until_task(guard, Guard.Task.SEARCH, 6)
	await until(func(): return player.is_caught, 15, "the catch")


func test_he_does_not_search_beyond_ground_that_he_was_watching():
	for side in [-1, 1]:
		yard.add_block(Vector3(0.3, 5, 13), Vector3(side * 1.2, 2.5, -5.5))
	yard.add_block(Vector3(2.4, 5, 0.3), Vector3(0, 2.5, 1))
	var guard = yard.add("guard")
	guard.chase_scale = 0.1
	player.teleport(Vector3(0, 0, -4))
	await until_task(guard, Guard.Task.CHASE, 2)
	player.teleport(FAR)
	await until_task(guard, Guard.Task.SEARCH, 6)
	await until_task(guard, Guard.Task.RETURN, 10)
	check(guard.position.z > -6.0, "he left the corridor")


func test_he_looks_into_cover():
	var grass := Vector3(5.4, 0, -9.5)
	add_cover(grass, Vector3(0.8, 1, 0.8)).crouch_only = true
	player.teleport(grass)
	await ticks(10)
	await call_guards()
	await until(func(): return player.is_caught, 20, "the catch")


func test_he_searches_up_a_ladder():
	yard.add_tower(Vector3(0, 0, -6.7))
	player.teleport(Vector3(1, 5, -11))
	await call_guards()
	await until(func(): return player.is_caught, 35, "the catch")


func test_their_paths_are_the_same_wherever_the_player_really_is():
	var den := Vector3(5, 0, -8)
	add_den(den)
	var traces := []
	for place in [den, FAR]:
		player.teleport(place)
		var guards := await call_guards(2)
		var is_seen := func(guard): return guard.vision.awareness > 0.0
		var steps := []
		while not guards.any(is_seen) and steps.size() < (traces[0].size() if traces else 900):
			steps += await trace(guards, 1)
		check_eq(guards.any(is_seen), place == den, "he is found")
		traces.append(steps)
		guards.map(func(guard): guard.free())
	check(traces[0].size() > 180 and traces[0] == traces[1], "the paths differ")


func test_he_keeps_within_his_radius_gives_up_and_walks_home():
	add_den(Vector3(3, 0, -7))
	add_den(Vector3(-12, 0, -14))
	var guard = (await call_guards())[0]
	guard.get_node("Search").radius = 7.0
	var farthest := 0.0
	await until_task(guard, Guard.Task.SEARCH, 5)
	while guard.task == Guard.Task.SEARCH:
		farthest = maxf(farthest, guard.position.distance_to(LOST))
		await ticks()
	check(farthest > 3.0 and farthest < 7.5, "he went %s m" % farthest)
	await until_task(guard, Guard.Task.PATROL, 20)
	check_near(guard.position, Vector3.ZERO, 0.4)


func test_two_guards_share_two_hiding_places_out():
	var places := [Vector3(-7, 0, -7), Vector3(7, 0, -7)]
	for place in places:
		add_cover(place, Vector3(1, 2, 1))
	var guards := await call_guards(2)
	var visitors := [{}, {}]
	for frame in await trace(guards, 720):
		for place in 2:
			for guard in 2:
				if frame[guard].distance_to(places[place]) < 2.0:
					visitors[place][guard] = true
	check_eq(visitors.map(func(it): return it.size()), [1, 1])
	check(visitors[0] != visitors[1], "one guard went to both")


func test_a_shared_search_goes_on_the_same_after_a_load():
	add_den(Vector3(5, 0, -8))
	var guards := await call_guards(3)
	await ticks(130)
	var bytes := Lightfoot.capture_level(yard)
	var first := await trace(guards, 240)
	check_eq(Lightfoot.restore_level(yard, bytes), OK)
	check_eq(Lightfoot.capture_level(yard), bytes)
	check(await trace(guards, 240) == first, "the paths differ")


func test_with_search_off_he_only_looks_around():
	var guard = (await call_guards())[0]
	guard.get_node("Search").enabled = false
	await until_task(guard, Guard.Task.SEARCH, 5)
	await until_task(guard, Guard.Task.RETURN, 9)
	check_near(guard.position, LOST, 1.3)


func test_he_is_keener_for_wary_time_after_a_chase_or_a_find():
	var ahead := Vector3(0, 0.9, -3)
	for cause in ["chase", "find"]:
		var guard = yard.add("guard")
		guard.get_node("Search").wary_time = 2.0
		var calm := Lightfoot.capture_level(yard)
		var bait := LightfootEvidence.new() if cause == "find" else Node3D.new()
		bait.position = ahead
		if cause == "chase":
			bait.add_to_group("player")
		yard.add_child(bait)
		await until(func(): return guard.vision.time_to_spot_player < 0.7, 2, cause)
		bait.free()
		await ticks(90)
		check_near(guard.vision.time_to_spot_player, 0.35, 1e-6, cause)
		if cause == "find":
			check_eq(Lightfoot.restore_level(yard, calm), OK)
		else:
			await ticks(40)
		check_eq([guard.vision.time_to_spot_player, guard.vision.drain_rate], [0.7, 0.5], cause)
		guard.free()
