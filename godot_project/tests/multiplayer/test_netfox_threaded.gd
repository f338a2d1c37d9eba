extends "res://tests/multiplayer/netfox_case.gd"

const THREADED_PHYSICS := true


func test_ticks_in_the_physics_step_rewind_as_without_a_thread():
	add_ground()
	await ticks()
	await check_rollback_changes_nothing(BODIES)
