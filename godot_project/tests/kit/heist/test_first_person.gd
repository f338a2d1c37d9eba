extends "heist_case.gd"

var eyes: Node3D


func before_each():
	await super()
	add_player("first_person_player")
	eyes = player.get_node("View/Eyes")
	await ticks(2)


func test_he_walks_dashes_and_uses_where_he_looks():
	player.use_input_actions = true
	var lamps := [add_prop("lamp", Vector3(-1, 0, 0)), add_prop("lamp", Vector3(0, 0, -0.8))]
	eyes._turn(Vector2(-90, 0))
	await ticks(2)
	await press_key(KEY_E)
	check_eq(lamps.map(func(it): return it.is_lit), [false, true])
	await press_key(KEY_D, 30)
	check_near(player.position, Vector3(0, 0, -2.2), 0.15)
	await ticks(10)
	await press_key(KEY_Q, 20)
	check_near(player.position.x, -3.0, 0.1)
	check_near(-get_viewport().get_camera_3d().global_basis.z, Vector3.LEFT, 1e-4)


func test_a_head_that_leans_round_a_corner_is_seen():
	yard.add_block(Vector3(4, 3, 0.3), Vector3(-1.7, 1.5, -0.6))
	var eye := add_eye(Vector3(0.3, 0, -6), 180)
	for leans in [false, true, false]:
		player.get_node("LeanRight").pressed = leans
		await ticks(12)
		check_eq(eye.can_see(player), leans)
		check_near(player.position, Vector3.ZERO, 0.01)


func test_the_head_leans_into_no_wall_and_ducks_with_a_crouch():
	yard.add_block(Vector3(0.1, 3, 4), Vector3(-0.45, 1.5, 0))
	player.get_node("LeanLeft").pressed = true
	player.crouch_input = true
	await ticks(30)
	check_near(eyes.global_position, Vector3(-0.32, 1.35 * 0.6, 0), 0.02)


func test_a_look_and_a_lean_replay_and_save():
	var recorder := LightfootRecorder.new()
	player.add_child(recorder)
	var start := Lightfoot.capture_level(yard)
	recorder.record()
	eyes._turn(Vector2(40, 0))
	player.get_node("LeanRight").pressed = true
	await ticks(15)
	recorder.stop()
	var pose := eyes.global_transform
	var end := Lightfoot.capture_level(yard)
	Lightfoot.restore_level(yard, start)
	check_eq(eyes.position.x, 0.0)
	recorder.play()
	await ticks(15)
	check(eyes.global_transform.is_equal_approx(pose), "in the replay")
	add_player("first_person_player")
	check_eq(Lightfoot.restore_level(yard, end), OK)
	check(player.get_node("View/Eyes").global_transform.is_equal_approx(pose), "after the load")
