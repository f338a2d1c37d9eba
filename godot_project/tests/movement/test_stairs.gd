extends "res://tests/movement/mover_case.gd"

const RISERS := 5
const TREAD := 0.3
const STEPPING := {"step_height": 0.35}


func test_stairs_keep_it_grounded_and_up_to_speed():
	await in_every_build(_stairs_of_every_kind)


func _stairs_of_every_kind():
	for riser in [0.2, 0.35]:
		add_ground()
		add_stairs(RISERS, riser, TREAD, 6.0, 10.0)
		await ticks()
		for speed in [0.5, 10.0]:
			for degrees in [0.0, 30.0]:
				var settings := STEPPING.merged({"walk_speed": speed})
				var start := Vector3(-1, 0, 0)
				var movers := hulls().map(
					func(hull): return add_driven(BODIES[1], start, settings, hull)
				)
				for mover in movers + [add_driven("ArcJumpMover", start, settings)]:
					var heading := Vector2.RIGHT.rotated(deg_to_rad(degrees))
					_walk_stairs(mover, heading, riser)
					_walk_stairs(mover, -heading, -riser)
		clear()


func _walk_stairs(mover: Node3D, heading: Vector2, riser: float):
	var what := about(mover, [riser, mover.walk_speed, heading])
	var seen := watch(mover)
	var start := feet(mover)
	var count := ceili(3.2 / absf(heading.x) / mover.walk_speed / TICK)
	mover.move_input = heading
	for _each in count:
		drive(mover, 1)
		if not mover.is_grounded() or mover is CharacterBody3D and not mover.is_on_floor():
			check(false, "%s left the ground at %s" % [what, feet(mover)])
			return
	var moved := feet(mover) - start
	var flat: float = mover.walk_speed * count * TICK
	check(Vector2(moved.x, moved.z).dot(heading) >= 0.9 * flat, "%s moved %s" % [what, moved])
	check_near(moved.y, RISERS * riser, 0.005, what)
	if check_eq(seen.names(), range(RISERS).map(func(_each): return "stepped"), what):
		for arguments in seen.args("stepped"):
			check_near(arguments[0], riser, 0.01, what)


func test_high_step_low_ceiling_and_steep_slope_are_not_climbed():
	await in_every_build(_barriers)


func _barriers():
	for barrier in ["step", "ceiling", "slope", "slope by jumping"]:
		add_ground()
		if barrier.begins_with("slope"):
			add_ramp(Vector3.ZERO, 60, 15)
		else:
			add_span(Vector3(0, 0, -10), Vector3(5, 0.4 if barrier == "step" else 0.2, 10))
		if barrier == "ceiling":
			add_span(Vector3(0, 1.9, -10), Vector3(5, 3, 10))
		await ticks()
		for hull in hulls():
			for speed in [0.5, 10.0]:
				var settings := {"walk_speed": speed, "hold_to_rejump": true}
				var mover := add_driven(BODIES[1], Vector3(-0.6, 0, 0), settings, hull)
				mover.move_input = Vector2.RIGHT
				mover.jump_input = barrier == "slope by jumping"
				var highest := 0.0
				for _each in 200:
					drive(mover, 1)
					highest = maxf(highest, mover.position.y)
				var limit: float = mover.jump_height + 0.02 if mover.jump_input else 0.01
				check(highest < limit, about(mover, [barrier, speed, highest]))
				check(
					mover.jump_input or mover.is_grounded() and mover.is_on_wall(),
					about(mover, barrier)
				)
		clear()


func test_step_height_0_stops_at_a_step():
	add_floor()
	add_span(Vector3(0, 0, -5), Vector3(5, 0.2, 5))
	for mover in [
		add_driven(BODIES[0], Vector3(-1, 0, 0), {"step_height": 0.0}),
		add_driven("ArcJumpMover", Vector3(-1, 0, 0))
	]:
		mover.move_input = Vector2.RIGHT
		drive(mover, 90)
		check(feet(mover).x < 0.0 and feet(mover).y < 0.01, about(mover, feet(mover)))


func test_real_velocity_follows_the_stairs():
	add_floor()
	add_stairs(RISERS, 0.2, TREAD)
	var mover := add_driven(BODIES[1], Vector3(-1, 0, 0))
	mover.move_input = Vector2.RIGHT
	for _each in 40:
		var before := mover.position
		drive(mover, 1)
		check_near(mover.get_real_velocity(), (mover.position - before) / TICK, 0.2)
		check(not mover.is_on_wall())


func test_a_step_that_is_a_collision_exception_is_walked_through():
	add_floor()
	add_span(Vector3(0, 0, -5), Vector3(6, 0.2, 5))
	var ghost := add_span(Vector3(0.3, 0.2, -5), Vector3(6, 0.4, 5))
	var mover := add_driven(BODIES[1], Vector3(-1, 0, 0))
	mover.add_collision_exception_with(ghost)
	mover.move_input = Vector2.RIGHT
	for _each in 40:
		drive(mover, 1)
		check(mover.is_on_floor() and mover.position.y < 0.21, str(mover.position))
	check(mover.position.x > 1.5, str(mover.position))


func test_it_drops_through_the_stair_that_becomes_an_exception():
	add_floor()
	var step := add_span(Vector3(0, 0, -5), Vector3(6, 0.2, 5))
	var mover := add_driven(BODIES[1], Vector3(-1, 0, 0), {"walk_speed": 1.0})
	mover.move_input = Vector2.RIGHT
	while mover.position.y < 0.1 and mover.position.x < 1.0:
		drive(mover, 1)
	check_near(mover.position.y, 0.2, 0.005)
	mover.move_input = Vector2.ZERO
	mover.add_collision_exception_with(step)
	drive(mover, 30)
	check_near(mover.position.y, 0.0, 0.005)


func test_a_second_shape_stops_a_climb():
	add_floor()
	add_stairs(RISERS, 0.2, TREAD)
	add_span(Vector3(-5, 2.9, -5), Vector3(6, 4, 5))
	var mover := add_driven(BODIES[1], Vector3(-1, 0, 0))
	var hat := CollisionShape3D.new()
	hat.shape = BoxShape3D.new()
	hat.shape.size = Vector3.ONE * 0.4
	hat.position.y = 2.2
	mover.add_child(hat)
	mover.move_input = Vector2.RIGHT
	drive(mover, 90)
	check_near(mover.position.y, 0.4, 0.1, "the hat fits over two steps")


func test_a_ceiling_stops_a_climb_half_way():
	await in_every_build(_stairs_under_a_ceiling)


func _stairs_under_a_ceiling():
	add_ground()
	add_stairs(RISERS, 0.2, TREAD)
	add_span(Vector3(-5, 2.3, -5), Vector3(6, 4, 5))
	await ticks()
	for speed in [0.5, 5.0, 10.0]:
		var mover := add_driven(BODIES[1], Vector3(-0.6, 0, 0), {"walk_speed": speed})
		mover.move_input = Vector2.RIGHT
		for _each in 200:
			drive(mover, 1)
			check(mover.position.y + 1.8 < 2.305, about(mover, [speed, mover.position]))
		check(mover.is_grounded() and mover.position.y > 0.39, about(mover, mover.position))
