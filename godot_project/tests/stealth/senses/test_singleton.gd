extends "res://tests/stealth/guard_case.gd"


func test_guards_are_the_enabled_ones_of_one_world():
	var guards := [add_guard(), add_guard({"target_group": &"rats"})]
	add_guard({"enabled": false})
	var elsewhere := add_guard({}, add(SubViewport.new(), {"own_world_3d": true}))
	check_eq(Lightfoot.get_guards(self), guards)
	check_eq(Lightfoot.get_guards(elsewhere), [elsewhere])
	expect_error("get_guards(world_of)")
	check_eq(Lightfoot.get_guards(null), [])


func test_watchers_come_highest_first_and_go_when_their_meters_drain():
	var player := add_point()
	var slow := add_guard({"time_to_spot_player": 2.0})
	add_guard({"rotation": Vector3.UP * PI})
	var quick := add_guard()
	await ticks(10)
	check_eq(Lightfoot.get_watchers(player), [quick, slow])
	check_eq(Lightfoot.get_watchers(self), [])
	player.position = FAR
	await ticks(10)
	check_eq(Lightfoot.get_watchers(player), [])


func test_footsteps_name_the_floor_and_stop_with_the_mover():
	var wood := add_box(Vector3(4, 1, 4), Vector3(0, -0.5, 0))
	var stone := add_box(Vector3(20, 1, 4), Vector3(12, -0.5, 0))
	var mover := add_body(Vector3.ZERO, VariableJumpBody.new())
	mover.use_input_actions = false
	add_target(mover)
	var signals := watch(Lightfoot, ["footstep"])
	await ticks(30)
	check_eq(signals.count("footstep"), 0)
	mover.move_input = Vector2.RIGHT
	await ticks(70)
	var steps: Array = signals.args("footstep")
	check_eq([steps.size(), steps[0], steps[-1]], [4, [mover, wood], [mover, stone]])
	check_eq(signals.ticks("footstep")[1] - signals.ticks("footstep")[0], 21)
	mover.move_input = Vector2.ZERO
	await ticks(30)
	signals.clear()
	await ticks(60)
	check_eq(signals.count("footstep"), 0)
