extends Node
## An autoload that plays the exported sample at random, reloads it again and again, and reports
## an error if objects or memory pile up. With `--long` that is an hour and 1,000 reloads.

const TICKS_PER_RELOAD := 216
## Caches fill during this share of the run, which is not judged.
const WARM_UP := 0.2
## The allocator's own drift. A leak of 400 bytes a reload exceeds it within the hour.
const MOST_GROWTH_KB := 256
## Off Linux the figure includes mapped files, which come and go.
const MOST_GROWTH_ELSEWHERE_KB := 2048

var _random := RandomNumberGenerator.new()
var _actions: Array[StringName] = []
var _spottings := 0
var _objects: Array[int] = []
var _memory_kb: Array[int] = []


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	var reloads := 50
	_random.seed = 1
	for argument in OS.get_cmdline_user_args():
		if argument == "--long":
			reloads = 1000
		elif argument.begins_with("--seed="):
			_random.seed = int(argument.trim_prefix("--seed="))
	_actions = InputMap.get_actions().filter(func(action): return not action.begins_with("ui_"))
	_actions.erase(&"pause")
	Lightfoot.player_spotted.connect(func(_guard, _player): _spottings += 1)
	# Sized now, or the measurements would themselves be growth.
	_objects.resize(reloads)
	_memory_kb.resize(reloads)

	for reload in reloads:
		await _play_one_life()
		await _reload_and_measure(reload)
		# A game that stays silent is taken for hung.
		if reload % 100 == 0:
			print("reload %d: %d objects, %d KB" % [reload, _objects[reload], _memory_kb[reload]])
	_judge(reloads)
	get_tree().quit()


func _play_one_life() -> void:
	for tick in TICKS_PER_RELOAD:
		await get_tree().physics_frame
		if tick % 6 == 0:
			_toggle(_actions[_random.randi() % _actions.size()])
		if tick == 90:
			_put_player_before_a_guard()
	for action in _actions.filter(Input.is_action_pressed):
		_toggle(action)


func _toggle(action: StringName) -> void:
	var event := InputEventAction.new()
	event.action = action
	event.pressed = not Input.is_action_pressed(action)
	Input.parse_input_event(event)


func _put_player_before_a_guard() -> void:
	var guards := get_tree().root.find_children("*", "GuardVision", true, false)
	var guard: Node3D = guards[_random.randi() % guards.size()]
	get_tree().call_group(&"player", &"teleport", guard.to_global(Vector3(0.0, 0.0, -2.0)))


# Measured with no scene loaded, where whatever is left has outlived its scene.
func _reload_and_measure(reload: int) -> void:
	var path := get_tree().current_scene.scene_file_path
	get_tree().paused = false
	get_tree().unload_current_scene()
	for _frame in 2:
		await get_tree().process_frame
	_objects[reload] = int(Performance.get_monitor(Performance.OBJECT_COUNT))
	_memory_kb[reload] = _resident_kb()
	get_tree().change_scene_to_file(path)
	await get_tree().scene_changed


func _judge(reloads: int) -> void:
	var objects := _growth(_objects)
	var memory := _growth(_memory_kb)
	if objects > 0:
		push_error("%d objects have piled up: %s" % [objects, _objects])
	if memory > (MOST_GROWTH_KB if OS.get_name() == "Linux" else MOST_GROWTH_ELSEWHERE_KB):
		push_error("memory grew by %d KB: %s" % [memory, _memory_kb])
	if _spottings == 0:
		push_error("no guard ever spotted the player, so the run shows too little")
	var minutes := Engine.get_physics_frames() / (60.0 * Engine.physics_ticks_per_second)
	var run := "%.1f minutes, %d reloads and %d spottings" % [minutes, reloads, _spottings]
	print("endured %s: %+d objects, %+d KB of %d KB" % [run, objects, memory, _memory_kb[-1]])


## From the lowest of the first tenth after the warm-up to the lowest of the last tenth.
func _growth(samples: Array[int]) -> int:
	var first := int(samples.size() * WARM_UP)
	var span := int(samples.size() * 0.1)
	return samples.slice(-span).min() - samples.slice(first, first + span).min()


# Godot's own count leaves out Rust's allocations, and is 0 in a release export.
# On Linux mapped files are left out: the kernel drops their pages at will, which would hide a leak.
func _resident_kb() -> int:
	var output := []
	if OS.get_name() == "Linux":
		var status := FileAccess.open("/proc/self/status", FileAccess.READ)
		while not status.eof_reached():
			var line := status.get_line()
			if line.begins_with("RssAnon:"):
				return line.to_int()
	elif OS.get_name() == "Windows":
		var query := "(Get-Process -Id %d).WorkingSet64 -shr 10" % OS.get_process_id()
		OS.execute("powershell", ["-NoProfile", "-Command", query], output)
	else:
		OS.execute("ps", ["-o", "rss=", "-p", OS.get_process_id()], output)
	return output[0].to_int()
