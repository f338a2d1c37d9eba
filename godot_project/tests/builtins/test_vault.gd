extends "res://tests/builtins/builtin_case.gd"
## LightfootLedgeGrab's `vault_height`. Obstacles start 1 m along +X.


func test_a_crate_is_vaulted_onto_and_a_fence_over():
	await in_every_build(_vault_each)


func test_a_window_is_vaulted_through_crouched():
	add_ground()
	_add_obstacle(1.0, 0.2)
	add_span(Vector3(1, 2, -3), Vector3(1.2, 5, 3))
	await ticks()
	var mover := _add_vaulter()
	_vault(mover)
	check(feet(mover).x > 1.6 and not mover.is_crouching(), str(feet(mover)))


func test_a_fence_with_a_wall_close_behind_it_is_stood_on():
	add_ground()
	_add_obstacle(1.0, 0.3)
	add_span(Vector3(1.6, 0, -3), Vector3(2, 5, 3))
	await ticks()
	var mover := _add_vaulter()
	_vault(mover)
	check_near(feet(mover).y, 1.0, 0.01)


func test_a_flat_side_vaults_straight_ahead():
	add_ground()
	_add_obstacle(1.0, 3.0)
	await ticks()
	var mover := _add_vaulter("ArcJumpMover")
	_vault(mover)
	check_near(feet(mover).z, 0.0, 0.01)


func test_a_vault_that_a_shutter_stops_has_not_climbed():
	add_ground()
	_add_obstacle(1.0, 0.2)
	await ticks()
	var mover := _add_vaulter()
	var grab := watch(mover.get_node("LedgeGrab"))
	tap(mover)
	drive(mover, 3)
	add_span(Vector3(1.1, 1, -3), Vector3(1.15, 5, 3))
	await ticks()
	mover.move_input = Vector2.ZERO
	drive(mover, 60)
	check_eq(grab.names(), ["started", "stopped"])
	check_near(feet(mover).y, 0.0, 0.01)


func test_any_other_press_is_a_jump():
	var cases := {
		"too high": [1.25, Vector2.RIGHT, 1.2],
		"a stair": [0.3, Vector2.RIGHT, 1.2],
		"alongside": [1.0, Vector2(0.4, 0.9), 1.2],
		"no push": [1.0, Vector2.ZERO, 1.2],
		"switched off": [1.0, Vector2.RIGHT, 0.0],
	}
	for what in cases:
		add_ground()
		_add_obstacle(cases[what][0], 2.0)
		await ticks()
		var mover := _add_vaulter()
		var signals := watch(mover)
		mover.move_input = cases[what][1]
		mover.get_node("LedgeGrab").vault_height = cases[what][2]
		mover.jump_input = true
		drive(mover, 1)
		check_eq(signals.names(), ["jumped"], what)
		clear()


func _vault_each():
	for depth in [0.03, 0.3, 3.0]:
		for height in [0.4, 0.5, 1.2]:
			add_ground()
			_add_obstacle(height, depth)
			await ticks(2)
			for kind in MOVERS:
				var mover := _add_vaulter(kind)
				var what := about(mover, [height, depth])
				_vault(mover)
				check_near(feet(mover).y, height if depth > 1.0 else 0.0, 0.01, what)
				check(feet(mover).x > 1.35, what)
				mover.free()
			clear()


func _vault(mover: Node3D):
	var signals := watch(mover)
	var grab := watch(mover.get_node("LedgeGrab"))
	tap(mover)
	var steps := drive_until(mover, func(): return grab.count("climbed"))
	check_near(steps, 24, 2, about(mover))
	mover.move_input = Vector2.ZERO
	drive(mover, 40)
	check_eq(signals.count("jumped"), 0, about(mover))


func _add_obstacle(height: float, depth: float):
	add_span(Vector3(1, 0, -3), Vector3(1 + depth, height, 3))


func _add_vaulter(kind := "VariableJumpBody") -> Node3D:
	var mover := add_athlete(kind, Vector3.RIGHT * 0.3, {step_height = 0.35})
	mover.get_node("LedgeGrab").vault_height = 1.2
	mover.move_input = Vector2.RIGHT
	return mover
