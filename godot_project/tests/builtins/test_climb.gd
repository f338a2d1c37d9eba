extends "res://tests/builtins/builtin_case.gd"


## Up a wall 4 m high, which faces +Z.
func add_ladder(parent: Node = self) -> LightfootZone:
	return add_zone(Vector3(-0.4, 0, -1), Vector3(0.4, 4, -0.8), {"climbable": true}, parent)


func add_tower() -> void:
	add_ground()
	add_span(Vector3(-3, 0, -9), Vector3(3, 4, -1))
	add_ladder()
	await ticks(2)


## Drives until it has been on the ladder and stands again. No step may be a pop.
func use_ladder(mover: Node3D, stick: Vector2) -> void:
	mover.move_input = stick
	drive_until(mover, is_active.bind(mover, "Climb"))
	for _each in 600:
		var before := feet(mover)
		drive(mover, 1)
		if not is_active(mover, "Climb"):
			break
		check(feet(mover).distance_to(before) < 2.0 * TICK + 0.05, about(mover, feet(mover)))
	mover.move_input = Vector2.ZERO
	drive(mover, 10)
	check(mover.is_grounded(), about(mover, feet(mover)))


func test_a_ladder_is_climbed_from_the_bottom_and_from_the_top():
	await add_tower()
	for kind in MOVERS:
		var mover := add_athlete(kind)
		var signals := watch(mover.get_node("Climb"))
		use_ladder(mover, Vector2.UP)
		check_near(feet(mover).y, 4.0, 0.02, about(mover))
		check(feet(mover).z < -1.3)
		drive(mover, 20)
		use_ladder(mover, Vector2.DOWN)
		check_near(feet(mover).y, 0.0, 0.02, about(mover))
		check_eq(signals.names(), ["started", "stopped", "started", "stopped"], about(mover))


func test_a_ladder_is_caught_in_mid_air():
	await add_tower()
	for kind in MOVERS:
		var mover := add_athlete(kind, Vector3(0, 1.8, -0.2))
		mover.get_node("LedgeGrab").enabled = false
		use_ladder(mover, Vector2.UP)
		check_near(feet(mover).y, 4.0, 0.02, about(mover))


func test_walking_past_a_ladder_does_not_take_hold_and_a_jump_leaves_one():
	await add_tower()
	var mover := add_athlete("DoubleJumpCharacter", Vector3(-1, 0, -0.55))
	var signals := watch(mover)
	mover.move_input = Vector2.RIGHT
	drive(mover, 40)
	check(mover.is_grounded())
	mover.move_input = Vector2.UP
	drive(mover, 45)
	check_near(feet(mover).y, 1.5, 0.02)
	mover.move_input = Vector2.ZERO
	tap(mover)
	drive_to_landing(mover)
	check(feet(mover).z > 1.0)
	check_eq(signals.count("double_jumped") + signals.count("double_jump_missed"), 0)


func test_a_climber_moves_with_a_ladder_on_a_vehicle():
	var ship := add_body(AnimatableBody3D.new(), Vector3(6, 4, 8), Vector3(0, 2, -5))
	add_ladder(ship)
	await ticks(2)
	var mover := add_athlete("VariableJumpBody", Vector3(0, 0.5, -0.55))
	mover.move_input = Vector2.UP
	drive(mover, 2)
	for step in 150:
		await get_tree().physics_frame
		ship.position += Vector3(4, 0.5, 1) * TICK
		drive(mover, 1)
		if not is_active(mover, "Climb"):
			mover.move_input = Vector2.ZERO
	check(mover.is_grounded())
	check_near(mover.position - ship.position, Vector3(0, 4, -1.4), 0.15)
