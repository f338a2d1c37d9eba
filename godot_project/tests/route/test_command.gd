extends "res://tests/route/route_case.gd"
## The finder as users run it: a process of its own, judged by its output, files and exit code.

const ONE_PHYSICS_ENGINE := true
const FOLDER := "res://addons/lightfoot/level_check/"
const LEVEL := "user://the level.tscn"

var _output := ""


func test_a_saved_route_passes_the_level_check_until_the_level_changes():
	gap(0.8 * RANGE)
	check_eq(await _run("find.gd", ["--goal=Exit", "--save=user://a b", "--json=user://r.json"]), 0)
	_check_output("Searching: ")
	_check_output("Exit: reached in ")
	var data: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("user://r.json"))
	check(data.has_all(["goals", "traps", "steps", "exhausted"]) and data.steps > 0)
	check(data.goals[0].has_all(["name", "found", "seconds", "slack_ms", "peak_awareness"]))
	check_eq(data.goals[0].closest.size(), 3)

	var route := "user://a b/Exit.tres"
	check_eq(await _run("run.gd", [route, "--goal=Exit"]), 0)
	_check_output("Route: holds to its goal Exit")
	_check_output("Warning: no guard is looking")
	check_eq(await _run("run.gd", [route, "--require-guards"]), 1)
	level.get_node(^"Exit").position.x += 3.0
	check_eq(await _run("run.gd", [route, "--goal=Exit"]), 1)
	_check_output("it does not reach its goal Exit")
	block(Vector3(1.5, 0, -2), Vector3(2, 5, 2), "Crate")
	put(GuardVision.new(), "Sentry", Vector3(1, 1, 3), {time_to_spot_player = 100.0})
	check_eq(await _run("run.gd", [route]), 1)
	_check_output("Route: blocked by /root/Level/Crate.")
	_check_output("%, of /root/Level/Sentry at tick")


func test_a_goal_that_ends_the_level_still_passes():
	gap(0.0)
	level.get_node(^"Exit").free()
	block(Vector3(6, 0, -1), Vector3(7, 2, 1), "Exit", scripted(Area3D, "restart.gd"))
	check_eq(await _run("find.gd", ["--goal=Exit"]), 0)


func test_a_hazard_that_restarts_the_level_is_learnt():
	gap(0.0)
	block(Vector3(5, 0, -1), Vector3(5.5, 0.3, 1), "Fire", scripted(Area3D, "restart.gd"))
	check_eq(await _run("find.gd", ["--goal=Exit"]), 0)


func test_a_via_may_free_itself():
	gap(0.0)
	block(Vector3(2, 0, -1), Vector3(2.5, 1, 1), "Key", scripted(Area3D, "pickup.gd"))
	check_eq(await _run("find.gd", ["--goal=Exit", "--via=Key"]), 0)


func test_goals_whose_names_are_alike_get_a_file_each():
	lane(-6, 6)
	var places := {"A/Gem": -5.0, "B/Gem": -3.0, "A_Gem": 3.0, "a_gem": 5.0}
	for path: String in places:
		var parent: Node = put(Node3D.new(), path.left(1)) if "/" in path else null
		put(Marker3D.new(), path.get_file(), Vector3.RIGHT * places[path], {}, parent)
	var goals := places.keys().map(func(path): return "--goal=" + path)
	var files := ["--save=user://gems", "--json=user://gems/B_Gem.tres"]
	check_eq(await _run("find.gd", goals + files), 0)
	var names := {}
	for goal in JSON.parse_string(FileAccess.get_file_as_string("user://gems/B_Gem.tres")).goals:
		names[goal.file.get_file().to_lower()] = true
		check_near(load(goal.file).get_checkpoints()[-1].x, places[goal.name], 1.0, goal.name)
	check_eq(names.size(), 4)
	_check_output("The route to A/Gem is saved as user://gems/A_Gem_")
	check_near(load("user://gems/A_Gem.tres").get_checkpoints()[-1].x, 3.0, 1.0)


func test_a_route_that_cannot_be_saved_is_not_passed_in_either_report():
	gap(0.0)
	DirAccess.make_dir_recursive_absolute("user://taken/Exit.tres/folder")
	var files := ["--save=user://taken", "--json=user://taken.json"]
	check_eq(await _run("find.gd", ["--goal=Exit"] + files), 2)
	_check_output('NOT CHECKED: "user://taken/Exit.tres" could not be saved')
	var data: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("user://taken.json"))
	check(data.lines[-1].begins_with("NOT CHECKED") and not data.goals[0].has("file"))


func test_the_check_keeps_the_rules_that_the_finder_does():
	gap(2.0)
	check_eq(await _run("find.gd", ["--goal=Exit", "--save=user://rules"]), 0)
	var route := "user://rules/Exit.tres"
	check_eq(await _run("run.gd", [route, "--without=jump"]), 1)
	_check_output("the player used jump")
	block(Vector3(7, 0, -1), Vector3(8, 3, 1), "Fire", Area3D.new()).add_to_group(&"fire", true)
	check_eq(await _run("run.gd", [route, "--avoid-group=fire"]), 1)
	_check_output("touched the lethal zone /root/Level/Fire")


func test_bad_arguments_are_not_checked():
	gap(0.0)
	for case in [
		["--fast", "--fast is not an option"],
		["--goal", "--goal needs a value"],
		["--step-limit=many", "--step-limit is many"],
		[
			"--min-slack=9000",
			"--min-slack is 9000, but 9000 is outside the allowed range, 0 to 600"
		],
	]:
		check_eq(await _run("find.gd", [case[0]]), 2)
		_check_output("NOT CHECKED: " + case[1])


func test_a_script_error_ends_the_search():
	gap(30.0)
	var script := GDScript.new()
	script.source_code = 'extends Node3D\nfunc _ready():\n\tget_node_or_null("Nothing").free()'
	script.reload()
	level.set_script(script)
	ResourceSaver.save(packed(), LEVEL)
	# Not by `start_godot`, which counts a script error as the test's own.
	var output := []
	var project := ["--headless", "--path", ProjectSettings.globalize_path("res://")]
	var command := ["--fixed-fps", "60", "--script", FOLDER + "find.gd", "--", LEVEL, "--goal=Exit"]
	check_eq(OS.execute(OS.get_executable_path(), project + command, output, true), 2)
	check("NOT CHECKED: a script failed" in output[0], output[0])


func _run(command: String, arguments: Array) -> int:
	ResourceSaver.save(packed(), LEVEL)
	var start := ["--fixed-fps", "60", "--script", FOLDER + command, "--", LEVEL]
	var process := start_godot(start + arguments)
	var code := await process.finish()
	_output = "\n".join(process.lines)
	return code


func _check_output(part: String) -> void:
	check(part in _output, "no '%s' in:\n%s" % [part, _output])
