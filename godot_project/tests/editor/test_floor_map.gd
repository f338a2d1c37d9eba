extends "res://tests/editor/editor_case.gd"


func test_the_floor_map_follows_walls_guards_their_patrols_and_its_height():
	await run_in_editor("floor_map")
