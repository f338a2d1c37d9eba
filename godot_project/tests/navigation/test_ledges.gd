extends "res://tests/navigation/navigation_case.gd"
## Trips that need a vault or a crouched climb.

const START := Vector3(0, 0, 3)


func test_it_vaults_what_it_cannot_jump():
	for depth in [0.1, 3.0]:
		new_course(20)
		course.ground(6)
		course.block(Vector3(-6, 0, 0), Vector3(6, 1, -depth))
		var mover := course.walker(START, ["LedgeGrab"])
		mover.jump_height = 0.2
		mover.get_node("LedgeGrab").vault_height = 1.2
		var trip := await arrive(mover, Vector3(0, 0, -5), str(depth))
		check("LedgeGrab" in trip.moves and extent(trip).position.y > -0.01, str(depth))


func test_it_climbs_in_crouched_at_a_low_window():
	course.ground(6)
	course.block(Vector3(-6, 0, 0), Vector3(6, 3, -6))
	course.block(Vector3(-9, 4.2, 0), Vector3(9, 9, -0.3))
	var trip := await arrive(course.walker(START, ["LedgeGrab"]), Vector3(0, 3, -4))
	check_eq(trip.moves, ["LedgeGrab"])


func test_it_shimmies_along_a_sill_over_a_gap_that_it_cannot_jump():
	for medium in [Course.Medium.BOXES, Course.Medium.CSG, Course.Medium.TRIANGLES]:
		new_course(23 * medium, medium)
		var mover := _walker_at_a_gap_under_a_sill()
		for x in [5, -5]:
			var trip := await arrive(mover, Vector3(x, 0, 2), str(medium))
			check_eq(trip.moves, ["LedgeGrab"])
		mover.get_node("LedgeGrab").shimmy_speed = 0.0
		check_eq(time_to(mover, Vector3(5, 0, 2)), INF)


func test_it_shimmies_round_a_corner_and_climbs_in_at_a_window():
	new_course(40)
	course.block(Vector3(-6, -0.5, 0), Vector3(-2, 0, 4))
	# A tower, with a slot all round that is too low to climb into, and a window facing +X.
	course.block(Vector3(-6, -3, -8), Vector3(0, 3, 0))
	course.block(Vector3(-6, 3, -3), Vector3(-0.3, 9, -0.3))
	course.block(Vector3(-6, 3, -8), Vector3(-0.3, 9, -5))
	course.block(Vector3(-6, 3.6, -3), Vector3(0, 9, 0))
	course.block(Vector3(-6.3, 3, -8), Vector3(-6, 9, 0))
	var mover := course.walker(Vector3(-4, 0, 2), ["LedgeGrab"])
	var room := Vector3(-3, 3, -4)
	await ticks(3)
	check_eq(time_to(mover, room), INF)
	mover.get_node("LedgeGrab").turns_corners = true
	check_eq((await arrive(mover, room)).moves, ["LedgeGrab"])


func test_a_snapshot_in_mid_shimmy_goes_on_as_it_would_have():
	var mover := _walker_at_a_gap_under_a_sill()
	send(mover, Vector3(5, 0, 2))
	await until(func(): return mover.position.x > 0.0)
	var snapshot: PackedByteArray = mover.capture_snapshot()
	var first := await follow(mover)
	mover.restore_snapshot(snapshot)
	check_eq(first.status, ARRIVED)
	check_eq((await follow(mover)).path, first.path)


## The gap is twice as wide as its jump, and the sill is too narrow to stand on.
func _walker_at_a_gap_under_a_sill() -> Node3D:
	for side in [-1, 1]:
		course.block(Vector3(3 * side, -0.5, 0), Vector3(7 * side, 0, 4))
	course.block(Vector3(-7, -3, -1), Vector3(7, 9, 0))
	course.block(Vector3(-7, 2.7, 0), Vector3(7, 2.9, 0.25))
	var mover := course.walker(Vector3(-5, 0, 2), ["LedgeGrab"])
	mover.walk_speed = 3.0
	return mover


func test_it_gets_through_a_narrow_window_at_any_angle():
	for degrees in [0, 23, 90, 131]:
		for floor_behind in [0.0, 2.2]:
			new_course(degrees)
			course.ground(6)
			course.block(Vector3(-6, 0, 0), Vector3(6, 2.2, -6.0 if floor_behind else -0.3))
			course.block(Vector3(-9, 3.4, 0), Vector3(9, 9, -0.3))
			for span in [Vector2(-9, 0.8), Vector2(1.8, 9)]:
				course.block(Vector3(span.x, -3, 0), Vector3(span.y, 3.4, -0.3))
			var mover := course.walker(START, ["LedgeGrab"])
			await arrive(mover, Vector3(0, floor_behind, -4), str(degrees))
