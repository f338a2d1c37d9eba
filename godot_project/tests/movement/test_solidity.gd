extends "res://tests/movement/mover_case.gd"
## A body meets what a plain CharacterBody3D meets, and nothing else.


func test_a_separation_ray_holds_it_up_and_takes_it_over_a_kerb():
	add_floor()
	add_span(Vector3(12, 0, -5), Vector3(30, 0.45, 5))
	for length in [0.5, 1.0]:
		var mover := add_mover(BODIES[1], Vector3.ZERO, {"auto_step": false})
		mover.get_child(0).position.y += 0.5
		var leg := CollisionShape3D.new()
		leg.shape = SeparationRayShape3D.new()
		leg.shape.length = length
		leg.position.y = length
		leg.rotation_degrees.x = 90
		mover.add_child(leg)
		drive(mover, 30)
		check_near(mover.position.y, 0.0, 0.003, "at rest")
		mover.move_input = Vector2.RIGHT
		mover.jump_input = true
		check_near(drive_to_landing(mover), mover.jump_height, 0.005)
		check_near(mover.position.y, 0.0, 0.003, "after a jump")
		drive(mover, 120)
		check_near(mover.position.y, 0.45, 0.003, "on the kerb")
		check(mover.is_grounded() and mover.is_on_floor())


func test_it_drops_through_the_plank_that_becomes_an_exception():
	add_floor()
	var plank := add_box(Vector3(4, 0.2, 4), Vector3.UP * 2.9)
	for hull in hulls():
		var mover := add_driven(BODIES[1], Vector3.UP * 3, {}, hull)
		drive(mover, 5)
		mover.add_collision_exception_with(plank)
		for _each in 60:
			drive(mover, 1)
			check_eq(mover.is_grounded(), mover.is_on_floor(), about(mover))
		check_near(mover.position.y, 0.0, 0.002, about(mover))


func test_it_passes_a_door_that_has_it_as_an_exception():
	var door := add_box(Vector3(0.5, 4, 4), Vector3(2, 2, 0))
	_check_passes(func(mover): door.add_collision_exception_with(mover))


func test_a_freed_exception_does_no_harm():
	var door := add_box(Vector3(0.5, 4, 4), Vector3(2, 2, 0))
	_check_passes(
		func(mover):
			var crate := add_box(Vector3.ONE, Vector3(-5, 0.5, 0))
			mover.add_collision_exception_with(crate)
			mover.add_collision_exception_with(door)
			crate.free()
	)


func test_it_passes_a_soft_body():
	var cloth := PlaneMesh.new()
	cloth.orientation = PlaneMesh.FACE_X
	cloth.size = Vector2(3, 3)
	var curtain := SoftBody3D.new()
	curtain.mesh = cloth
	curtain.position = Vector3(2, 1.6, 0)
	add_child(curtain)
	for point in 4:
		curtain.set_point_pinned(point, true)
	await ticks(2)
	_check_passes(func(_mover): pass)
	var box := add_driven("ArcJumpMover", Vector3.ZERO, {"step_height": 0.35})
	box.move_input = Vector2.RIGHT
	drive(box, 60)
	check_near(box.position.x, 5.0, 0.005)


func test_an_exception_below_a_ledge_does_not_make_it_a_stair():
	add_floor()
	add_span(Vector3(-5, 0, -5), Vector3(0, 2, 5))
	var ghost := add_span(Vector3(0, 0, -5), Vector3(5, 1.8, 5))
	var mover := add_driven(BODIES[1], Vector3(-1, 2, 0), {"walk_speed": 0.5})
	mover.add_collision_exception_with(ghost)
	mover.move_input = Vector2.RIGHT
	while mover.is_grounded():
		drive(mover, 1)
	check_near(mover.position.x, 0.4 * sin(mover.floor_max_angle), 0.02)


func test_a_rigid_body_never_touches_an_arc_jump_mover():
	var crate: RigidBody3D = add_body(RigidBody3D.new(), Vector3.ONE, Vector3.ZERO)
	crate.gravity_scale = 0.0
	crate.max_contacts_reported = 4
	add_mover("ArcJumpMover", Vector3.RIGHT * 5)
	for _each in 30:
		await ticks()
		check_eq(crate.get_contact_count(), 0)


## Each hull crosses the first 5 m along X, over a step, on foot and in a jump.
func _check_passes(prepare: Callable):
	add_floor()
	add_span(Vector3(1.9, 0, -5), Vector3(9, 0.2, 5))
	for hull in hulls():
		for jumps in [false, true]:
			var mover := add_driven(BODIES[1], Vector3.ZERO, {}, hull)
			prepare.call(mover)
			mover.move_input = Vector2.RIGHT
			mover.jump_input = jumps
			drive(mover, 60)
			check_near(mover.position, Vector3(5, 0.2, 0), 0.005, about(mover, jumps))
