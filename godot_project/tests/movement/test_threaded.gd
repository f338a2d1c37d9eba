extends "res://tests/movement/mover_case.gd"

const THREADED_PHYSICS := true


func test_movers_climb_and_jump_with_physics_on_its_own_thread():
	add_floor()
	add_span(Vector3(1, 0, -5), Vector3(30, 0.3, 5))
	var settings := {"walk_speed": 5.0, "step_height": 0.35, "move_input": Vector2.RIGHT}
	var movers := MOVERS.map(add_mover.bind(Vector3.ZERO, settings))
	await ticks(30)
	for mover in movers:
		mover.jump_input = true
	await ticks(12)
	for index in 3:
		var expected := Vector3(3.5, 0.3 + parabola(MOVERS[index], 0.2), 0)
		check_near(feet(movers[index]), expected, 0.02, MOVERS[index])


func test_step_outside_the_physics_step_is_an_error():
	expect_error("only during the physics step")
	var mover := add_mover(BODIES[0], Vector3(0, 5, 0), {"auto_step": false})
	await get_tree().process_frame
	mover.step(TICK)
	check_eq(mover.position.y, 5.0)


func test_stairs_are_no_wall_and_a_tucked_jump_enters_a_gap():
	add_floor()
	add_stairs(10, 0.2, 0.3)
	add_span(Vector3(-20, 0, -5), Vector3(-4.5, 2, 5))
	add_span(Vector3(-20, 3.2, -5), Vector3(-4.5, 4, 5))
	await ticks(2)
	var climber := add_mover(BODIES[1], Vector3.LEFT, {"move_input": Vector2.RIGHT * 0.6})
	var settings := {"air_height_scale": 0.5, "walk_speed": 2.0, "move_input": Vector2.LEFT}
	var tucker := add_mover(BODIES[1], Vector3.LEFT * 3, settings.merged({"jump_input": true}))
	for _each in 90:
		await ticks()
		check(climber.is_on_floor() and not climber.is_on_wall(), str(climber.position))
	check_near(climber.position.y, 2.0, 0.005)
	check_near(tucker.position.y, 2.0, 0.005)
	check(tucker.is_crouching())
