extends "res://tests/case.gd"
## The level check as users run it: a process of its own, judged by its output and exit code.
## The route is 6 m along +X at 0.1 m a tick, behind a wall that hides it from a sentry.

const Envelope := preload("res://tests/snapshots/envelope.gd")
const CORRIDOR := "res://tests/replay/corridor.tscn"
const LEVEL := "user://level.tscn"
const ROUTE := "user://the route.tres"
const COMMAND := "res://addons/lightfoot/level_check/run.gd"

var _level: Node3D
var _output := ""


func before_each():
	await _record(0)
	_level = load(CORRIDOR).instantiate()


func test_an_unchanged_level_passes():
	check_eq(await _check(), 0)
	_check_output("Route: holds to its end, tick 60 (1.00 s).")
	_check_output("Guards: unseen, with 1 looking for the player.\nPASSED")


func test_a_moved_wall_breaks_the_route():
	_level.get_node("Wall").position = Vector3(8.42, 2, 0)
	_level.get_node("Sentry").enabled = false
	check_eq(await _check(), 1)
	_check_output("Route: broken at tick 21 (0.35 s). The player is at (2.02, 0.00, 0.00)")


func test_a_moved_spawn_is_not_passed():
	_level.get_node("Player").position.z += 3.0
	check_eq(await _check(), 2)
	_check_output("NOT CHECKED: the player spawns 3.00 m from the route's start.")


func test_retuning_breaks_the_route_unless_the_tolerance_allows():
	_level.get_node("Player").walk_speed = 5.76
	check_eq(await _check([], false), 1)
	_check_output("Route: broken at tick 13 ")
	check_eq(await _check(["--tolerance=0.3"]), 0)


func test_a_guard_who_spots_the_player_is_named_with_the_tick():
	_level.get_node("Wall").free()
	check_eq(await _check([], false), 1)
	_check_output("Route: holds")
	# The cone begins at x = 1.05, which tick 11 passes. The meter takes 30 ticks.
	_check_output("/root/Corridor/Sentry spotted the player at tick 40 (0.67 s), at (4.00,")
	check_eq(await _check(["--allow-spotted"]), 0)


func test_a_spotting_on_the_last_tick_counts():
	_level.get_node("Wall").free()
	_level.get_node("Sentry").time_to_spot_player = 50.0 / 60.0
	check_eq(await _check(), 1)
	_check_output("spotted the player at tick 60 ")


func test_a_game_that_pauses_reloads_or_quits_never_passes():
	_level.get_node("Wall").free()
	for action in ["set_pause(true)", "reload_current_scene()", "quit()"]:
		_give_script("$Sentry.player_spotted.connect(func(_player): get_tree().%s)" % action)
		check_eq(await _check(["--allow-spotted"], action == "quit()"), 1, action)
		_check_output("Route: cut short after tick 40 ")


func test_a_freed_goal_is_reached_by_the_feet():
	await _record(0, 0.9)
	_raise_origin(_level, 0.9)
	var coin := Marker3D.new()
	coin.name = "Coin"
	coin.position.x = 4.0
	_level.add_child(coin)
	coin.owner = _level
	_give_script("get_tree().create_timer(0.2).timeout.connect($Coin.queue_free)")
	check_eq(await _check(["--goal=Coin", "--radius=0.55"]), 0)
	_check_output("Route: holds to its goal Coin")
	_check_output("tick 35 ")


func test_a_script_error_means_that_nothing_was_checked():
	_give_script('get_node_or_null("Nothing").queue_free()')
	_save_level()
	_level.free()
	# Not by `start_godot`, which counts a script error as the test's own.
	var output := []
	var project := ["--headless", "--path", ProjectSettings.globalize_path("res://")]
	var arguments := project + ["--fixed-fps", "60", "--script", COMMAND, "--", LEVEL, ROUTE]
	check_eq(OS.execute(OS.get_executable_path(), arguments, output, true), 2)
	check("NOT CHECKED: a script failed" in output[0], output[0])


func test_a_late_recording_starts_as_late_in_the_level():
	await _record(45)
	_give_script(
		(
			"await get_tree().create_timer(0.6, false, true).timeout\n\t$Wall.position = %s"
			% var_to_str(_level.get_node("Wall").position)
		)
	)
	_level.get_node("Wall").position = Vector3(7, 2, 0)
	check_eq(await _check(), 0)
	_check_output("Running the level for the 45 ticks (0.8 s) before the route starts.")


