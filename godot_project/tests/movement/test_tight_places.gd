extends "res://tests/builtins/builtin_case.gd"
## Low slabs, blocked stairs and ceilings: the small cases of what the soak has found.


func test_a_moving_wall_crushes_it_against_a_slab_that_is_too_low_to_pass_under():
	add_ground()
	add_span(Vector3(1, 1.79, -3), Vector3(9, 2.1, 3))
	var wall := add_body(AnimatableBody3D.new(), Vector3(1, 1, 8), Vector3(-1, 0.5, 0))
	var mover := add_mover(BODIES[1], Vector3.ZERO, {}, hulls()[2])
	var seen := watch(Lightfoot, ["mover_crushed"])
	for n in 60:
		wall.position.x = n * TICK
		await ticks()
	check_near(feet(mover), Vector3(0.6, 0, 0), 0.02, about(mover))
	check_eq(seen.count("mover_crushed"), 1)


func test_a_moving_wall_that_buries_it_does_not_press_it_into_a_mesh_floor():
	build = Build.MESHES
	add_ground()
	add_span(Vector3(1, 1, -3), Vector3(9, 5, 3))
	var wall := add_body(AnimatableBody3D.new(), Vector3(0.5, 4, 8), Vector3(-0.75, 2, 0))
	var movers := hulls().map(func(hull): return add_mover(BODIES[1], Vector3.ZERO, {}, hull))
	for n in 160:
		wall.position.x = mini(n, 160 - n) * TICK
		await ticks()
		for mover in movers:
			check_near(mover.position.y, 0.0, 0.005, about(mover, n))


func test_a_long_box_does_not_turn_where_that_would_throw_it():
	add_ground()
	add_span(Vector3(0.41, 0, -9), Vector3(3, 4, 9))
	await ticks()
	var box := BoxShape3D.new()
	box.size = Vector3(0.8, 1.8, 2.4)
	var mover := add_driven(BODIES[1], Vector3.ZERO, {turn_to_movement = true}, box)
	mover.move_input = Vector2.RIGHT
	for _each in 30:
		var before := mover.position
		drive(mover, 1)
		check(mover.position.distance_to(before) < 0.5, about(mover, mover.position))


func test_it_walks_up_to_a_riser_that_is_too_high_from_a_tread_that_is_narrow():
	add_ground()
	add_span(Vector3(1, 0, -3), Vector3(5, 0.3, 3))
	# The capsule's round end meets this rim while its middle is still beside the tread.
	add_span(Vector3(1.15, 0, -3), Vector3(5, 0.68, 3))
	await ticks()
	for speed in [1.5, 5.0, 12.0]:
		var mover := add_driven(BODIES[1], Vector3.LEFT, {walk_speed = speed, step_height = 0.35})
		var seen := watch(mover, ["landed"])
		mover.move_input = Vector2.RIGHT
		drive(mover, 120)
		check_near(feet(mover), Vector3(1.15 - 0.4, 0.3, 0), 0.006, about(mover, speed))
		check_eq(seen.names(), [], about(mover, speed))


func test_a_weak_rising_wind_does_not_hold_it_against_a_ceiling():
	add_ground()
	add_span(Vector3(-5, 3, -5), Vector3(5, 4, 5))
	add_zone(Vector3(-5, 1.9, -5), Vector3(5, 4, 5), {drift = Vector3.UP * 2.0})
	await ticks(2)
	for kind in MOVERS:
		var mover := add_driven(kind)
		var seen := watch(mover, ["hit_ceiling"])
		mover.jump_input = true
		var apex := drive_to_landing(mover)
		check_near(apex, 3.0 - tallness(mover), 0.01, about(mover))
		check(mover.is_grounded(), about(mover, feet(mover)))
		check_eq(seen.names(), ["hit_ceiling"], about(mover))


func test_a_spring_on_a_crest_throws_a_fast_mover_from_outside_the_ground():
	add_ramp(Vector3.LEFT.rotated(Vector3.BACK, deg_to_rad(30)) * 9.0, 30, 9.0)
	add_ramp(Vector3.ZERO, -30, 9.0)
	add_zone(Vector3(-0.01, 0, -5), Vector3(0.01, 1, 5), {launch_velocity = Vector3.UP * 9.0})
	await ticks(2)
	var mover := add_driven(BODIES[1], Vector3(-0.7, -0.3, 0), {walk_speed = 84.0})
	drive(mover, 20)
	mover.move_input = Vector2.RIGHT
	drive(mover, 1)
	var centre := feet(mover) + Vector3.UP * 0.4
	check(absf(centre.x) < 0.41, "it is stopped in the spring, at %s" % centre)
	var slope := Vector3(signf(centre.x) * 0.5, sqrt(0.75), 0)
	check(centre.dot(slope) > 0.399 or centre.length() > 0.399, str(centre))
