extends "res://tests/builtins/builtin_case.gd"
## Ledges as levels have them: with corners, gaps, parapets and low openings.

const TOP := 6.0
## From a hanging capsule's middle to its wall.
const OFF_WALL := 0.42


func test_a_ledge_that_is_caught_at_its_corner_is_held_and_climbed():
	await in_every_build(_catch_corners)


func test_a_gap_between_blocks_is_hung_from_and_crossed():
	for gap in [0.0, 0.03, 0.15]:
		for z in range(-2, 5):
			add_span(Vector3(0.6, 0, z + gap / 2), Vector3(2, TOP, z + 1 - gap / 2))
		await ticks()
		var mover := _add_hanging()
		drive(mover, 10)
		var start := mover.position.z
		mover.move_input = Vector2.DOWN
		drive(mover, 120)
		check(is_active(mover, "LedgeGrab"), str(gap))
		check_near(mover.position.z - start, 3.0, 0.1, str(gap))
		clear()


func test_a_parapet_is_climbed_though_the_roof_behind_it_is_lower():
	add_span(Vector3(0.6, 0, -2), Vector3(0.85, TOP, 2))
	add_span(Vector3(0.85, 0, -2), Vector3(5, TOP - 0.6, 2))
	await ticks()
	var mover := _add_hanging()
	tap(mover)
	drive(mover, 70)
	check_near(feet(mover).y, TOP - 0.6, 0.01)


func test_it_climbs_into_a_vent_crouched_and_stands_up_beyond():
	for settings in [{}, {air_height_scale = 0.8}]:
		_add_cliff()
		add_span(Vector3(0.6, TOP + 1.0, -2), Vector3(2, TOP + 4, 2))
		add_span(Vector3(-2, 0, -2), Vector3(0.6, TOP - 3, 2))
		await ticks()
		var mover := add_athlete(BODIES[1], Vector3(0, TOP - 3, 0), settings)
		var signals := watch(mover)
		mover.move_input = Vector2.RIGHT
		mover.jump_input = true
		drive_until(mover, func(): return is_active(mover, "LedgeGrab"))
		tap(mover)
		drive_until(mover, mover.is_grounded)
		check(mover.is_crouching(), str(settings))
		check_near(feet(mover).y, TOP, 0.01, str(settings))
		drive(mover, 50)
		check(not mover.is_crouching() and feet(mover).x > 2.4, str(settings))
		check_eq(signals.count("crouch_changed"), 2, str(settings))
		clear()


func test_a_mover_that_cannot_crouch_stays_hanging_below_a_vent():
	_add_cliff()
	add_span(Vector3(0.6, TOP + 1.0, -2), Vector3(2, TOP + 4, 2))
	await ticks()
	var mover := _add_hanging(BODIES[1], {crouch_height_scale = 1.0})
	tap(mover)
	drive(mover, 60)
	check_near(feet(mover).y, TOP - 1.8, 0.01)


func test_a_shimmy_goes_all_round_a_tower_of_any_number_of_sides():
	for sides in [3, 4, 6, 8, 12]:
		for kind in MOVERS.slice(1):
			var centre := _add_tower(sides)
			await ticks()
			var mover := _add_hanging(kind)
			mover.get_node("LedgeGrab").turns_corners = true
			var angle := 0.0
			for _each in 1200:
				var before := mover.position - centre
				mover.move_input = Vector2(before.z, -before.x).normalized()
				drive(mover, 1)
				angle += _flat(mover.position - centre).angle_to(_flat(before))
				if angle > TAU:
					break
			check(is_active(mover, "LedgeGrab") and angle > TAU, about(mover, [sides, angle]))
			check_near(feet(mover).y, TOP - tallness(mover), 0.02, about(mover, sides))
			clear()


func test_a_shimmy_turns_an_inner_corner_and_rests_there_if_the_stick_points_into_it():
	await in_every_build(_turn_inner_corner)


func test_a_snapshot_in_mid_corner_goes_on_round_it():
	_add_cliff()
	await ticks()
	var mover := _add_hanging()
	mover.get_node("LedgeGrab").turns_corners = true
	mover.move_input = Vector2.DOWN
	drive_until(mover, func(): return mover.position.z > 2.2)
	var snapshot: PackedByteArray = mover.capture_snapshot()
	drive(mover, 60)
	var end := mover.position
	check_near(end, Vector3(0.8, TOP - 1.8, 2.0 + OFF_WALL), 0.01)
	mover.restore_snapshot(snapshot)
	drive(mover, 60)
	check_eq(mover.position, end)


