extends "res://tests/builtins/builtin_case.gd"

const PUSH := 7.0


func _add_flyer(kind: String, at := Vector3.ZERO) -> Node3D:
	var mover := add_athlete(kind, at, {"walk_speed": 5.0})
	mover.add_child(LightfootAirControl.new(), true)
	return mover


func _across(mover: Node3D) -> Vector3:
	return mover.velocity * Vector3(1, 0, 1)


func test_a_running_jump_goes_on_when_released_and_shortens_when_pulled_back_at_every_rate():
	add_ground()
	await ticks()
	for kind in MOVERS:
		for hz in [30, 60, 120, 240]:
			for stick in [0.0, 1.0, -1.0]:
				var mover := _add_flyer(kind)
				mover.move_input = Vector2.RIGHT
				mover.jump_input = true
				mover.step(1.0 / hz)
				mover.move_input = Vector2.RIGHT * stick
				# The step that takes off is steered on the ground.
				var time: float = drive_until(mover, mover.is_grounded, 1.0 / hz) / float(hz)
				check_near(time, 2.0 * ARCS[kind][0] / ARCS[kind][1], 1.01 / hz)
				var expected: float = (
					5.0 * (time + 1.0 / hz) + minf(stick, 0) * PUSH * time ** 2 / 2
				)
				check_near(feet(mover).x, expected, 0.01, about(mover, [hz, stick]))
				mover.free()


func test_from_rest_it_gains_speed_up_to_a_walk_and_drag_takes_that_away():
	for kind in MOVERS:
		var mover := _add_flyer(kind)
		mover.move_input = Vector2.RIGHT
		drive(mover, 60)
		var gaining := 5.0 / PUSH
		check_near(feet(mover).x, 5.0 * (1.0 - gaining / 2.0), 0.01, kind)
		var start := feet(mover).x
		mover.get_node("LightfootAirControl").drag = 10.0
		mover.move_input = Vector2.ZERO
		drive(mover, 60)
		check_near(feet(mover).x - start, 5.0 ** 2 / 20.0, 0.01, kind)


func test_the_speed_of_a_spring_is_kept_and_the_stick_only_turns_it():
	add_ground()
	add_zone(Vector3(-1, 0, -1), Vector3(1, 1, 1), {"launch_velocity": Vector3(12, 20, 0)})
	await ticks()
	for kind in MOVERS:
		for stick in [Vector2.ZERO, Vector2.RIGHT, Vector2.DOWN]:
			var mover := _add_flyer(kind)
			mover.move_input = stick
			drive(mover, 30)
			check_near(_across(mover).length(), 12.0, 1e-3, about(mover, stick))
			check_eq(mover.velocity.z > 3.0, stick == Vector2.DOWN)


func test_the_speed_of_a_fast_platform_is_kept_and_does_not_skid_on_landing_there():
	var belt := add_floor()
	belt.constant_linear_velocity = Vector3(12, 0, 0)
	await ticks()
	for kind in MOVERS:
		for stick in [Vector2.ZERO, Vector2.RIGHT]:
			var mover := _add_flyer(kind)
			mover.braking_time = 1.0
			drive(mover, 5)
			mover.jump_input = true
			drive(mover, 1)
			mover.move_input = stick
			drive(mover, 20)
			check_near(_across(mover), Vector3(12, 0, 0), 1e-3, about(mover, stick))
			drive_to_landing(mover)
			check_near(mover.velocity, Vector3.ZERO, 1e-3, about(mover, stick))


func test_a_dash_keeps_its_distance_and_the_stick_adds_nothing_after_it():
	for kind in MOVERS:
		for stick in [Vector2.ZERO, Vector2.RIGHT]:
			var mover := _add_flyer(kind)
			mover.move_input = Vector2.RIGHT
			dash(mover)
			drive(mover, 12)
			check_near(feet(mover).x, 3.0, 1e-3, kind)
			mover.move_input = stick
			drive(mover, 30)
			check_near(feet(mover).x, 5.5, 1e-3, kind)


func test_it_waits_for_a_control_lock_and_gives_way_to_water_and_to_enabled():
	add_zone(Vector3(-9, -9, 10), Vector3(9, 5, 30), {"water": true})
	await ticks()
	var mover := _add_flyer(BODIES[1])
	mover.launch(Vector3(8, 0, 0), 0.5)
	mover.move_input = Vector2.LEFT
	drive(mover, 60)
	check_near(mover.velocity.x, 8.0 - PUSH * 0.5, 1e-3)
	mover.teleport(Vector3(0, 0, 20))
	drive(mover, 60)
	mover.move_input = Vector2.ZERO
	drive(mover, 90)
	check_near(_across(mover), Vector3.ZERO, 0.01, "water stops it")
	mover.teleport(Vector3.ZERO)
	mover.get_node("LightfootAirControl").enabled = false
	mover.move_input = Vector2.LEFT
	drive(mover, 2)
	check_near(mover.velocity.x, -5.0, 1e-3)


func test_a_script_can_do_the_same_and_a_restored_flight_goes_on_bit_for_bit():
	var script := GDScript.new()
	script.source_code = "extends LightfootAbility\nfunc _step(it):\n\tit.keep_momentum(7, 0)"
	script.reload()
	var scripted := add_athlete(BODIES[1])
	scripted.add_child(script.new())
	var mover := _add_flyer(BODIES[1])
	for each in [mover, scripted]:
		each.launch(Vector3(9, 5, 0))
		for index in 60:
			each.move_input = Vector2.from_angle(index * 0.1)
			if each == mover:
				check_eq(each.restore_snapshot(each.capture_snapshot()), OK)
			each.step(TICK)
	check_eq(mover.position, scripted.position)
