extends "res://tests/builtins/builtin_case.gd"


## Jumps, pushes along +X, and presses jump each time it has been at a wall. Returns the wall jumps.
func jumps_against_whatever_is_there(mover: Node3D) -> int:
	var signals := watch(mover.get_node("WallJump"))
	mover.move_input = Vector2.RIGHT
	for step in 180:
		if step % 6 == 0 and (step == 0 or not mover.is_grounded()):
			tap(mover)
		mover.jump_input = true
		drive(mover, 1)
		if mover.is_grounded():
			break
	return signals.count("wall_jumped")


func test_wall_jumps_climb_a_shaft_with_no_air_jump_and_no_miss():
	add_ground()
	for side in [-1, 1]:
		add_span(Vector3(side, 0, -5), Vector3(side * 2, 60, 5))
	await ticks()
	for kind in MOVERS:
		var mover := add_athlete(kind)
		var signals := watch(mover)
		var wall_jumps := watch(mover.get_node("WallJump"))
		mover.move_input = Vector2.RIGHT
		mover.jump_input = true
		for _each in 6:
			var side: float = mover.move_input.x
			drive_until(mover, func(): return feet(mover).x * side > 0.45)
			tap(mover)
			mover.move_input *= -1.0
		drive(mover, 1)
		check_eq(wall_jumps.count("wall_jumped"), 6, about(mover))
		check_near(wall_jumps.args("wall_jumped")[0][0], Vector3.LEFT, 0.01)
		check(feet(mover).y > 4.0, about(mover, feet(mover)))
		check_eq(signals.count("double_jumped") + signals.count("double_jump_missed"), 0)


func test_one_wall_gives_one_jump_unless_the_same_wall_is_allowed():
	add_ground()
	add_span(Vector3(0.5, 0, -5), Vector3(2, 60, 5))
	await ticks()
	for same_wall in [false, true]:
		var mover := add_athlete("VariableJumpBody", Vector3.ZERO, {"release_factor": 1.0})
		mover.get_node("WallJump").push_speed = 1.0
		mover.get_node("WallJump").same_wall = same_wall
		var count := jumps_against_whatever_is_there(mover)
		check(count > 2 if same_wall else count == 1, "%d jumps" % count)


func test_a_kerb_is_no_wall():
	add_span(Vector3(0.45, 9.7, -5), Vector3(2, 10, 5))
	await ticks()
	for shape in hulls():
		var mover := add_athlete("VariableJumpBody", Vector3(0, 9.72, 0), {"step_height": 0.0})
		mover.get_child(0).shape = shape
		var signals := watch(mover.get_node("WallJump"))
		mover.move_input = Vector2.RIGHT
		tap(mover)
		drive(mover, 3)
		check_eq(signals.count("wall_jumped"), 0, about(mover))


func test_another_character_and_a_body_off_the_mask_are_no_walls():
	add_ground()
	add_body(CharacterBody3D.new(), Vector3(1, 9, 1), Vector3(1, 4.5, 0))
	add_box(Vector3(1, 9, 1), Vector3(1, 4.5, 5), Vector3.ZERO, 2)
	await ticks()
	for z in [0, 5]:
		var mover := add_athlete("VariableJumpBody", Vector3(0, 0, z), {"collision_mask": 3})
		check_eq(jumps_against_whatever_is_there(mover), 0)
		check_near(feet(mover).x, 0.1, 0.02)


func test_pushing_into_a_wall_slides_down_it():
	add_span(Vector3(0.55, 0, -5), Vector3(2, 60, 5))
	await ticks()
	for kind in MOVERS:
		var mover := add_athlete(kind, Vector3.UP * 30.0)
		mover.move_input = Vector2.RIGHT
		drive(mover, 30)
		var before := feet(mover).y
		drive(mover, 60)
		check_near(before - feet(mover).y, 2.0, 0.01, about(mover))
		check(is_active(mover, "WallJump"))
