extends "res://tests/stealth/guard_case.gd"
## Guards read Lightfoot's own movers through Godot alone.


func test_each_movers_landing_is_heard_once_by_its_fall_speed():
	add_floor()
	for mover: Node3D in [DoubleJumpCharacter.new(), VariableJumpBody.new(), ArcJumpMover.new()]:
		var is_box := mover is ArcJumpMover
		if is_box:
			add(mover, {"position": Vector3.UP * 0.5})
		else:
			add_body(Vector3.ZERO, mover)
		await ticks(10)
		# It lands as fast as it took off, and this makes the radius equal to that speed.
		var speed: float = 16.0 if is_box else mover.jump_speed
		add_target(mover, {"landing_noise": 5.0})
		var inside := watch(add_guard({"position": Vector3(0, 0.5, -speed * 0.9)}))
		var outside := watch(add_guard({"position": Vector3(0, 0.5, -speed * 1.1)}))
		var moves := watch(mover)
		mover.use_input_actions = false
		mover.jump_input = true
		await ticks(90)
		check_eq(moves.count("landed"), 1)
		check_eq(inside.ticks("noise_heard"), moves.ticks("landed"), mover.get_class())
		check_eq(outside.names(), [], mover.get_class())
		mover.free()


func test_a_crouched_walk_is_quieter_than_a_walk():
	add_floor()
	var player := add_player(Vector3.ZERO, VariableJumpBody.new())
	add_target(player, {"footstep_noise": 10.0})
	var near := watch(add_guard({"position": Vector3(0, 1, -4)}))
	var far := watch(add_guard({"position": Vector3(0, 1, -7)}))
	player.use_input_actions = false
	player.crouch_input = true
	await ticks(10)
	player.move_input = Vector2.RIGHT
	await ticks(10)
	check_eq([near.count("noise_heard"), far.count("noise_heard")], [1, 0])
	player.crouch_input = false
	await ticks(10)
	check_eq(far.count("noise_heard"), 1)


func test_a_crouch_behind_a_low_wall_hides_on_that_tick():
	add_floor()
	add_box(Vector3(10, 0.7, 0.1), Vector3(0, 0.35, -3))
	var guard := add_guard({"position": Vector3.UP})
	var player := add_player(Vector3(0, 0, -4), VariableJumpBody.new())
	player.use_input_actions = false
	await ticks(5)
	check_eq(guard.get_visible_targets(), [player])
	player.crouch_input = true
	await ticks()
	check_eq(guard.get_visible_targets(), [])
