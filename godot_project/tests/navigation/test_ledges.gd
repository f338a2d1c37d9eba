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