func test_a_wall_beyond_an_outer_corner_stops_a_shimmy():
	_add_cliff()
	add_span(Vector3(-2, 0, 2.5), Vector3(5, 12, 3))
	await ticks()
	var mover := _add_hanging()
	mover.get_node("LedgeGrab").turns_corners = true
	mover.move_input = Vector2.DOWN
	drive(mover, 150)
	check_near(feet(mover), Vector3(0.6 - OFF_WALL, TOP - 1.8, 1.8), 0.04)


func test_a_turn_that_a_shutter_bars_goes_back_to_where_it_began():
	var shutters := {
		"going out": [func(at): return at.z > 1.9, Vector3(-2, 0, 2.6), Vector3(5, 12, 3)],
		"going along": [func(at): return at.x > 0.25, Vector3(0.9, 0, 2.01), Vector3(1, 12, 5)],
	}
	for what in shutters:
		_add_cliff()
		await ticks()
		var mover := _add_hanging()
		mover.get_node("LedgeGrab").turns_corners = true
		mover.move_input = Vector2.DOWN
		drive_until(mover, func(): return shutters[what][0].call(mover.position))
		add_span(shutters[what][1], shutters[what][2])
		await ticks()
		drive(mover, 120)
		check_near(feet(mover), Vector3(0.6 - OFF_WALL, TOP - 1.8, 1.8), 0.04, what)
		mover.move_input = Vector2.UP
		drive(mover, 60)
		check_near(feet(mover), Vector3(0.6 - OFF_WALL, TOP - 1.8, 0.3), 0.04, what)
		clear()


func test_a_turn_that_is_barred_both_ways_waits_until_one_is_free():
	_add_cliff()
	await ticks()
	var mover := _add_hanging()
	mover.get_node("LedgeGrab").turns_corners = true
	mover.move_input = Vector2.DOWN
	drive_until(mover, func(): return mover.position.x > 0.25)
	var ahead := add_span(Vector3(0.9, 0, 2.01), Vector3(1, 12, 5))
	add_span(Vector3(-3, 0, 1.8), Vector3(0.59, 12, 1.9))
	await ticks()
	drive(mover, 30)
	var place := mover.position
	drive(mover, 7)
	check_near(mover.position, place, 0.001)
	ahead.free()
	drive(mover, 60)
	check_near(feet(mover), Vector3(0.8, TOP - 1.8, 2.0 + OFF_WALL), 0.01)


func _catch_corners():
	for aside in [0.0, 0.05, 0.15, 0.3]:
		add_block(Vector3(3, TOP, 3), Vector3(0.6 + 1.5 * sqrt(2), TOP / 2, aside), Vector3.UP * 45)
		await ticks(2)
		var mover := add_athlete(BODIES[1], Vector3(0, TOP - 1.7, 0))
		mover.move_input = Vector2.RIGHT
		drive(mover, 40)
		mover.move_input = Vector2.ZERO
		tap(mover)
		drive(mover, 60)
		check_near(feet(mover).y, TOP, 0.02, about(mover, aside))
		clear()


func _turn_inner_corner():
	_add_cliff()
	add_span(Vector3(-4, 0, 1), Vector3(5, TOP, 2))
	await ticks(2)
	var mover := _add_hanging()
	mover.get_node("LedgeGrab").turns_corners = true
	mover.move_input = Vector2.ONE.normalized()
	drive(mover, 90)
	check_near(-mover.basis.z, Vector3.RIGHT, 0.01, about(mover))
	for stick in [Vector2.DOWN, Vector2.LEFT]:
		mover.move_input = stick
		drive(mover, 60)
	check_near(-mover.basis.z, Vector3.BACK, 0.01, about(mover))
	check_near(feet(mover), Vector3(0.2 - 1.5, TOP - 1.8, 1.0 - OFF_WALL), 0.03, about(mover))


func _add_cliff():
	add_span(Vector3(0.6, 0, -2), Vector3(9, TOP, 2))


## One of its faces is where the cliff's is. Returns its centre.
func _add_tower(sides: int) -> Vector3:
	var radius := 1.5 / cos(PI / sides)
	var prism := ConvexPolygonShape3D.new()
	var points := PackedVector3Array()
	for side in sides:
		var corner := Vector3.LEFT.rotated(Vector3.UP, (side + 0.5) * TAU / sides) * radius
		points.append_array([corner, corner + Vector3.UP * TOP])
	prism.points = points
	var tower := add_box(Vector3.ONE, Vector3.RIGHT * 2.1)
	tower.get_child(0).shape = prism
	return tower.position


func _add_hanging(kind := "VariableJumpBody", settings := {}) -> Node3D:
	var mover := add_athlete(kind, Vector3(0, TOP - 0.5, 0), settings)
	mover.move_input = Vector2.RIGHT * 0.4
	drive(mover, 60)
	check(is_active(mover, "LedgeGrab"), about(mover, "hangs"))
	return mover


func _flat(vector: Vector3) -> Vector2:
	return Vector2(vector.x, vector.z)
