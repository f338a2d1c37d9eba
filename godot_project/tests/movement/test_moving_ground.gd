extends "res://tests/movement/mover_case.gd"
## Ground that jumps, is moved by the scene tree, rolls, or moves while the mover's time does not.

const FLAT := Vector3(1, 0, 1)


func test_ground_that_wraps_round_neither_carries_nor_becomes_a_speed():
	for velocity in [Vector3.RIGHT * 2.0, Vector3.UP * 2.0]:
		for jump_tick in range(29, 34):
			var ground := _add_moving(Vector3(30, 1, 8))
			var movers := MOVERS.map(add_mover)
			for n in jump_tick + 1:
				ground.position = velocity * (n * TICK - (3.0 if n >= 30 else 0.0))
				movers.map(func(mover): mover.jump_input = n == jump_tick)
				await ticks()
			for mover in movers:
				var what := about(mover, [velocity, jump_tick, mover.position, mover.velocity])
				check(mover.position.dot(velocity) > 0.0, what)
				check_near(mover.velocity.x, velocity.x, 0.05, what)
				check(mover.velocity.y < ARCS[mover.get_class()][0] + velocity.y + 0.05, what)
			clear()


func test_a_shift_of_the_origin_leaves_it_in_its_place():
	var ground := add_floor(600)
	var movers := MOVERS.map(add_mover)
	await ticks(5)
	# The whole level at once, and then node by node.
	position.x += 100
	await ticks(5)
	for node in movers + [ground]:
		node.position.x -= 50
	await ticks(5)
	for mover in movers:
		check_near(feet(mover), Vector3(50, 0, 0), 0.002, about(mover))
		check_eq(mover.velocity, Vector3.ZERO, about(mover))


func test_ground_that_is_placed_just_after_add_child_gives_no_speed():
	var ground := _add_moving(Vector3(30, 1, 8))
	var movers := MOVERS.map(add_mover.bind(Vector3.ZERO, {"jump_input": true}))
	ground.position.x = 5.0
	await ticks(10)
	for mover in movers:
		check_near(mover.position.x, 0.0, 0.001, about(mover))


func test_a_child_of_a_ship_keeps_its_place_on_deck_and_in_a_jump():
	var ship := _add_moving(Vector3(30, 1, 8))
	var movers := MOVERS.map(add_mover.bind(Vector3.RIGHT))
	movers.map(func(mover): mover.reparent(ship))
	for n in 150:
		ship.transform = Transform3D(Basis(Vector3.UP, n * 0.005), Vector3.RIGHT * n * 3.0 * TICK)
		movers.map(func(mover): mover.jump_input = n >= 40)
		await ticks()
	for mover in movers:
		check_near(mover.position * FLAT, Vector3.RIGHT, 0.01, about(mover))


func test_a_rider_keeps_its_place_in_a_fast_closed_car():
	var parts := [_add_moving(Vector3(3, 1, 3))]
	for side in [-1, 1]:
		parts.append(_add_moving(Vector3(0.1, 3, 3), Vector3(side * 0.7, 1.5, 0)))
	var movers := MOVERS.map(add_mover)
	for n in 120:
		for part in parts:
			part.position.x = 25.0 * pow(maxf(n - 5, 0) * TICK, 2)
		await ticks()
	for mover in movers:
		check_near(feet(mover), parts[0].position, 0.005, about(mover))


func test_it_walks_off_a_loose_ball_at_about_its_own_pace():
	add_floor()
	var ball := RigidBody3D.new()
	var collider := CollisionShape3D.new()
	collider.shape = SphereShape3D.new()
	ball.add_child(collider)
	ball.position.y = 0.5
	add_child(ball)
	var mover := add_mover(BODIES[1], Vector3.UP, {"collision_layer": 1})
	await ticks(20)
	mover.move_input = Vector2.RIGHT
	for _each in 60:
		var before := mover.position
		await ticks()
		check(((mover.position - before) * FLAT).length() < 1.2 * mover.walk_speed * TICK)


func test_a_stun_on_a_ferry_or_a_lift_changes_no_speed():
	for velocity in [Vector3.RIGHT * 2.0, Vector3.UP * 2.0]:
		var ground := _add_sailing(velocity)
		var movers := MOVERS.map(add_mover)
		await ticks(20)
		for mode in [PROCESS_MODE_DISABLED, PROCESS_MODE_INHERIT]:
			movers.map(func(mover): mover.process_mode = mode)
			await ticks(30 if mode == PROCESS_MODE_DISABLED else 1)
		for mover in movers:
			check_near(feet(mover).y, ground.position.y, 0.005, about(mover, velocity))
		await _check_speed_taken_along(movers, velocity)


func test_a_change_of_the_time_scale_changes_no_speed():
	for scales in [[1.0, 0.1], [0.1, 1.0], [1.0, 0.5], [1.0, 0.01]]:
		for wait in 3:
			Engine.time_scale = scales[0]
			_add_sailing(Vector3.RIGHT * 2.0)
			var movers := MOVERS.map(add_mover)
			await ticks(10)
			Engine.time_scale = scales[1]
			await ticks(wait)
			await _check_speed_taken_along(movers, Vector3.RIGHT * 2.0)


func test_it_lands_as_it_touches_at_any_tick_length():
	add_floor()
	for kind in MOVERS:
		for delta in [TICK, TICK / 100.0]:
			var mover := add_driven(kind, Vector3.UP * 0.2)
			var time := TICK
			while not mover.is_grounded() and time < 1.0:
				drive(mover, 1, delta)
				time += delta
			check_near(time, sqrt(0.4 / ARCS[kind][1]), delta + 0.001, about(mover, delta))


func test_an_unknown_platform_on_leave_takes_the_whole_velocity_along():
	_add_sailing(Vector3.RIGHT * 2.0)
	var mover := add_mover(BODIES[1], Vector3.ZERO, {"platform_on_leave": -1})
	await ticks(10)
	await _check_speed_taken_along([mover], Vector3.RIGHT * 2.0)


func _check_speed_taken_along(movers: Array, velocity: Vector3):
	movers.map(func(mover): mover.jump_input = true)
	await ticks()
	for mover in movers:
		var own := Vector3.UP * float(ARCS[mover.get_class()][0])
		var fallen: float = ARCS[mover.get_class()][1] * get_physics_process_delta_time()
		check_near(mover.velocity - own + Vector3.UP * fallen, velocity, 0.05, about(mover))
	clear()


func _add_sailing(velocity: Vector3) -> Node3D:
	var ground := _add_moving(Vector3(40, 1, 40))
	var sailing := ground.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	sailing.tween_property(ground, "position", velocity * 60.0, 60.0)
	return ground


func _add_moving(size: Vector3, centre := Vector3.DOWN * 0.5) -> AnimatableBody3D:
	return add_body(AnimatableBody3D.new(), size, centre)
