extends "res://tests/builtins/builtin_case.gd"


func before_each():
	add_zone(Vector3(-30, -20, -30), Vector3(30, 0, 30), {"water": true})


func test_a_fall_into_deep_water_comes_to_rest_at_the_floating_depth():
	await ticks(2)
	for kind in MOVERS:
		var mover := add_athlete(kind, Vector3.UP * 10.0)
		var signals := watch(mover.get_node("Swim"))
		drive(mover, 480)
		for _each in 4:
			drive(mover, 15)
			check_near(feet(mover).y, -1.2, 0.002, about(mover))
		check_eq(signals.names(), ["started"], about(mover))


func test_a_swimmer_walks_out_up_a_beach_and_back_in():
	add_ramp(Vector3(0, -3, 0), 15.0, 30.0)
	await ticks(2)
	for kind in MOVERS:
		var mover := add_athlete(kind, Vector3(2, -1.3, 0))
		var signals := watch(mover.get_node("Swim"))
		mover.move_input = Vector2.RIGHT
		drive_until(mover, func(): return feet(mover).y > 0.2)
		check(mover.is_grounded(), about(mover))
		mover.move_input = Vector2.LEFT
		drive_until(mover, func(): return feet(mover).x < 2.0)
		check_near(feet(mover).y, -1.2, 0.05, about(mover))
		check_eq(signals.names(), ["stopped", "started"], about(mover))


func test_crouch_dives_jump_rises_and_at_the_surface_jump_leaps_out():
	await ticks(2)
	for kind in BODIES:
		var mover := add_athlete(kind, Vector3.DOWN * 1.3, {"air_control": 0.0})
		var signals := watch(mover)
		mover.crouch_input = true
		mover.move_input = Vector2.RIGHT
		drive(mover, 90)
		check_near(mover.velocity, Vector3(2.5, -2.5, 0), 0.01, about(mover))
		mover.crouch_input = false
		mover.jump_input = true
		drive(mover, 45)
		check_near(mover.velocity.y, 2.5, 0.05, about(mover))
		drive(mover, 180)
		check_near(feet(mover).y, -1.2, 0.02, about(mover))
		tap(mover)
		drive_until(mover, func(): return feet(mover).y > 0.35)
		check_eq(signals.count("double_jumped") + signals.count("double_jump_missed"), 0)


func test_a_current_carries_a_swimmer():
	get_child(-1).drift = Vector3.BACK
	await ticks(2)
	var mover := add_athlete("VariableJumpBody", Vector3.DOWN * 1.3)
	drive(mover, 119)
	check_near(feet(mover).z, 2.0, 0.01)
