extends "res://tests/route/route_case.gd"

const THREADED_PHYSICS := true


func test_a_route_is_found_with_physics_on_its_own_thread():
	gap(0.9 * RANGE)
	level.get_node(^"Exit").free()
	block(Vector3(11, 0, -1), Vector3(12, 1, 1), "Exit", Area3D.new(), {collision_layer = 0})
	await check_found()
