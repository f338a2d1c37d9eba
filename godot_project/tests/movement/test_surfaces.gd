extends "res://tests/movement/mover_case.gd"


func test_stays_grounded_over_a_crest_and_down_a_ramp():
	await in_every_build(_hill)


func _hill():
	add_ground()
	var top := Vector3(10, 0, 0).rotated(Vector3.BACK, deg_to_rad(40))
	add_ramp(Vector3.ZERO, 40, 10)
	add_ramp(top, -40, 10)
	await ticks()
	for mover in add_every_collider(Vector3(-2, 0, 0), {"walk_speed": 10.0}):
		var seen := watch(mover)
		mover.move_input = Vector2.RIGHT
		var grounded := 0
		for _each in 120:
			drive(mover, 1)
			grounded += int(mover.is_grounded() and (sole(mover) > 0.0 or mover.is_on_floor()))
		check_eq(grounded, 120, about(mover))
		check_near(feet(mover), Vector3(18, 0, 0), 0.1, about(mover))
		check_eq(seen.names(), [], about(mover))


func test_does_not_creep_on_a_slope():
	await in_every_build(_standing_on_a_slope)


func _standing_on_a_slope():
	add_ramp(Vector3.ZERO, 30, 10)
	await ticks()
	for mover in add_every_collider(Vector3(4, 3, 0)):
		drive_to_landing(mover)
		var start: Vector3 = mover.position
		drive(mover, 3600)
		check_near(mover.position, start, 0.001, about(mover))


func test_constant_speed_is_measured_along_the_slope():
	add_ramp(Vector3.ZERO, 30, 20)
	var mover := add_driven(BODIES[1], Vector3(4, 3, 0), {"floor_constant_speed": true})
	drive_to_landing(mover)
	var start := mover.position
	mover.move_input = Vector2.RIGHT
	drive(mover, 60)
	check_near(mover.position.distance_to(start), 5.0, 0.02)
	check_near(rad_to_deg(mover.get_floor_angle()), 30.0, 0.5)


func test_without_floor_stop_on_slope_it_slips_alike_at_any_tick_rate():
	add_ramp(Vector3.ZERO, 30.0, 10.0)
	await ticks()
	for kind in BODIES:
		for rate in [30, 60, 240]:
			var mover := add_driven(kind, Vector3(4, 3, 0), {"floor_stop_on_slope": false})
			drive_to_landing(mover)
			var start := mover.position
			drive(mover, 2 * rate, 1.0 / rate)
			var expected: float = 2.0 * ARCS[kind][1] / 60.0 * sin(deg_to_rad(30.0))
			check_near(mover.position.distance_to(start), expected, 0.02, about(mover, rate))
			check(mover.position.y < start.y and mover.is_grounded(), about(mover, rate))


func test_without_floor_block_on_wall_it_runs_some_way_up_a_steep_face():
	add_ground()
	add_ramp(Vector3.RIGHT, 55.0, 30.0)
	add_span(Vector3(-2, 0, -4), Vector3(-1, 5, 4))
	await ticks()
	for kind in BODIES:
		check_near(_highest_of_a_run(kind, Vector2.RIGHT, true), 0.0, 0.01, kind)
		check_near(_highest_of_a_run(kind, Vector2.LEFT, false), 0.0, 0.01, kind + ", upright")
		var highest := _highest_of_a_run(kind, Vector2.RIGHT, false)
		check(highest > 0.5 and highest < 4.0, "%s reached %f" % [kind, highest])


func _highest_of_a_run(kind: String, heading: Vector2, blocks: bool) -> float:
	var mover := add_driven(kind, Vector3.ZERO, {"floor_block_on_wall": blocks, "walk_speed": 5.0})
	mover.move_input = heading
	var highest := 0.0
	for _each in 300:
		drive(mover, 1)
		highest = maxf(highest, mover.position.y)
	return highest


func test_a_body_pinched_in_a_slot_drops_to_the_floor_and_walks_out():
	add_ground()
	for side in [-1, 1]:
		add_span(Vector3(side * 0.39, 0, -2), Vector3(side * 2, 5, 2))
	await ticks()
	for n in 6:
		var settings := {"turn_to_movement": false, "walk_speed": [5.0, 12.0][n % 2]}
		var mover := add_driven(BODIES[1], Vector3.UP, settings, hulls()[n % 3])
		drive(mover, 60)
		check(mover.is_grounded(), about(mover, mover.position))
		check_near(mover.position.y, 0.0, 0.02, about(mover))
		mover.move_input = Vector2.DOWN
		drive(mover, 60)
		check(mover.position.z > 3.0, about(mover, mover.position))
		check_near(mover.position.y, 0.0, 0.02, about(mover))


func test_a_box_that_turns_in_a_tight_slot_keeps_the_floor():
	add_ground()
	for side in [-1, 1]:
		add_span(Vector3(-30, 0, side * 0.41), Vector3(30, 6, side * 0.91))
	await ticks()
	var random := RandomNumberGenerator.new()
	for run in 16:
		random.seed = run
		var mover := add_driven(BODIES[run % 2], Vector3.ZERO, {}, hulls()[2])
		var seen := watch(mover, ["landed"])
		for _each in 20:
			mover.move_input = Vector2.from_angle(random.randf_range(-2, 2))
			drive(mover, 20)
		check_eq(seen.names(), [], about(mover, run))


func test_seams_in_floors_and_walls_do_not_catch():
	await in_every_build(_seams)


