extends "res://tests/editor/editor_case.gd"

const ONE_PHYSICS_ENGINE := true


func test_a_scene_is_built_by_dialog_and_handles_then_saved_reopened_and_run():
	await run_in_editor("editing")
	add_floor().position.y = -2.0
	var level: Node3D = load(COPY.path_join("edited.tscn")).instantiate()
	add_child(level)
	await ticks(29)
	check(level.visible)
	await ticks(2)
	check(not level.visible, "the connection to player_spotted hides the level")


func test_each_mistake_has_a_warning_that_goes_with_its_fix():
	await run_in_editor("advice")


func test_the_inspector_hides_and_locks_what_does_not_apply():
	await run_in_editor("inspector")


func test_no_label_covers_another_from_any_side():
	await run_in_editor("labels")


func test_every_member_has_help():
	await run_in_editor("help")


func test_extreme_values_are_previewed_without_an_error():
	await run_in_editor("extremes")


func test_reloading_the_library_loses_no_value():
	await run_in_editor("reloading")


func test_opening_and_saving_every_scene_changes_nothing():
	var editor := await run_in_editor("scenes")
	check(editor.lines_after("@saved").has("res://examples/guard_vision.tscn"))
	# Another version of Godot writes scenes in a way of its own.
	var version := "{major}.{minor}".format(Engine.get_version_info())
	if version in ProjectSettings.get_setting("application/config/features"):
		check_eq(editor.lines_after("@changed"), PackedStringArray(), "save these in the editor")
