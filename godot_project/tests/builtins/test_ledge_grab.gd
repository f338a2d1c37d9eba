extends "res://tests/builtins/builtin_case.gd"

const TOP := 6.0


func add_cliff() -> Node3D:
	return add_span(Vector3(0.6, 0, -2), Vector3(5, TOP, 2))


func add_hanging(kind := "VariableJumpBody", above := 0.0) -> Node3D:
	var mover := add_athlete(kind, Vector3(0, TOP - 0.5 + above, 0))
	mover.move_input = Vector2.RIGHT * 0.4
	if above > 0.0:
		mover.get_node("WallJump").enabled = false
		mover.launch(Vector3.DOWN * 20.0, 0.25)
	drive(mover, 60)
	check(is_active(mover, "LedgeGrab"), about(mover, "hangs"))
	return mover


func test_a_fall_at_20_m_a_second_is_caught_and_a_jump_climbs():
	await in_every_build(
		func():
			add_cliff()
			await ticks(2)
			for kind in MOVERS:
				var mover := add_hanging(kind, 3.0)
				var signals := watch(mover.get_node("LedgeGrab"))
				check_near(feet(mover).y, TOP - tallness(mover), 0.01, about(mover))
				mover.move_input = Vector2.ZERO
				tap(mover)
				var steps := drive_until(mover, func(): return signals.count("climbed"))
				check_near(steps, 24, 2, about(mover))
				drive(mover, 10)
				check(mover.is_grounded() and feet(mover).x > 0.9, about(mover, feet(mover)))
				check_near(feet(mover).y, TOP, 0.02, about(mover))
				mover.free()
	)


func test_a_hanging_mover_moves_with_a_platform_and_climbs_onto_it():
	for velocity in [Vector3(3, 1, 2), Vector3(-3, -1, 0)]:
		var platform := add_body(AnimatableBody3D.new(), Vector3(4, 0.5, 4), Vector3(2.6, 5.75, 0))
		await ticks(2)
		var mover := add_hanging()
		var place := mover.position
		mover.move_input = Vector2.ZERO
		for step in 100:
			await get_tree().physics_frame
			platform.position += velocity * TICK
			if step == 60:
				tap(mover)
			drive(mover, 1)
			if step == 59:
				check_near(mover.position - platform.position, place, 0.01, str(velocity))
		check(mover.is_grounded())
		check_near(mover.position - platform.position, Vector3(1, TOP, 0), 0.12, str(velocity))
		clear()


func test_a_hanging_mover_turns_with_a_turntable():
	var platform := add_body(AnimatableBody3D.new(), Vector3(4, 0.5, 4), Vector3(2.6, 5.75, 0))
	await ticks(2)
	var mover := add_hanging()
	var place := mover.position
	mover.move_input = Vector2.ZERO
	for _each in 120:
		await get_tree().physics_frame
		platform.rotate_y(TICK)
		drive(mover, 1)
	check_near(platform.to_local(mover.position), place, 0.02)
	check_near(-mover.basis.z, platform.basis.x, 0.03)


func test_under_a_low_ceiling_it_hangs_and_does_not_climb():
	add_cliff()
	add_span(Vector3(0.6, TOP + 0.5, -2), Vector3(5, TOP + 3, 2))
	await ticks()
	var mover := add_hanging()
	var place := feet(mover)
	tap(mover)
	drive(mover, 60)
	check(is_active(mover, "LedgeGrab"))
	check_near(feet(mover), place, 0.001)


func test_a_shimmy_stops_at_the_end_and_in_a_corner():
	add_cliff()
	add_span(Vector3(-3, 0, -3), Vector3(5, 12, -1.5))
	await ticks()
	var mover := add_hanging()
	mover.move_input = Vector2.DOWN
	drive(mover, 60)
	check_near(feet(mover).z, 1.5, 0.01)
	drive(mover, 60)
	check_near(feet(mover).z, 1.8, 0.04, "its hand is at the end")
	mover.move_input = Vector2.UP
	drive(mover, 180)
	check_near(feet(mover), Vector3(0.18, TOP - 1.8, -1.1), 0.02)
	check(is_active(mover, "LedgeGrab"))


func test_it_falls_when_the_ledge_is_freed_and_when_it_lets_go():
	for how in ["free", "crouch", "pull back and jump", "stop"]:
		var cliff := add_cliff()
		await ticks()
		var mover := add_hanging()
		match how:
			"free":
				cliff.free()
			"crouch":
				mover.crouch_input = true
			"stop":
				mover.get_node("LedgeGrab").stop()
			_:
				mover.move_input = Vector2.LEFT
				tap(mover)
		drive(mover, 60)
		check(feet(mover).y < 3.0 and not is_active(mover, "LedgeGrab"), how)
		clear()


func test_auto_climb_needs_no_press():
	add_cliff()
	await ticks()
	var mover := add_athlete("VariableJumpBody", Vector3(0, TOP - 0.5, 0))
	mover.get_node("LedgeGrab").auto_climb = true
	mover.move_input = Vector2.RIGHT
	drive_to_landing(mover)
	check_near(feet(mover).y, TOP, 0.02)


func test_a_character_is_no_ledge():
	add_body(CharacterBody3D.new(), Vector3(2, TOP, 2), Vector3(1.6, TOP / 2.0, 0))
	await ticks()
	var mover := add_athlete("VariableJumpBody", Vector3(0, TOP - 0.5, 0))
	mover.move_input = Vector2.RIGHT
	drive(mover, 50)
	check(feet(mover).y < 2.0)


func test_a_ledge_is_found_under_many_bodies_that_the_mover_passes_through():
	add_ground()
	add_span(Vector3(1, 0, -3), Vector3(4, 2.5, 3))
	var ghosts := []
	for index in 15:
		var height := 2.52 + index * 0.01
		ghosts.append(add_box(Vector3(3, 0.005, 6), Vector3(2.5, height, 0)))
	await ticks(2)
	var mover := add_athlete()
	for ghost in ghosts:
		mover.add_collision_exception_with(ghost)
	mover.move_input = Vector2.RIGHT
	mover.jump_input = true
	drive_until(mover, func(): return is_active(mover, "LedgeGrab"))
	drive(mover, 20)
	check_near(feet(mover).y + tallness(mover), 2.5, 0.01)
