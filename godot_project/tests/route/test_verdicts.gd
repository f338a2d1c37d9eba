extends "res://tests/route/route_case.gd"
## Levels and options that cannot be searched, limits, and the node's own behaviour.


func test_no_floor():
	exit_at(5)
	await _check_not_checked({}, "never comes to stand anywhere")


func test_a_goal_inside_a_wall():
	block(Vector3(-100, -1, -100), Vector3(100, 0, 100))
	block(Vector3(3, 0, -3), Vector3(9, 6, 3), "Tower")
	exit_at(6, 3.0)
	await _check_not_checked({}, "Exit is inside Tower.")


func test_an_endless_plane_is_searched_only_near_what_is_on_it():
	var plane: Node = put(StaticBody3D.new(), "Plane")
	put(CollisionShape3D.new(), "Shape", Vector3.ZERO, {shape = WorldBoundaryShape3D.new()}, plane)
	exit_at(3, 9.0)
	var goal := await check_not_found()
	check_near(goal.closest, Vector3(3, 0, 0), 0.75)
	check(report.steps < 200_000, "%d steps" % report.steps)


func test_limits_leave_it_not_checked():
	gap(30.0)
	await _check_not_checked({step_limit = 200}, "used its 200 steps")
	check(report.steps <= 200 and not report.exhausted)
	await _check_not_checked({step_limit = 100_000, time_limit = 0.5}, "Raise --time-limit")


func test_the_step_limit_holds_while_a_route_is_polished():
	gap(3.0, 1.0)
	await check_found()
	var needed: int = report.steps
	for share in [0.3, 0.6, 0.9]:
		await search({step_limit = int(needed * share)})
		check(report.steps <= finder.step_limit, "%d steps" % report.steps)
		check(report.exit_code != 1, "a limit is no evidence against the route")


func test_a_goal_that_is_elsewhere_in_each_load_is_named():
	lane(-9, 9)
	put(scripted(Marker3D, "wanderer.gd"), "Exit")
	await _check_not_checked({}, "Exit is not the same in each load")


func test_a_floor_that_is_gone_in_later_loads_ends_the_search():
	gap(8.0)
	block(Vector3(4, -1, -1), Vector3(12, 0, 1), "Bridge", scripted(StaticBody3D, "drawbridge.gd"))
	Engine.set_meta(&"loads_with_a_bridge", 2)
	await _check_not_checked({}, "Bridge is not the same in each load")
	Engine.remove_meta(&"loads_with_a_bridge")


func test_names_that_are_not_there():
	gap(0.0)
	for case in [
		[{goals = ["Exot"]}, 'no Node3D at "Exot"'],
		[{goals = []}, "there is no goal"],
		[{goals = ["Exit"], goal_group = &"coins"}, 'in the group "coins"'],
		[{goal_group = &"", without = ["Dash"]}, 'no ability "Dash". Name one of: air_jump'],
		[{without = [], via = ["Exit:Use"]}, 'no ability "Use"'],
		[{via = [], avoid_groups = ["lava"]}, 'in the group "lava"'],
		[{avoid_groups = [], mover = "Exit"}, 'no mover at "Exit"'],
	]:
		await _check_not_checked(case[0], case[1])


func test_each_goal_of_a_group_gets_its_own_route():
	lane(-6, 6)
	for x in [-5, 5, 30]:
		put(Marker3D.new(), "Coin%d" % x, Vector3(x, 0, 0)).add_to_group(&"coins", true)
	block(Vector3(2, 3, -0.2), Vector3(2.3, 3.3, 0.2), "Exit", Area3D.new())
	await search({goal_group = &"coins"})
	check_eq(report.goals.map(func(goal): return goal.found), [true, true, true, false])
	check_eq(report.exit_code, 1)
	check_near(report.goals[1].replay.get_checkpoints()[-1], Vector3(-5, 0, 0), 1.0)


func test_the_same_level_gives_the_same_report():
	gap(3.0, 1.0)
	var first := await check_found()
	var lines: PackedStringArray = report.lines
	var second := await check_found()
	check_eq([report.lines, second.replay.data], [lines, first.replay.data])


func test_cancelling_leaves_nothing_behind():
	gap(30.0)
	var nodes := get_tree().get_node_count()
	var signals := watch(finder)
	finder.level = packed()
	finder.find()
	expect_error("cannot start while a search is running")
	check_eq(finder.find(), ERR_BUSY)
	await ticks(30)
	check(finder.is_searching() and signals.count("progressed") > 0)
	finder.cancel()
	await ticks(3)
	check_eq([signals.count("finished"), finder.is_searching()], [1, false])
	check(get_tree().get_node_count() == nodes and get_tree().current_scene == null)
	finder.find()
	await ticks(30)
	finder.free()
	await ticks(3)
	check_eq(get_tree().get_node_count(), nodes - 1)


func _check_not_checked(options: Dictionary, part: String) -> void:
	await search(options)
	check_eq(report.exit_code, 2)
	check(report.lines[-1].begins_with("NOT CHECKED: "))
	check_report(part)
