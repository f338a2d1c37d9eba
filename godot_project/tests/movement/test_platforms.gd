extends "res://tests/movement/mover_case.gd"


class Platform:
	extends AnimatableBody3D
	## Gives the transform at a time.
	var path: Callable
	var time := 0.0

	func _physics_process(delta):
		time += delta
		transform = path.call(time)


func _add_platform(path: Callable) -> Platform:
	var platform := Platform.new()
	platform.path = path
	var collider := CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	collider.shape.size = Vector3(8, 1, 8)
	collider.position.y = -0.5
	platform.add_child(collider)
	add_child(platform)
	return platform


func _moving(velocity: Vector3, after := 0.2) -> Callable:
	return func(time): return Transform3D(Basis(), velocity * maxf(time - after, 0.0))


func test_turntable_keeps_the_radius_and_turns_the_rider():
	var table := _add_platform(func(time): return Transform3D(Basis(Vector3.UP, time * 1.5)))
	var movers := MOVERS.map(add_mover.bind(Vector3(2, 0, 0)))
	await ticks(5)
	var seats := movers.map(func(mover): return table.transform.inverse() * mover.transform)
	await ticks(3600)
	for index in 3:
		var seat: Transform3D = table.transform.inverse() * movers[index].transform
		check_near(seat.origin, seats[index].origin, 0.01, MOVERS[index])
		check_near(seat.basis.z, seats[index].basis.z, 0.01, MOVERS[index])


func test_reversing_platform_has_no_slip_or_lag():
	for direction in [Vector3.RIGHT, Vector3.UP]:
		var platform := _add_platform(
			func(time):
				return Transform3D(Basis(), direction * pingpong(maxf(time - 0.2, 0) * 5, 2))
		)
		var movers := MOVERS.map(add_mover)
		var watchers := movers.map(watch)
		for _each in 200:
			await ticks()
			for mover in movers:
				check_near(feet(mover), platform.position, 0.003, about(mover, direction))
				check(mover.is_grounded() and (sole(mover) > 0.0 or mover.is_on_floor()))
		for watcher in watchers:
			check_eq(watcher.names(), [])
		clear()


func test_platform_that_was_walked_onto_at_rest_carries_from_its_first_tick():
	add_span(Vector3(-10, -1, -4), Vector3(-4, 0, 4))
	var platform := _add_platform(_moving(Vector3(0, 0, 5), 2.0))
	var movers := MOVERS.map(add_mover.bind(Vector3(-6, 0, 0), {"walk_speed": 6.0}))
	for stick in [Vector2.RIGHT, Vector2.ZERO, Vector2.ZERO]:
		for mover in movers:
			mover.move_input = stick
		await ticks(60)
	for mover in movers:
		check_near(feet(mover), platform.position, 0.005, about(mover))


func test_platform_that_was_left_does_not_carry():
	add_span(Vector3(-10, -1, -4), Vector3(-4, 0, 4))
	_add_platform(_moving(Vector3(0, 0, 5), 2.0))
	var movers := MOVERS.map(add_mover.bind(Vector3.ZERO, {"walk_speed": 6.0}))
	for stick in [Vector2.LEFT, Vector2.ZERO, Vector2.ZERO]:
		for mover in movers:
			mover.move_input = stick
		await ticks(60)
	for mover in movers:
		check_near(feet(mover), Vector3(-6, 0, 0), 0.005, about(mover))


func test_jump_from_a_lift_keeps_only_upward_speed():
	for speed in [-3.0, 3.0]:
		_add_platform(_moving(Vector3.UP * speed))
		var movers := MOVERS.map(add_mover)
		await ticks(40)
		var starts := movers.map(feet)
		for mover in movers:
			mover.jump_input = true
		for n in range(1, 28):
			await ticks()
			for index in 3:
				var expected := parabola(MOVERS[index], n * TICK) + maxf(speed, 0.0) * n * TICK
				check_near(feet(movers[index]).y - starts[index].y, expected, 0.004, MOVERS[index])
		clear()


func test_jump_on_a_travelling_platform_lands_on_the_same_spot():
	var platform := _add_platform(_moving(Vector3.RIGHT * 3.0))
	var movers := MOVERS.map(add_mover.bind(Vector3.ZERO, {"braking_time": 0.5}))
	var letting_go := add_mover(BODIES[1])
	letting_go.platform_on_leave = CharacterBody3D.PLATFORM_ON_LEAVE_DO_NOTHING
	await ticks(30)
	var left_at := letting_go.position.x
	for mover in movers + [letting_go]:
		mover.jump_input = true
	await ticks(40)
	check_near(letting_go.position.x, left_at, 0.001)
	await ticks(60)
	for mover in movers:
		check_near(feet(mover), platform.position, 0.06, about(mover))


func test_conveyor_carries_unless_its_layer_is_left_out():
	var belt := add_floor()
	belt.constant_linear_velocity = Vector3(2, 0, 0)
	var movers := MOVERS.map(add_mover)
	var unmoved := add_mover(BODIES[0], Vector3.ZERO, {"platform_floor_layers": 2})
	await ticks(60)
	for mover in movers:
		check_near(mover.position.x, 2.0, 0.04, about(mover))
	check_near(unmoved.position.x, 0.0, 0.001)


func test_wall_in_platform_wall_layers_takes_along_a_body_that_presses_against_it():
	var wall := _add_platform(_moving(Vector3.BACK * 2.0))
	var shape: BoxShape3D = wall.get_child(0).shape
	shape.size = Vector3(2, 100, 100)
	var movers := [0, 1, 2].map(
		func(layers):
			var settings := {"platform_wall_layers": layers, "move_input": Vector2.RIGHT}
			return add_mover(BODIES[1], Vector3(-1.41, 0, 0), settings)
	)
	await ticks(60)
	for mover in movers:
		var expected := 1.6 if mover.platform_wall_layers == 1 else 0.0
		check_near(mover.position.z, expected, 0.15, about(mover, mover.platform_wall_layers))
		check(mover.is_on_wall() and mover.position.y < -5.0, about(mover, mover.position))


func test_wall_stops_a_rider_and_a_freed_platform_drops_it():
	var platform := _add_platform(_moving(Vector3.RIGHT * 2.0))
	add_span(Vector3(1, 0.05, -4), Vector3(1.1, 3, 4))
	var movers := MOVERS.map(add_mover)
	await ticks(90)
	platform.free()
	await ticks(5)
	for mover in movers:
		check(mover.position.x < 0.61 and not mover.is_grounded(), about(mover, mover.position))
