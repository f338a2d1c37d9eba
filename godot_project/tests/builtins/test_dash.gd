extends "res://tests/builtins/builtin_case.gd"


func test_a_dash_goes_3_m_in_a_fifth_of_a_second_at_every_rate():
	add_ground()
	await ticks()
	for kind in MOVERS:
		for hz in [30, 60, 120, 240]:
			for height in [0.0, 30.0]:
				var mover := add_athlete(kind, Vector3.UP * height)
				var start := feet(mover)
				var signals := watch(mover.get_node("Dash"))
				dash(mover)
				var steps := drive_until(mover, func(): return signals.count("stopped"), 1.0 / hz)
				check_near(steps, 0.2 * hz, 1.0, about(mover, hz))
				check_near(feet(mover), start + Vector3.FORWARD * 3.0, 0.01, about(mover, hz))
				drive(mover, 10)
				check_near(feet(mover).z, -3.0, 0.01, about(mover, "it has ended"))
				check_eq(signals.names(), ["triggered", "started", "stopped"])
				mover.free()


func test_a_thin_wall_stops_a_dash():
	add_ground()
	add_span(Vector3(-5, 0, -2.05), Vector3(5, 4, -2))
	await ticks()
	for kind in MOVERS:
		var mover := add_athlete(kind)
		mover.get_node("Dash").distance = 12.0
		dash(mover)
		drive(mover, 30)
		check_near(feet(mover).z, -1.5 if kind == "ArcJumpMover" else -1.6, 0.02, about(mover))


func test_a_dash_climbs_stairs():
	add_ground()
	add_stairs(5, 0.2, 0.3)
	await ticks()
	for kind in BODIES:
		var mover := add_athlete(kind, Vector3(-0.8, 0, 0))
		mover.get_node("Dash").aim = Vector3(2, 5, 0)
		dash(mover)
		drive(mover, 12)
		check_near(feet(mover), Vector3(2.2, 1.0, 0), 0.02, about(mover))
		check(mover.is_grounded())


func test_a_dash_off_a_ledge_stays_level_until_it_ends():
	add_span(Vector3(-5, -1, -1), Vector3(5, 0, 5))
	await ticks()
	for kind in MOVERS:
		var mover := add_athlete(kind)
		dash(mover)
		drive(mover, 12)
		check_near(feet(mover), Vector3(0, 0, -3), 0.01, about(mover))
		drive(mover, 12)
		check_near(feet(mover).y, -ARCS[kind][1] * 0.02, 0.01, about(mover))


func test_with_no_stick_a_dash_goes_where_the_model_faces():
	add_ground()
	await ticks()
	var mover := add_athlete()
	var model := Node3D.new()
	model.rotation_degrees.y = 90.0
	mover.add_child(model)
	mover.facing_node = model
	dash(mover)
	drive(mover, 12)
	check_near(feet(mover), Vector3(-3, 0, 0), 0.01)
	check_eq(mover.basis, Basis.IDENTITY)


func test_air_dashes_and_air_jumps_are_counted_apart():
	add_ground()
	await ticks()
	var mover := add_athlete("DoubleJumpCharacter", Vector3.UP * 30.0, {"timed_window": false})
	var signals := watch(mover)
	mover.get_node("Dash").cooldown = 0.0
	for _each in 2:
		dash(mover)
		drive(mover, 15)
	check_near(feet(mover).z, -3.0, 0.01, "no second air dash")
	tap(mover)
	drive(mover, 2)
	check_eq(signals.count("double_jumped"), 1, "the air jump is still there")

	mover.get_node("Dash").air_dashes = 2
	dash(mover)
	drive(mover, 15)
	tap(mover)
	drive_to_landing(mover)
	check_near(feet(mover).z, -6.0, 0.01)
	check_eq(signals.count("double_jumped"), 1, "a dash gives no new air jump")


func test_a_dash_adds_to_the_ride_on_a_conveyor():
	add_floor().constant_linear_velocity = Vector3.RIGHT * 2.0
	await ticks()
	var mover := add_athlete()
	var start := feet(mover)
	dash(mover)
	drive(mover, 12)
	check_near(feet(mover) - start, Vector3(0.4, 0, -3), 0.01)