func _seams():
	for index in 14:
		add_span(Vector3(index - 1, -1, -2), Vector3(index, 0, 1))
		add_span(Vector3(index - 1, 0, 1), Vector3(index, 3, 2))
	await ticks()
	for heading in [Vector2.RIGHT, Vector2(0.8, 0.6)]:
		for mover in add_every_collider(Vector3.ZERO, {"turn_to_movement": false}):
			var seen := watch(mover)
			mover.move_input = heading
			var slowest := INF
			var highest := 0.0
			for _each in 120:
				var before: float = mover.position.x
				drive(mover, 1)
				slowest = minf(slowest, (mover.position.x - before) / TICK)
				highest = maxf(highest, absf(feet(mover).y))
			check(slowest > 0.95 * 5.0 * heading.x, about(mover, [heading, slowest]))
			check(highest < 0.003, about(mover, [heading, highest]))
			check_eq(seen.names(), [], about(mover))
			if mover is CharacterBody3D and heading.y > 0.0:
				check(mover.is_on_wall() and mover.get_slide_collision_count() > 0, about(mover))
				check_near(mover.get_wall_normal(), Vector3.FORWARD, 0.05, about(mover))


func test_rests_in_a_v_shaped_corner():
	await in_every_build(_corner)


func _corner():
	add_ground()
	for side in [-1, 1]:
		add_block(Vector3(10, 3, 0.5), Vector3(3, 1.5, side), Vector3(0, side * 25, 0))
	await ticks()
	for mover in add_every_collider(Vector3(0, 0, 0.3), {"turn_to_movement": false}):
		var seen := watch(mover)
		mover.move_input = Vector2.RIGHT
		drive(mover, 90)
		var rest: Vector3 = mover.position
		var shake := 0.0
		for _each in 60:
			drive(mover, 1)
			shake = maxf(shake, mover.position.distance_to(rest))
		check(shake < 0.001 and rest.x > 2.0, about(mover, [shake, rest]))
		check_eq(seen.names(), [], about(mover))


func test_standing_against_a_wall_changes_no_bit_of_its_position():
	add_ground()
	add_span(Vector3(-5, 0, 7.5), Vector3(5, 3, 8))
	for mover in add_every_collider(Vector3(0.155, 0, 6), {"move_input": Vector2.DOWN}):
		drive(mover, 30)
		mover.move_input = Vector2.ZERO
		drive(mover, 2)
		var rest: Vector3 = mover.position
		for _each in 30:
			drive(mover, 1)
			check_eq(mover.position, rest, about(mover))


func test_jumps_out_of_a_wedge():
	await in_every_build(_wedge)


func _wedge():
	add_ramp(Vector3.ZERO, 65, 6)
	add_ramp(Vector3(-6, 0, 0).rotated(Vector3.BACK, deg_to_rad(-65)), -65, 6)
	await ticks()
	for mover in add_every_collider(Vector3(0.3, 3, 0)):
		var seen := watch(mover)
		drive(mover, 120)
		check(mover.is_grounded() and (sole(mover) > 0.0 or mover.is_on_floor()), about(mover))
		check_eq(seen.names(), ["landed"], about(mover))
		var start := feet(mover).y
		mover.jump_input = true
		check_near(drive_to_landing(mover) - start, mover.jump_height, 0.01, about(mover))


func test_head_slips_past_a_corner_that_it_only_clips():
	await in_every_build(_clipped_corner)


func _clipped_corner():
	add_ground()
	add_span(Vector3(0, 2.3, -5), Vector3(5, 2.8, 5))
	await ticks()
	for hull in hulls():
		for clip in [0.05, 0.14, 0.3]:
			var mover := add_driven(BODIES[1], Vector3(clip - 0.4, 0, 0), {}, hull)
			var seen := watch(mover)
			mover.jump_input = true
			var apex := drive_to_landing(mover)
			check_eq(seen.count("hit_ceiling"), int(clip > 0.15), about(mover, clip))
			if clip < 0.15:
				check_near(apex, mover.jump_height, 0.005, about(mover, clip))
				check_near(mover.position.x, -0.4, 0.02, about(mover, clip))


func test_axis_lock_holds_through_steps_corners_and_slanted_walls():
	await in_every_build(_side_scroller)


func _side_scroller():
	add_ground()
	add_block(Vector3(2, 0.6, 4), Vector3(3, 0, 0), Vector3(0, 30, 0))
	add_span(Vector3(6, 2.2, 0.3), Vector3(9, 3, 3))
	add_block(Vector3(1, 8, 8), Vector3(14, 0, 0), Vector3(0, 40, 0))
	await ticks()
	for hull in hulls():
		var mover := add_driven(BODIES[1], Vector3.ZERO, {"axis_lock_linear_z": true}, hull)
		mover.move_input = Vector2(1, 0.3)
		var strayed := 0
		for n in 240:
			mover.jump_input = n > 75
			drive(mover, 1)
			strayed += int(mover.position.z != 0.0)
		check_eq(strayed, 0, about(mover))
		check(mover.position.x > 12.0, about(mover, mover.position))


func test_jumps_are_the_same_along_any_up():
	add_floor()
	add_span(Vector3(-6, 0, -20), Vector3(-5, 40, 20))
	for kind in BODIES:
		var mover := add_driven(kind)
		mover.up_direction = Vector3.RIGHT
		mover.rotation_degrees.z = -90
		mover.position.y = 10
		drive_to_landing(mover)
		check_near(mover.position, Vector3(-5, 10, 0), 0.003, kind)
		mover.jump_input = true
		mover.move_input = Vector2.UP
		for n in range(1, 50):
			drive(mover, 1)
			var expected := Vector3(parabola(kind, n * TICK) - 5, 10, -mover.walk_speed * n * TICK)
			check_near(mover.position, expected, 0.003, kind)
		drive_to_landing(mover)
		check(mover.is_on_floor())
		check_near(mover.basis.y, Vector3.RIGHT, 0.001)
