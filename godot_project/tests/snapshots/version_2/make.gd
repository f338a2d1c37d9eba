extends SceneTree
## How the fixtures of version 2 were written, by the library and the kit that were released with
## it. It leaves alone a file that exists.
##   godot --headless --fixed-fps 60 --path godot_project -s res://tests/snapshots/version_2/make.gd

const Guard := preload("res://addons/lightfoot/kit/guard/guard.gd")
const KitLevel := preload("kit_level.gd")
const Station := preload("station.gd")
const Watch := preload("watch.gd")
const LIST := "res://tests/snapshots/fixtures/v2_states.tsv"
const REPLAY := "res://tests/snapshots/fixtures/v2_glide.%s"
## The ticks that have run when a place's snapshot is taken, where that is not 45.
const MOMENTS := {"dash": 14, "spring": 14, "mantle": 58}

var _lines := PackedStringArray()


func _initialize() -> void:
	if FileAccess.file_exists(LIST):
		quit()
		return
	for mover_class: String in Station.CLASSES:
		for place: String in Station.PLACES:
			await _make_mover(mover_class, place)
	await _make_guards()
	await _make_quick_saves()
	await _make_nameless_quick_save()
	FileAccess.open(LIST, FileAccess.WRITE).store_line("\n".join(_lines))
	quit()


func _make_mover(mover_class: String, place: String) -> void:
	var station: Station = await _open(Station.new(mover_class, place))
	var mover := station.mover
	var recorder := LightfootRecorder.new()
	mover.add_child(recorder)
	recorder.record()
	var moment: int = MOMENTS.get(place, 45)
	station.run(0, moment)
	var bytes: PackedByteArray = mover.capture_snapshot()
	var shown := {tick = moment, position = mover.position, velocity = mover.velocity, active = []}
	for ability: String in Station.ABILITIES + ["Glide"]:
		if mover.get_node(ability).active:
			shown.active.append(ability)
	assert(station.haste or Station.PLACES[place][1] in shown.active, mover_class + " " + place)
	station.run(moment, Station.LENGTH)
	recorder.stop()
	shown.end = mover.position
	_note(mover_class, place, shown, bytes)
	_note("LightfootReplay", place, {mover_class = mover_class}, recorder.replay.data)
	if place == "glide" and mover is VariableJumpBody:
		for extension in ["tres", "res"]:
			ResourceSaver.save(recorder.replay, REPLAY % extension)
	station.free()


func _make_guards() -> void:
	var scene: Watch = await _open(Watch.new())
	_note_guard("Watcher calm", scene.watcher)
	scene.watcher.step(0.3)
	_note_guard("Watcher suspicious", scene.watcher)
	scene.watcher.step(0.3)
	_note_guard("Watcher spotted", scene.watcher)
	scene.target.position.z = 50.0
	while scene.watcher.alert_level == GuardVision.ALERT_SPOTTED:
		scene.watcher.step(0.1)
	_note_guard("Watcher searching", scene.watcher)
	scene.watcher.forget_all()
	Lightfoot.make_noise(Vector3(2, 0, 0), 10.0, scene.target)
	_note_guard("Watcher before a noise", scene.watcher)
	scene.watcher.step(0.1)
	_note_guard("Watcher after a noise", scene.watcher)

	_note("LightfootEvidence", "hidden", {}, scene.evidence.capture_snapshot())
	scene.finder.step(0.6)
	_note_guard("Finder examining", scene.finder)
	scene.finder.step(0.6)
	_note("LightfootEvidence", "found", {}, scene.evidence.capture_snapshot())
	_note("Level", "found", {}, Lightfoot.capture_level(scene))
	scene.free()


func _make_quick_saves() -> void:
	var level: KitLevel = await _open(KitLevel.new())
	var guard: Guard = level.guards[0]
	await _until(func(): return guard.position.z < -3.0)
	_note_level("patrol", level)
	guard.vision.enabled = false
	await _until(func(): return guard.velocity.is_zero_approx())
	_note_level("knocked out", level)
	guard.vision.enabled = true
	Lightfoot.make_noise(KitLevel.NOISE + Vector3.UP * 0.2, 12.0, level)
	await _until(func(): return guard.position.x < -1.5)
	_note_level("investigate", level)
	await _until(func(): return guard.task == Guard.Task.SEARCH)
	_note_level("search", level)
	await _until(func(): return guard.task == Guard.Task.RETURN and guard.position.x > -4.0)
	_note_level("return", level)
	await _until(func(): return guard.task == Guard.Task.PATROL and guard.position.z < -4.0)
	level.player.teleport(Vector3(0, 0, -13))
	await _until(func(): return guard.task == Guard.Task.CHASE and guard.position.z < -7.0)
	_note_level("chase", level)
	await _until(func(): return level.player.is_caught)
	_note_level("caught", level)
	level.free()


func _make_nameless_quick_save() -> void:
	var level: KitLevel = await _open(KitLevel.new(true))
	level.guards[1].teleport(Vector3(12, 0, 16))
	level.player.teleport(Vector3(-14, 0, 4))
	await _until(func(): return level.guards[2].task == Guard.Task.CHASE)
	_note_level("nameless", level)
	level.free()


func _open(scene: Node) -> Node:
	root.add_child(scene)
	for _each in 3:
		await physics_frame
	return scene


func _until(condition: Callable) -> void:
	for _each in 2000:
		if condition.call():
			return
		await physics_frame
	assert(false, "it never happened")


func _note_guard(title: String, guard: GuardVision) -> void:
	var shown := {}
	for property in ["awareness", "alert_level", "interest_position", "last_seen_position"]:
		shown[property] = guard.get(property)
	_note("GuardVision", title, shown, guard.capture_snapshot())


func _note_level(title: String, level: KitLevel) -> void:
	var shown := {player = level.player.position, is_caught = level.player.is_caught, guards = []}
	for guard: Guard in level.guards:
		var task: String = Guard.Task.keys()[guard.task]
		shown.guards.append([guard.position, task, guard.vision.alert_level, guard.vision.enabled])
	var bytes := Lightfoot.capture_level(level)
	var result := Lightfoot.restore_level(level, bytes)
	assert(result == OK)
	_note("Level", title, shown, bytes)


func _note(kind: String, title: String, shown: Dictionary, bytes: PackedByteArray) -> void:
	_lines.append("\t".join([kind, title, var_to_str(shown).replace("\n", ""), bytes.hex_encode()]))
