extends "res://tests/navigation/navigation_case.gd"
## Several characters in one level.


func test_it_passes_one_who_stands_and_one_who_comes_at_it():
	course.ground()
	var mover := course.walker(Vector3(0, 0, 6))
	var other := course.walker(Vector3.ZERO)
	check((await arrive(mover, Vector3(0, 0, -6))).seconds < 3.0)
	check_near(other.position, Vector3.ZERO, 0.01)
	send(other, Vector3(0, 0, -6))
	check((await arrive(mover, Vector3(0, 0, 6))).seconds < 3.0)
	check_eq(navigator_of(other).status, ARRIVED)


func test_eight_change_places_across_a_ring():
	course.ground()
	var trips := {}
	for index in 8:
		var place := Vector3.BACK.rotated(Vector3.UP, TAU * index / 8) * 5
		trips[course.walker(place)] = -place
	await _all_arrive(trips, 8)


func test_two_meet_in_a_doorway():
	for degrees in [0, 37, 90]:
		new_course(degrees)
		course.ground()
		for side in [-1, 1]:
			course.block(Vector3(side * 0.6, 0, 0.5), Vector3(side * 10, 4, -0.5))
		var place := Vector3(0, 0, 4)
		await _all_arrive({course.walker(place): -place, course.walker(-place): place}, 8)


func test_it_takes_another_doorway_if_somebody_fills_the_first():
	course.ground()
	for span in [Vector2(-10, -0.6), Vector2(0.6, 6), Vector2(8, 10)]:
		course.block(Vector3(span.x, 0, -0.5), Vector3(span.y, 4, 0.5))
	course.walker(Vector3.ZERO)
	await arrive(course.walker(Vector3(0, 0, 4)), Vector3(0, 0, -4))


func test_it_gives_up_once_at_the_only_doorway_and_goes_on_when_that_is_free():
	for is_door in [false, true]:
		new_course(12)
		course.ground()
		for side in [-1, 1]:
			course.block(Vector3(side * 0.6, 0, 0.5), Vector3(side * 10, 4, -0.5))
		var corner := Vector3(0.6, 4, 0.05)
		var blocker := course.block(-corner, corner) if is_door else course.walker(Vector3.ZERO)
		if is_door:
			blocker.add_to_group("lightfoot_doors")
		var mover := course.walker(Vector3(0, 0, 4))
		var signals := watch(navigator_of(mover))
		check_eq((await travel(mover, Vector3(0, 0, -4))).status, UNREACHABLE)
		await ticks(90)
		check_eq(navigator_of(mover).status, UNREACHABLE)
		blocker.free()
		await ticks(150)
		check_eq(signals.names(), ["gave_up", "arrived"])


func test_ten_want_one_ladder():
	_build_tower()
	var trips := {}
	for index in 10:
		var aside := index * 1.2 - 5.4
		trips[course.walker(Vector3(aside, 0, 4), ["Climb"])] = Vector3(aside, 4, -7)
	await _all_arrive(trips, 35)


func test_they_take_turns_at_a_ladder_in_both_directions():
	_build_tower()
	var trips := {}
	for index in 3:
		var low := Vector3(index * 2 - 2, 0, 4)
		var high := Vector3(low.x, 4, -7)
		trips[course.walker(low, ["Climb"])] = high
		trips[course.walker(high, ["Climb"])] = low
	for mover in trips:
		navigator_of(mover).max_drop = 1
	await _all_arrive(trips, 35)


func test_ten_with_one_goal_at_the_top_of_a_ladder_all_get_up_and_settle():
	_build_tower()
	var movers := range(10).map(func(it): return course.walker(Vector3(it - 5, 0, 4), ["Climb"]))
	for _each in 40 * 60:
		for mover in movers:
			send(mover, Vector3(0, 4, -3.5))
		await ticks()
		if movers.all(func(it): return navigator_of(it).status != MOVING and it.position.y > 3.9):
			break
	for mover in movers:
		check(navigator_of(mover).status != MOVING, "%s still moves" % mover.position)
		check_near(mover.position, Vector3(0, 4, -3.5), 4.0)


func test_a_crowd_crosses_a_gap_and_nobody_falls():
	course.block(Vector3(-3, -1, 0), Vector3(3, 0, 8))
	course.block(Vector3(-6, -1, -3), Vector3(6, 0, -14))
	var trips := {}
	for index in 12:
		var place := Vector3(index % 4 * 1.2 - 1.8, 0, 3 + index / 4 * 1.2)
		trips[course.walker(place)] = Vector3(-place.x * 2, 0, place.z * 2 - 18)
	await _all_arrive(trips, 20)


func _build_tower():
	course.ground()
	course.block(Vector3(-10, 0, -2), Vector3(10, 4, -10))
	course.ladder(Vector3(0, 0, -2), 4)


## `trips` has a place for each mover.
func _all_arrive(trips: Dictionary, seconds: float):
	for mover in trips:
		send(mover, trips[mover])
	for _each in seconds * 60:
		await ticks()
		if trips.keys().all(func(it): return navigator_of(it).status == ARRIVED):
			break
	for mover in trips:
		var story := "at %s, for %s" % [mover.position, trips[mover]]
		check_eq(navigator_of(mover).status, ARRIVED, story)