func test_a_route_that_could_never_be_waited_for_is_not_checked():
	_level.free()
	var replay: LightfootReplay = ResourceLoader.load(ROUTE, "", ResourceLoader.CACHE_MODE_IGNORE)
	var good := replay.data
	# After two empty lists, the payload has the tick rate and the start tick, at 7 bits a byte.
	for case in [
		[[60, 128, 128, 128, 128, 128, 32], "starts at tick %d" % (1 << 40)],
		[[128, 128, 128, 128, 4, 0], "has %d ticks a second" % (1 << 30)],
	]:
		var bytes := good.slice(0, 10) + PackedByteArray(case[0]) + good.slice(12)
		bytes.encode_u32(4, bytes.size() - 12)
		replay.data = Envelope.resealed(bytes)
		ResourceSaver.save(replay, ROUTE)
		check_eq(await _run([CORRIDOR, ROUTE]), 2)
		_check_output(case[1])


func test_a_replay_is_played_at_its_own_tick_rate():
	await set_tick_rate(30)
	await _record(0)
	_level.get_node("Sentry").enabled = false
	check_eq(await _check(), 0)
	_check_output("tick 60 (2.00 s)")


func test_a_recorder_left_in_the_level_does_not_overwrite_the_route():
	var recorder := LightfootRecorder.new()
	recorder.autostart = LightfootRecorder.AUTOSTART_RECORD
	recorder.save_path = ROUTE
	_level.get_node("Player").add_child(recorder, true)
	recorder.owner = _level
	_level.get_node("Player").walk_speed = 1.0
	var before := FileAccess.get_md5(ROUTE)
	check_eq(await _check(), 1)
	check_eq(FileAccess.get_md5(ROUTE), before)


func test_one_of_several_movers_has_to_be_named():
	var twin := _level.get_node("Player").duplicate()
	twin.position.z = 9.0
	_level.add_child(twin, true)
	twin.owner = _level
	check_eq(await _check([], false), 2)
	_check_output("the level has 2 of VariableJumpBody")
	check_eq(await _check(["--mover=Player"]), 0)


func test_bad_arguments_and_files_are_not_checked():
	_level.free()
	var text := FileAccess.get_file_as_string(ROUTE).replace(
		'PackedByteArray("TEYC', 'PackedByteArray("TEYD'
	)
	FileAccess.open("user://newer.tres", FileAccess.WRITE).store_string(text)
	expect_error("format version 3")
	for case in [
		[[CORRIDOR], "give a scene and a replay"],
		[[CORRIDOR, ROUTE, "--tolerance=wide"], "--tolerance is wide"],
		[[CORRIDOR, ROUTE, "--fast"], "--fast is not an option"],
		[[CORRIDOR, ROUTE, "--traps"], "--traps is not an option of the level check"],
		[[CORRIDOR, ROUTE, "--goal="], "--goal needs a value"],
		[[CORRIDOR, ROUTE, "--goal=Wall", "--goal=Sentry"], "a route has one goal"],
		[[CORRIDOR, ROUTE, "--avoid-group=lava"], 'no Area3D is in the group "lava"'],
		[["res://nowhere.tscn", ROUTE], "res://nowhere.tscn is not a scene"],
		[[CORRIDOR, CORRIDOR], "not a LightfootReplay"],
		[[CORRIDOR, "user://newer.tres"], "damaged"],
	]:
		check_eq(await _run(case[0]), 2, case[1])
		_check_output(case[1])


func _record(wait: int, origin_height := 0.0) -> void:
	var level: Node = load(CORRIDOR).instantiate()
	_raise_origin(level, origin_height)
	var recorder := LightfootRecorder.new()
	recorder.save_path = ROUTE
	level.get_node("Player").add_child(recorder)
	level.get_node("Player").use_input_actions = false
	add_child(level)
	await ticks(wait)
	recorder.record()
	level.get_node("Player").move_input = Vector2.RIGHT
	await ticks(60)
	level.free()


func _raise_origin(level: Node, height: float) -> void:
	level.get_node("Player").position.y += height
	level.get_node("Player/Shape").position.y -= height


func _give_script(ready_body: String) -> void:
	var script := GDScript.new()
	script.source_code = "extends Node3D\nfunc _ready():\n\t%s\n" % ready_body
	script.reload()
	_level.set_script(script)


func _save_level() -> void:
	var scene := PackedScene.new()
	scene.pack(_level)
	ResourceSaver.save(scene, LEVEL)


func _check(options := [], is_last := true) -> int:
	_save_level()
	if is_last:
		_level.free()
	return await _run([LEVEL, ROUTE] + options)


func _run(arguments: Array) -> int:
	var process := start_godot(["--fixed-fps", "60", "--script", COMMAND, "--"] + arguments)
	var code := await process.finish()
	_output = "\n".join(process.lines)
	return code


func _check_output(part: String) -> void:
	check(part in _output, "no '%s' in:\n%s" % [part, _output])
