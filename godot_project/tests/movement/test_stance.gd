extends "res://tests/movement/mover_case.gd"


func test_stays_crouched_until_there_is_room():
	await in_every_build(_crawlway)


func _crawlway():
	add_ground()
	add_span(Vector3(1, 1.2, -5), Vector3(4, 2, 5))
	await ticks()
	for hull in hulls():
		var size: Vector3 = hull.get_debug_mesh().get_aabb().size
		var mover := add_driven(BODIES[1], Vector3.ZERO, {}, hull)
		var twin := add_driven(BODIES[1], Vector3.ZERO, {}, hull)
		var seen := watch(mover)
		mover.crouch_input = true
		for each in [mover, twin]:
			each.move_input = Vector2.RIGHT
			drive(each, 60)
		check_near(feet(mover), Vector3(2.5, 0, 0), 0.005, about(mover))
		check_near(twin.position.x, 0.6, 0.01, about(twin, "shares the shape"))
		check_eq(hull.get_debug_mesh().get_aabb().size, size)
		mover.crouch_input = false
		drive(mover, 20)
		check(mover.is_crouching(), about(mover))
		drive(mover, 40)
		check_eq(seen.args("crouch_changed"), [[true], [false]], about(mover))
		check_eq(mover.get_child(0).shape, hull)
		check_near(mover.get_child(0).position, Vector3(0, 0.9, 0), 1e-6)


func test_sprint_scales_the_speed_unless_crouched():
	add_floor()
	var mover := add_driven(BODIES[1])
	mover.move_input = Vector2.RIGHT
	mover.sprint_input = true
	drive(mover, 1)
	check_near(mover.velocity.x, 9.0, 0.001)
	mover.crouch_input = true
	drive(mover, 1)
	check_near(mover.velocity.x, 2.5, 0.001)


func test_tuck_passes_a_gap_and_lands_on_its_feet():
	await in_every_build(_window)


func _window():
	add_ground()
	add_span(Vector3(2.2, 0, -5), Vector3(2.4, 2.1, 5))
	add_span(Vector3(2.2, 3.5, -5), Vector3(2.4, 6, 5))
	await ticks()
	for hull in hulls():
		for tuck in [0.5, 1.0]:
			var mover := add_driven(BODIES[1], Vector3.ZERO, {"air_height_scale": tuck}, hull)
			var seen := watch(mover)
			mover.move_input = Vector2.RIGHT
			mover.jump_input = true
			var lowest := 0.0
			for _each in 70:
				drive(mover, 1)
				lowest = minf(lowest, mover.position.y)
			check_eq(mover.position.x > 3.0, tuck < 1.0, about(mover, tuck))
			check(lowest > -0.003, about(mover, lowest))
			check_eq(seen.names(), ["jumped", "landed"], about(mover, tuck))
			check_eq(mover.get_child(0).shape, hull)


func test_landing_tucked_in_a_low_gap_is_a_crouch():
	add_floor()
	add_span(Vector3(2.2, 0, -5), Vector3(20, 2.1, 5))
	add_span(Vector3(2.2, 3.5, -5), Vector3(20, 6, 5))
	var mover := add_driven(BODIES[1], Vector3.ZERO, {"air_height_scale": 0.5})
	mover.move_input = Vector2.RIGHT
	mover.jump_input = true
	drive(mover, 70)
	check(mover.is_crouching() and mover.is_on_floor())
	check_near(mover.position.y, 2.1, 0.003)


func test_pushes_a_rigid_body_only_with_a_push_force():
	add_floor()
	var crates := []
	for lane in 2:
		var crate := RigidBody3D.new()
		var collider := CollisionShape3D.new()
		collider.shape = BoxShape3D.new()
		crate.add_child(collider)
		crate.mass = 10.0
		crate.position = Vector3(2, 0.5, lane * 5)
		add_child(crate)
		crates.append(crate)
		var settings := {"push_force": lane * 400.0, "move_input": Vector2.RIGHT}
		add_mover(BODIES[0], Vector3(0, 0, lane * 5), settings)
	await ticks(180)
	check_near(crates[0].position.x, 2.0, 0.02)
	check(crates[1].position.x > 4.0 and crates[1].position.x < 5.6, str(crates[1].position))


func test_a_copy_of_a_crouched_body_stands_up_to_the_designers_size():
	add_floor()
	for hull in hulls():
		var mover := add_driven(BODIES[1], Vector3.ZERO, {"crouch_input": true}, hull)
		mover.get_child(0).owner = mover
		var scene := PackedScene.new()
		scene.pack(mover)
		for copy in [mover.duplicate(), scene.instantiate()]:
			copy.crouch_input = false
			add_child(copy)
			drive(copy, 2)
			check_eq(copy.get_child(0).shape, hull)
			check_near(copy.get_child(0).position, Vector3.UP * 0.9, 1e-6)
		check_near(mover.get_child(0).position, Vector3.UP * 0.45, 1e-6)
