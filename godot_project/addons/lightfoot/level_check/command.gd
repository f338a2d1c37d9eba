extends "level_check.gd"
## Reads the command line, loads the level, checks it, and quits with the verdict.

const ScriptErrors := preload("script_errors.gd")
const USAGE := """
Usage: godot --headless --fixed-fps 60 --script %s -- SCENE REPLAY [OPTIONS]
  --mover=PATH        the mover's path from the scene's root, if it has several
  --tolerance=METRES  how far the mover may be from the recorded path (%s)
  --goal=PATH         the route must reach this node, and ends there
  --radius=METRES     how near the feet must come to a goal that is no Area3D (1)
  --without=NAME      switch this ability off, as the route finder did; can be repeated
  --require-guards    fail if no guard is looking for the player
  --allow-spotted     list spottings, but do not fail for them"""
## The longest wait for a route's start, and the highest tick rate. Past these a check never ends.
const LATEST_START := 2_500_000
const FASTEST_RATE := 10_000

var _files: PackedStringArray = []
var _mover_path := ""
var _goal_path := ""
var _without: PackedStringArray = []
var _script_errors := ScriptErrors.new()


func _ready() -> void:
	name = "LevelCheck"
	OS.add_logger(_script_errors)
	# The root takes no new child while it readies those that it has.
	await get_tree().root.ready
	var report := await _check()
	if _script_errors.seen and report.problem.is_empty():
		print("\n".join(report.lines().slice(0, -1)))
		report = _not_checked(ScriptErrors.PROBLEM)
	OS.remove_logger(_script_errors)
	print("\n".join(report.lines()))
	get_tree().quit(report.exit_code())


func _check() -> Report:
	var problem := _read_arguments()
	if problem:
		var command := (get_tree().get_script() as Script).resource_path
		print(USAGE.strip_edges() % [command, tolerance])
		return _not_checked(problem)
	return await _check_files()


func _check_files() -> Report:
	var scene := _load(_files[0]) as PackedScene
	if scene == null or not scene.can_instantiate():
		return _not_checked("%s is not a scene that can be loaded." % _files[0])
	if not ResourceLoader.exists(_files[1]):
		return _not_checked("%s is missing. Give its path from the project's folder." % _files[1])
	var replay := _load(_files[1]) as LightfootReplay
	if replay == null or replay.tick_count == 0:
		return _not_checked("%s is empty, damaged or no LightfootReplay." % _files[1])
	var problem := _check_timing(replay)
	if problem:
		return _not_checked(problem)
	await _start_level(scene, replay)
	return await _check_running_level(replay)


## Returns what is wrong with it, if anything.
func _check_timing(replay: LightfootReplay) -> String:
	if replay.start_tick > LATEST_START:
		var text := "the route starts at tick %d, past the limit of %d. Record it from the start."
		return text % [replay.start_tick, LATEST_START]
	if replay.tick_rate > FASTEST_RATE:
		var text := "the route has %d ticks a second, over the limit of %d. Record it again."
		return text % [replay.tick_rate, FASTEST_RATE]
	return ""


func _check_running_level(replay: LightfootReplay) -> Report:
	var movers := _find_movers(replay.mover_class)
	if movers.size() != 1:
		var found := [movers.size(), replay.mover_class, _mover_path if _mover_path else "any path"]
		return _not_checked("found %d of %s at %s. Name one with --mover=PATH." % found)
	var mover := movers[0] as Node3D
	var problem := _check_spawn(mover, replay) if replay.start_tick == 0 else ""
	if _goal_path:
		goal = get_tree().current_scene.get_node_or_null(_goal_path) as Node3D
		if goal == null:
			problem = "there is no Node3D at %s. Give its path from the scene's root." % _goal_path
	for ability_name in _without:
		var ability := mover.get_node_or_null(ability_name)
		if ability and ability.has_signal(&"triggered"):
			ability.set(&"enabled", false)
		elif ability_name not in ["air_jump", "jump", "crouch", "sprint"]:
			problem = "the mover has no ability %s. Give its node's name." % ability_name
	if problem:
		return _not_checked(problem)
	return await run(mover, replay)


## Playback puts the player at the route's start, which would hide a spawn that has moved.
func _check_spawn(mover: Node3D, replay: LightfootReplay) -> String:
	var spawn := mover.global_position
	if mover.call(&"restore_snapshot", replay.get_snapshot()) != OK:
		return "the player cannot be put at the route's start. The error above says why."
	var moved_by := spawn.distance_to(mover.global_position)
	if moved_by > tolerance:
		return "the player spawns %.2f m from the route's start. Record it again." % moved_by
	return ""


## Returns what is wrong with them, if anything.
func _read_arguments() -> String:
	for argument in OS.get_cmdline_user_args():
		var value := argument.substr(argument.find("=") + 1)
		if argument.begins_with("--mover="):
			_mover_path = value
		elif argument.begins_with("--goal="):
			_goal_path = value
		elif argument.begins_with("--without="):
			_without.append(value)
		elif argument.begins_with("--tolerance=") or argument.begins_with("--radius="):
			var property := argument.get_slice("=", 0).trim_prefix("--")
			if not value.is_valid_float() or value.to_float() < 0.0 or value.to_float() > 1000.0:
				return "the %s is %s, and must be from 0 to 1000 metres." % [property, value]
			set(property, value.to_float())
		elif argument == "--require-guards":
			require_guards = true
		elif argument == "--allow-spotted":
			allow_spotted = true
		elif argument.begins_with("--"):
			return "%s is not an option." % argument
		else:
			_files.append(argument)
	return "" if _files.size() == 2 else "give a scene and a replay, after `--`."


func _load(path: String) -> Resource:
	return load(path) if ResourceLoader.exists(path) else null


## Returns as the tick begins on which the recording began.
func _start_level(scene: PackedScene, replay: LightfootReplay) -> void:
	if Engine.physics_ticks_per_second != replay.tick_rate:
		var rates := [replay.tick_rate, Engine.physics_ticks_per_second]
		print("Playing at the replay's %d ticks a second, not the project's %d." % rates)
		Engine.physics_ticks_per_second = replay.tick_rate
	if replay.start_tick > 0:
		var wait := [replay.start_tick, float(replay.start_tick) / replay.tick_rate]
		print("Running the level for the %d ticks (%.1f s) before the route starts." % wait)
	var level := scene.instantiate()
	# One that was left on would save this run over the route that it is checked against.
	for recorder: LightfootRecorder in level.find_children("*", "LightfootRecorder", true, false):
		if recorder.autostart == LightfootRecorder.AUTOSTART_RECORD:
			recorder.autostart = LightfootRecorder.AUTOSTART_OFF
	get_tree().root.add_child(level)
	get_tree().current_scene = level
	for _tick in replay.start_tick + 1:
		await _next_tick()


func _find_movers(mover_class: StringName) -> Array[Node]:
	var level := get_tree().current_scene
	var movers: Array[Node] = []
	if level == null:
		return movers
	movers = level.find_children("*", mover_class, true, false)
	if level.is_class(mover_class):
		movers.append(level)
	if _mover_path:
		var named := level.get_node_or_null(_mover_path)
		return movers.filter(func(mover: Node) -> bool: return mover == named)
	var players := movers.filter(func(mover: Node) -> bool: return mover.is_in_group(&"player"))
	return players if players.size() == 1 else movers


func _not_checked(problem: String) -> Report:
	var report := Report.new()
	report.problem = problem
	return report
