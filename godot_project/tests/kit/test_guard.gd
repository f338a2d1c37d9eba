extends "res://tests/kit/kit_case.gd"


func before_each():
	await super()
	yard.add_absent_player()


## How near the guard comes to a noise before he searches. He then has to get back to his post.
func investigate(guard, place: Vector3) -> float:
	var post: Transform3D = guard.transform
	await ticks(2)
	Lightfoot.make_noise(place + Vector3.UP * 0.2, 60.0, yard)
	await until_task(guard, Guard.Task.SEARCH, 25)
	var distance: float = guard.position.distance_to(place)
	await until_task(guard, Guard.Task.PATROL, 40)
	check_near(guard.position, post.origin, 0.4, "back at his post")
	check_near(guard.basis.z, post.basis.z, 0.01, "facing as he did")
	return distance


func test_he_goes_back_to_his_post_by_another_way_when_one_is_shut():
	for span in [Vector2(-20, -1), Vector2(1, 5), Vector2(7, 20)]:
		yard.add_block(Vector3(span.y - span.x, 5, 0.3), Vector3((span.x + span.y) / 2.0, 2.5, -2))
	var guard = yard.add("guard")
	guard.vision.search_time = 3.0
	await ticks(2)
	Lightfoot.make_noise(Vector3(0, 0.2, -6), 20.0, yard)
	await until_task(guard, Guard.Task.SEARCH, 5)
	yard.add_block(Vector3(2, 5, 0.3), Vector3(0, 2.5, -2))
	await until_at(guard, Vector3.ZERO, 20)


func test_he_stands_once_his_path_is_freed_or_emptied():
	for spoil in [func(path): path.free(), func(path): path.curve.clear_points()]:
		var guard = yard.add("guard")
		guard.patrol = yard.add_path([Vector3(9, 0, 0), Vector3.ZERO])
		await until_at(guard, Vector3(2, 0, 0), 3)
		spoil.call(guard.patrol)
		await ticks(120)
		check_near(guard.position, Vector3(2, 0, 0), 0.5)
		check(await investigate(guard, Vector3(2, 0, 5)) < 1.3)
		guard.free()


func test_with_no_mesh_he_walks_round_a_wall_to_a_noise():
	yard.add_block(Vector3(4, 2, 0.5), Vector3(0, 1, -3))
	check(await investigate(yard.add("guard"), Vector3(0, 0, -7)) < 1.3)


func test_he_takes_stairs_for_no_wall():
	for step in 5:
		yard.add_block(Vector3(30, 0.2, 6), Vector3(0, 0.1 + 0.2 * step, -5 - 0.3 * step))
	check(await investigate(yard.add("guard"), Vector3(0, 1, -6)) < 1.3)


func test_on_a_mesh_he_finds_the_way_out_of_a_dead_end():
	yard.add_block(Vector3(6, 3, 0.5), Vector3(0, 1.5, -2))
	for x in [-3, 3]:
		yard.add_block(Vector3(0.5, 3, 10), Vector3(x, 1.5, 3))
	await yard.bake()
	check(await investigate(yard.add("guard"), Vector3(0, 0, -6)) < 1.3)


func test_he_gives_up_on_a_noise_that_he_cannot_reach():
	yard.add_block(Vector3(40, 5, 0.5), Vector3(0, 2.5, -3))
	var guard = yard.add("guard")
	check(await investigate(guard, Vector3(0, 0, -7)) > 4.0)
	await yard.bake()
	check_near(await investigate(guard, Vector3(0, 0, -8)), 6.0, 0.6, "at the wall")


func test_he_does_not_follow_a_noise_off_the_floor():
	check(await investigate(yard.add("guard", Vector3(0, 0, -17)), Vector3(0, 0, -26)) > 6.0)


func test_a_crowd_that_comes_to_one_noise_all_gets_home():
	var guards := range(6).map(func(index): return yard.add("guard", Vector3(index * 1.5, 0, 0)))
	await ticks(2)
	Lightfoot.make_noise(Vector3(4, 0.2, -6), 20.0, yard)
	var searchers := {}
	var have_all_searched := func():
		for guard in guards.filter(func(each): return each.task == Guard.Task.SEARCH):
			searchers[guard] = true
		return searchers.size() == guards.size()
	await until(have_all_searched, 10, "everybody's search")
	for index in guards.size():
		await until_task(guards[index], Guard.Task.PATROL, 30)
		check_near(guards[index].position, Vector3(index * 1.5, 0, 0), 0.4)


func test_he_catches_once_and_calls_only_guards_in_earshot():
	var guard = yard.add("guard")
	var near = yard.add("guard", Vector3(10, 0, 10), 180)
	var far = yard.add("guard", Vector3(-18, 0, 18), 180)
	var player = yard.add("player", Vector3(0, 0, -7))
	var signals := watch(guard, ["caught"])
	await until_task(guard, Guard.Task.CHASE, 2)
	await ticks(2)
	check_eq([near.task, far.task], [Guard.Task.INVESTIGATE, Guard.Task.PATROL])
	await ticks(240)
	check_eq(signals.args("caught"), [[player]])
	check(guard.position.distance_to(player.position) <= guard.catch_distance)


func test_guards_who_spot_in_one_tick_each_call_their_own_colleagues():
	var colleagues := []
	for side in [-1, 1]:
		var guard = yard.add("guard", Vector3(side * 6, 0, 0), side * 90)
		guard.call_distance = 7.0
		colleagues.append(yard.add("guard", Vector3(side * 10, 0, 0), side * -90))
	var far = yard.add("guard", Vector3(0, 0, 15), 180)
	yard.add("player")
	await until_task(yard.get_node("Guard"), Guard.Task.CHASE, 2)
	await ticks()
	for colleague in colleagues:
		check_eq(colleague.task, Guard.Task.INVESTIGATE)
	check_eq(far.task, Guard.Task.PATROL)


func test_crouching_at_his_feet_is_no_escape():
	yard.add("guard")
	var player = yard.add("player", Vector3(0, 0, -5))
	Input.action_press("crouch")
	await until(player.is_crouching, 1, "the crouch")
	await until(func(): return player.is_caught, 4, "the catch")
	Input.action_release("crouch")


func test_a_crouching_player_comes_up_behind_him_and_a_walking_one_does_not():
	for is_crouching in [true, false]:
		var guard = yard.add("guard")
		var player = yard.add("player", Vector3(0, 0, 4))
		var signals := watch(guard.vision, ["alert_changed"])
		player.use_input_actions = false
		player.crouch_input = is_crouching
		await ticks(10)
		player.steer(Vector3.FORWARD)
		await until(func(): return player.position.z < 0.8 or signals.count("alert_changed"), 3, "")
		await ticks(60)
		check_eq(signals.names().is_empty(), is_crouching, "he stays calm")
		guard.free()
		player.free()


func test_there_is_no_blind_spot_between_his_feet_and_his_beam():
	var guard = yard.add("guard")
	await ticks(2)
	for centimetres in range(75, 300, 3):
		var crouching := Vector3(0, 0.45, -centimetres / 100.0)
		check(guard.vision.time_to_spot_at(crouching) < INF, str(crouching))


func test_he_searches_where_he_lost_a_player_who_is_freed():
	var guard = yard.add("guard")
	var player = yard.add("player", Vector3(0, 0, -8))
	await until_task(guard, Guard.Task.CHASE, 2)
	player.free()
	await until_task(guard, Guard.Task.SEARCH, 6)
	check_near(guard.position, Vector3(0, 0, -8), 1.3)
	await until_task(guard, Guard.Task.PATROL, 20)
