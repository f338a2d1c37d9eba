extends "res://tests/editor/editor_case.gd"

const ONE_PHYSICS_ENGINE := true


func test_links_are_baked_drawn_outdated_and_hold_in_the_game():
	await run_in_editor("links")
	var level: Node = load(COPY.path_join("edited.tscn")).instantiate()
	add_child(level)
	await ticks(10)
	check(not level.get_node("Links").data.is_empty(), "a bake that holds gives no warning")
