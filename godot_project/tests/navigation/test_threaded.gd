extends "res://tests/navigation/navigation_case.gd"

const THREADED_PHYSICS := true


func test_it_is_asked_and_sent_between_ticks_while_physics_has_its_own_thread():
	course.ground()
	course.block(Vector3(-10, 0, -2), Vector3(10, 1, -10))
	var mover := course.walker(Vector3.ZERO)
	await get_tree().process_frame
	check(time_to(mover, Vector3(0, 1, -5)) < 3)
	await arrive(mover, Vector3(0, 1, -5))
