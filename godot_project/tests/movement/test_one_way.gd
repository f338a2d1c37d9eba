extends "res://tests/movement/mover_case.gd"
## Bodies in the group `lightfoot_one_way`.


func test_it_jumps_up_through_one_and_lands_on_it():
	await in_every_build(_up_and_onto)


func _up_and_onto():
	await _add_shelf(1.2)
	for mover in add_every_collider(Vector3.ZERO):
		var seen := watch(mover)
		mover.jump_input = true
		check_near(drive_to_landing(mover), mover.jump_height, 0.005, about(mover))
		check_near(feet(mover), Vector3.UP * 1.2, 0.002, about(mover))
		check_eq(seen.names(), ["jumped", "landed"], about(mover))
		mover.move_input = Vector2.RIGHT
		drive(mover, 20)
		check_near(feet(mover), Vector3(5.0 / 3.0, 1.2, 0), 0.002, about(mover))


func test_a_jump_that_ends_inside_one_falls_back():
	for shortfall in [0.02, 0.2, 0.7]:
		await _add_shelf(49.0 / 30.0 + shortfall)
		for hull in hulls():
			var mover := add_driven(BODIES[1], Vector3.ZERO, {}, hull)
			mover.jump_input = true
			for n in range(1, 56):
				drive(mover, 1)
				var expected := Vector3.UP * parabola(BODIES[1], n * TICK)
				check_near(mover.position, expected, 0.002, about(mover, shortfall))
		clear()


func test_it_walks_through_one_from_the_side_at_any_height():
	for top in [0.25, 1.0, 1.85]:
		await _add_shelf(top)
		for mover in add_every_collider(Vector3.LEFT * 5, {"step_height": 0.35}):
			mover.move_input = Vector2.RIGHT
			for _each in 60:
				drive(mover, 1)
				check(mover.is_grounded() and (sole(mover) > 0.0 or mover.is_on_floor()))
			check_near(feet(mover), Vector3.ZERO, 0.002, about(mover, top))
		clear()


func test_it_lands_on_one_that_rises_and_rides_it():
	var lift := add_body(AnimatableBody3D.new(), Vector3(8, 0.2, 8), Vector3.DOWN * 0.1)
	lift.add_to_group(&"lightfoot_one_way")
	var movers := MOVERS.map(add_mover.bind(Vector3.UP * 2))
	for n in 90:
		lift.position.y = n * 3.0 * TICK
		await ticks()
	for mover in movers:
		check_near(feet(mover), lift.position, 0.003, about(mover))


func test_a_one_sided_floor_outside_the_group_is_a_ceiling():
	for height in [1.3, 2.0, 3.0]:
		add_ground()
		var sheet := add_box(Vector3.ONE, Vector3.UP * height)
		sheet.get_child(0).shape = PlaneMesh.new().create_trimesh_shape()
		await ticks()
		for mover in add_every_collider(Vector3.ZERO, {jump_height = 2.5}):
			var room: float = height - (1.8 if mover is CharacterBody3D else mover.box_size.y)
			mover.jump_input = true
			check_near(drive_to_landing(mover), maxf(room, 0.0), 0.005, about(mover, height))
		clear()


func _add_shelf(top: float):
	add_ground()
	add_span(Vector3(-3, top - 0.2, -3), Vector3(3, top, 3)).add_to_group(&"lightfoot_one_way")
	await ticks()
