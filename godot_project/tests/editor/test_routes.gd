extends "res://tests/editor/editor_case.gd"

const ONE_PHYSICS_ENGINE := true


func test_a_route_is_found_drawn_and_cancelled_and_the_scene_stays_as_it_was():
	await run_in_editor("routes")
