extends "res://tests/abilities/scripts/script_case.gd"
## The manual's own text, all on one player: what each recipe does, and that the run repeats.

const Level := preload("res://tests/abilities/scripts/recipe_level.gd")
const COMMAND := "res://addons/lightfoot/level_check/run.gd"

var _player: Node3D


func _exit_tree():
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _open(kind: String, auto_step := false) -> void:
	clear()
	add_child(Level.build(kind))
	_player = get_node("Level/Player")
	_player.auto_step = auto_step


## Returns a snapshot from after each of these ticks, or what `reader` gives there.
func _run(from: int, to: int, reader := Callable(_player, "capture_snapshot")) -> Array:
	var trace := []
	for index in range(from, to):
		Level.steer(_player, index)
		_player.step(TICK)
		trace.append(reader.call())
	return trace


func test_each_ability_has_at_most_40_lines():
	for title: String in Level.HEADINGS:
		var lines := Level.source_of(title).count("\n")
		check(lines > 5 and lines <= 40, "%s has %d lines" % [title, lines])


func test_the_example_has_the_manuals_glide():
	check_eq(load("res://examples/glide.gd").source_code, Level.source_of("Glide"))


func test_each_recipe_moves_each_mover_as_the_manual_says():
	for kind: String in MOVERS:
		_open(kind)
		var signals := watch(_player)
		var at := _run(0, Level.TICKS, func(): return _player.position)
		var speed := func(index: int) -> Vector3: return (at[index] - at[index - 1]) / TICK
		check_near(at[Level.ROLL + 14].z, -1.5, 0.01, kind + " rolls")
		check_near(at[Level.HIT - 1], Vector3(0, 1, -2), 0.02, kind + " rolls")
		check_near(speed.call(Level.HIT + 3).z, 6.0, 0.01, kind + " is thrown back")
		check_eq(signals.count("jumped"), 0, kind + " is stunned")
		var along_aim := Vector3(0, sin(1.2), -cos(1.2))
		check_near(speed.call(Level.GRAPPLE + 10), along_aim * 14.0, 0.05, kind + " is pulled")
		check_near(speed.call(Level.GLIDE + 55).y, -2.0, 0.01, kind + " glides")
		check_near(speed.call(Level.ZIP + 75), Vector3.RIGHT * 8.0, 0.05, kind + " rides")
		check(at.any(func(it): return it.distance_to(Vector3(3, 3, -6)) < 0.1), kind + " rides on")


func test_a_rollback_to_any_tick_gives_the_same_bytes():
	for kind: String in MOVERS:
		_open(kind)
		var trace := _run(0, Level.TICKS)
		for index in Level.TICKS - 2:
			_player.restore_snapshot(trace[index])
			if not check(_run(index + 1, index + 3) == trace.slice(index + 1, index + 3), kind):
				print("from tick ", index)
				break


func test_a_replay_repeats_the_run_while_the_camera_looks_elsewhere():
	for kind: String in MOVERS:
		_open(kind)
		var recorder := add_recorder(_player)
		var signals := watch(recorder)
		var pose := func(): return _player.facing_node.global_transform
		recorder.record()
		var poses := _run(0, Level.TICKS, pose)
		recorder.play()
		_player.input_space.rotation = Vector3(-0.5, 2, 0)
		_player.auto_step = true
		for expected in poses:
			await ticks()
			if not check_eq(pose.call(), expected, kind):
				break
		check_eq(signals.names(), ["finished"], kind)


func test_the_level_check_passes_the_run_until_an_ability_is_retuned_or_removed():
	_open("DoubleJumpCharacter")
	var recorder := add_recorder(_player)
	recorder.save_path = "user://route.tres"
	recorder.record()
	_run(0, Level.TICKS)
	recorder.stop()
	check_eq(await _check_level(func(_mover): pass), 0)
	check_eq(await _check_level(func(mover): mover.get_node("ZipLine").speed = 7.0), 1)
	expect_error('an ability named "Glide"')
	check_eq(await _check_level(func(mover): mover.get_node("Glide").free()), 2)


## Returns the exit code of the level check.
func _check_level(change: Callable) -> int:
	var level := Level.build("DoubleJumpCharacter")
	change.call(level.get_node("Player"))
	var scene := PackedScene.new()
	scene.pack(level)
	level.free()
	ResourceSaver.save(scene, "user://level.tscn")
	var files := ["--", "user://level.tscn", "user://route.tres", "--tolerance=0"]
	var process := start_godot(["--fixed-fps", "60", "--script", COMMAND] + files)
	return await process.finish()
