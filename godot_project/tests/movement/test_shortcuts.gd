extends "res://tests/movement/soak/courses.gd"
## The shortcuts on even ground give what the long way gives. A body in the Floating mode never has
## them, since `move_and_slide` finds no floor in that mode.


func test_a_body_with_no_shortcut_ends_each_step_in_the_same_place():
	for number in 12:
		random.seed = run_seed() + number
		build_course()
		await ticks()
		var quick := add_random_mover(Vector3.UP * 4, BODIES)
		quick.collision_layer = 0
		var slow := quick.duplicate()
		slow.motion_mode = CharacterBody3D.MOTION_MODE_FLOATING
		add_child(slow)
		for n in 300:
			if n % 25 == 0:
				quick.move_input = Vector2.from_angle(between(0, TAU))
				quick.jump_input = random.randf() < 0.2
			slow.restore_snapshot(quick.capture_snapshot())
			drive(quick, 1)
			drive(slow, 1)
			var what := about(quick, [run_seed() + number, n])
			check_near(quick.position, slow.position, 0.002, what)
			check_eq(quick.is_grounded(), slow.is_grounded(), what)
		clear()
