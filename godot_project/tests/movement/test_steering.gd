extends "res://tests/movement/mover_case.gd"


func before_each():
	add_floor()


func test_default_actions_walk_and_jump_with_no_script():
	var movers := MOVERS.map(add_mover.bind(Vector3.ZERO, {"use_input_actions": true}))
	var watchers := movers.map(watch)
	Input.action_press("ui_up", 0.3)
	await ticks(30)
	Input.action_press("ui_accept")
	Input.action_release("ui_accept")
	await ticks(2)
	for index in 3:
		var mover: Node3D = movers[index]
		check_near(mover.velocity.z, -0.3 * mover.walk_speed, 0.001, "under the action's dead zone")
		check_eq(watchers[index].count("jumped"), 1, "a tap between two ticks")


func test_switching_actions_off_stops_the_character():
	var mover := add_mover("VariableJumpBody", Vector3.ZERO, {"use_input_actions": true})
	Input.action_press("ui_right")
	await ticks(5)
	mover.use_input_actions = false
	await ticks(5)
	check_near(mover.position.x, 5 * 5.0 * TICK, 0.001)


func test_unknown_action_is_reported_once():
	expect_error('no input action "hop"')
	add_mover("ArcJumpMover", Vector3.ZERO, {"use_input_actions": true, "action_jump": "hop"})
	await ticks(5)


func test_child_camera_as_input_space_walks_straight():
	for kind in MOVERS:
		var mover := add_driven(kind, Vector3.ZERO, {"turn_to_movement": true})
		var camera := Camera3D.new()
		camera.rotation_degrees = Vector3(-90, 90, 0)
		mover.add_child(camera)
		mover.input_space = camera
		mover.move_input = Vector2.RIGHT
		drive(mover, 60)
		check_near(feet(mover), Vector3(0, 0, -mover.walk_speed), 0.003, kind)
		check_eq(mover.basis, Basis.IDENTITY)
		mover.steer(Vector3(4, 3, 0))
		drive(mover, 1)
		check_near(
			mover.velocity, Vector3.RIGHT * mover.walk_speed, 0.001, "steer is in world space"
		)


func test_acceleration_and_braking_are_the_same_at_every_rate():
	for rate in [30, 240]:
		var settings := {"acceleration_time": 0.25, "braking_time": 0.11}
		var mover := add_driven("VariableJumpBody", Vector3.ZERO, settings)
		mover.move_input = Vector2.RIGHT
		drive(mover, rate, 1.0 / rate)
		mover.move_input = Vector2.ZERO
		drive(mover, rate, 1.0 / rate)
		check_near(mover.position.x, 5.0 * (1.0 - 0.125 + 0.055), 0.002, str(rate))


func test_air_control_blends_with_the_take_off_velocity():
	for control in [0.0, 0.5, 1.0]:
		var mover := add_driven("VariableJumpBody", Vector3.ZERO, {"air_control": control})
		mover.move_input = Vector2.RIGHT
		mover.jump_input = true
		drive(mover, 1)
		mover.move_input = Vector2.LEFT
		drive(mover, 10)
		check_near(mover.velocity.x, lerpf(5.0, -5.0, control), 0.001)


func test_dead_zone_analog_speed_and_speed_scale():
	var mover := add_driven("VariableJumpBody")
	for row in [[0.09, true, 0.0], [0.5, true, 5.0], [0.5, false, 10.0], [3.0, true, 10.0]]:
		mover.speed_scale = 2.0
		mover.move_input = Vector2(row[0], 0)
		mover.analog_speed = row[1]
		drive(mover, 1)
		check_near(mover.velocity.x, row[2], 0.001, str(row))


func test_faces_the_input_on_the_ground_and_at_an_air_jump():
	var mover := add_driven("DoubleJumpCharacter")
	mover.move_input = Vector2.RIGHT
	tap(mover)
	drive(mover, 1)
	mover.move_input = Vector2.DOWN
	drive(mover, 23)
	check_near(-mover.basis.z, Vector3.RIGHT, 0.001)
	tap(mover)
	drive(mover, 1)
	check_near(-mover.basis.z, Vector3.BACK, 0.001)


func test_facing_node_takes_turn_time_for_a_half_turn():
	var mover := add_driven("DoubleJumpCharacter", Vector3.ZERO, {"turn_time": 1.0})
	var model := Node3D.new()
	model.scale = Vector3.ONE * 2.0
	mover.add_child(model)
	mover.facing_node = model
	mover.move_input = Vector2.RIGHT
	drive(mover, 15)
	check_near(model.rotation_degrees.y, -45.0, 0.01)
	check_near(model.scale, Vector3.ONE * 2.0, 1e-4)
	check_eq(mover.basis, Basis.IDENTITY)
	model.free()
	drive(mover, 1)
	check_eq(mover.facing_node, null)
