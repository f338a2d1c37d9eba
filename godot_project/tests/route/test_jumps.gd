extends "res://tests/route/route_case.gd"
## What can be reached by walking and jumping. A collider can overhang both rims of a gap.


func test_each_mover_crosses_a_gap_only_within_its_longest_jump():
	var ranges := {VariableJumpBody: RANGE, ArcJumpMover: 2.5, DoubleJumpCharacter: 15.0 / 9.81}
	for kind in ranges:
		for share in [0.9, 1.1]:
			start_level(kind)
			var width: float = player.box_size.x if kind == ArcJumpMover else 2 * RADIUS
			gap((ranges[kind] + width) * share)
			if share < 1.0:
				var goal := await check_found({without = ["air_jump"]})
				check_eq(await count_in_replay(goal, "jumped"), 1)
			else:
				var goal := await check_not_found()
				check_near(goal.closest.x, 4.0, width * 0.75)
				check_report("evidence")


func test_a_wall_takes_an_air_jump_only_above_the_first_jump():
	var settings := {jump_gravity = 20.0, jump_height = 1.5, double_jump_speed = sqrt(60.0)}
	settings.merge({timed_window = false, double_jump_mode = DoubleJumpCharacter.DOUBLE_JUMP_SET})
	for height in [0.9 * 1.5, 0.9 * 3.0]:
		start_level(DoubleJumpCharacter, settings.merged({walk_speed = 4.0}))
		gap(0.0, height)
		var goal := await check_found({without = []})
		check_eq(await count_in_replay(goal, "double_jumped"), int(height > 1.5))
	await check_not_found({without = ["air_jump"]})


func test_a_timed_air_jump_is_the_tightest_moment():
	start_level(DoubleJumpCharacter)
	gap(0.0, 2.5)
	var goal := await check_found()
	check_report("Tightest moment: the air jump at (")
	check_near(goal.slack_ms, (0.5 - 0.35) * 10.0 / 9.81 * 1000.0, 1000.0 / 60.0)


func test_the_slack_is_the_number_of_ticks_on_which_the_jump_works():
	gap(RANGE - 0.5)
	var goal := await check_found()
	var copy := packed().instantiate()
	add_child(copy)
	var body: VariableJumpBody = copy.get_node(^"Player")
	body.use_input_actions = false
	body.auto_step = false
	body.move_input = Vector2.RIGHT
	await ticks(2)
	var start := body.capture_snapshot()
	var window := 0
	for press in 70:
		body.restore_snapshot(start)
		for step in 150:
			body.jump_input = step >= press
			body.step(1.0 / 60.0)
		window += int(body.position.y > -0.1 and body.position.x > 3.5 + RANGE)
	copy.free()
	check(window > 5)
	check_near(goal.slack_ms, window * 1000.0 / 60.0, 1000.0 / 60.0 + 1.0)
	await check_found({min_slack_ms = goal.slack_ms - 40.0})
	await check_not_found({min_slack_ms = goal.slack_ms + 40.0})


func test_an_open_floor_is_crossed_straight_and_with_no_jump():
	block(Vector3(-3, -1, -3), Vector3(14, 0, 9))
	block(Vector3(4, 0, 0.5), Vector3(5, 1, 1.5))
	put(Marker3D.new(), "Exit", Vector3(12, 0, 7))
	var goal := await check_found()
	check(goal.seconds < Vector2(12, 7).length() / SPEED, "%s s" % goal.seconds)
	check_eq(goal.slack_ms, null)
	check_eq(await count_in_replay(goal, "jumped"), 0)


func test_a_crawlway_takes_a_crouch_button():
	gap(0.0)
	block(Vector3(3, 1.1, -4), Vector3(5, 9, 4))
	await check_not_found()
	check_report("--with=crouch")
	await check_found({with = ["crouch"]})
	player.action_crouch = &"ui_cancel"
	await check_found({with = []})
	await check_not_found({without = ["crouch"]})


func test_a_sprint_lengthens_the_jump():
	player.action_sprint = &"ui_cancel"
	gap(RANGE * 1.8 * 0.9)
	await check_found()
	await check_not_found({without = ["sprint"]})


func test_floors_of_csg_grid_map_and_mesh():
	put(
		CSGBox3D.new(),
		"Dock",
		Vector3(0.5, -0.5, 0),
		{size = Vector3(3, 1, 2), use_collision = true}
	)
	var library := MeshLibrary.new()
	var cube := BoxShape3D.new()
	cube.size = Vector3(2, 2, 2)
	library.create_item(0)
	library.set_item_shapes(0, [cube, Transform3D.IDENTITY])
	var grid: GridMap = put(GridMap.new(), "Grid", Vector3(5, -1, -1), {mesh_library = library})
	grid.set_cell_item(Vector3i.ZERO, 0)
	var mesh := PlaneMesh.new()
	mesh.size = Vector2(4, 2)
	var deck: Node = put(StaticBody3D.new(), "Deck", Vector3(12, 1, 0))
	put(CollisionShape3D.new(), "Shape", Vector3.ZERO, {shape = mesh.create_trimesh_shape()}, deck)
	exit_at(13.5, 1.0)
	check_eq(await count_in_replay(await check_found(), "jumped"), 2)


func test_another_way_up_and_a_locked_axis():
	gap(0.9 * RANGE, 0.5)
	level.rotation.x = PI / 2
	player.up_direction = Vector3.BACK
	player.axis_lock_linear_y = true
	var goal := await check_found()
	check_near(goal.closest, Vector3(8.5 + 0.9 * RANGE, 0, 0.5), 1.01)


func test_only_a_pit_with_no_way_out_is_a_trap():
	for depth in [0.9 * JUMP_HEIGHT, 2.5]:
		start_level()
		gap(3.0)
		lane(4, 7, -depth)
		await search({traps = true})
		check_eq([report.traps.size(), report.exit_code], [0, 0] if depth < 2.0 else [1, 1])
	check_near(report.traps[0], Vector3(5.5, -2.5, 0), 0.75)
	block(Vector3(4, -2.5, -1), Vector3(7, -2, 1), "Spikes", LightfootZone.new(), {lethal = true})
	await check_found()
	check_report("Traps: none")


func test_random_courses_that_are_possible_are_found():
	var random := RandomNumberGenerator.new()
	var count := 100 if is_long() else 1
	var found := 0
	tick_limit = 10_000_000
	for number in count:
		random.seed = run_seed() * 1000 + number
		start_level(VariableJumpBody, {coyote_time = 0.12})
		var top := Vector3.ZERO
		for index in 4:
			block(top - Vector3(1, 1, 1), top + Vector3(1, 0, 1))
			var rise := random.randf_range(-1.0, 0.9) * JUMP_HEIGHT
			var seconds := 7.0 / 15.0 + sqrt(2.0 * (JUMP_HEIGHT - rise) / 15.0)
			var way := Vector3.RIGHT.rotated(Vector3.UP, random.randf_range(0.0, 1.2))
			var between := way * SPEED * seconds * minf(random.randf_range(0.4, 1.2), 0.9)
			if index < 3:
				top += between + Vector3(2, rise, -2 if way.z < -0.3 else 0)
		put(Marker3D.new(), "Exit", top)
		found += int((await search()).found)
	check(found * 100 >= count * 99, "%d of %d were found" % [found, count])
