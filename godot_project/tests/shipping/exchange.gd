extends "res://tests/builtins/course.gd"
## `write` stores runs in the folder `--folder` on one system, and `read` uses them on another.
## Every file has to load whole. How closely the replays hold is printed after `found: `.

const Course := preload("res://tests/snapshots/course.gd")
const GuardScene := preload("res://tests/stealth/snapshot_scene.gd")
const SITUATIONS := ["stairs", "ramp", "window", "coyote", "crouch", "tuck", "lift", "clutter"]
const ABILITY_STEPS := 700
const SNAPSHOT_EVERY := 10

var _is_reading := false
var _snapshot_count := 0
# For each replay, the farthest that it strayed from its recording, in metres.
var _gaps: Array[float] = []


func write():
	await _run_all()


func read():
	_is_reading = true
	await _run_all()
	print("found: %d snapshots load, and capture again as the same bytes" % _snapshot_count)
	var figures := [_gaps.size(), _gaps.count(0.0), _gaps.max() * 1000.0]
	print("found: %d replays hold, %d of them bit for bit; the largest gap is %.3f mm" % figures)


func _run_all():
	for situation in SITUATIONS:
		for mover_class in Course.classes_for(situation):
			var course := Course.new(mover_class, situation)
			add_child(course)
			await ticks()
			var run_name := "%s_%s" % [mover_class, situation]
			_exchange(run_name, course.mover, Course.LENGTH, course.arrange, course.place_platform)
			course.free()
	await _exchange_guards()
	await build_course()
	_exchange("abilities", athlete, ABILITY_STEPS, pilot, func(_step): pass)


## `steer` sets a step's input and moves the level. `move_level` does only the second.
func _exchange(run_name, mover, steps, steer, move_level):
	var recorder := LightfootRecorder.new()
	mover.add_child(recorder)
	var signals := watch(recorder)
	var file := option("folder").path_join(run_name)
	if _is_reading:
		recorder.replay = load(file + ".tres")
		check_eq(recorder.replay.tick_count, steps, run_name)
		check_eq(recorder.play(), OK, run_name)
	else:
		recorder.record()
	var here := {path = [], snapshots = []}
	for step in steps:
		(move_level if _is_reading else steer).call(step)
		mover.step(Course.DELTA)
		here.path.append(mover.global_position)
		if step % SNAPSHOT_EVERY == 0:
			here.snapshots.append(mover.capture_snapshot())
	if not _is_reading:
		recorder.stop()
		check_eq(ResourceSaver.save(recorder.replay, file + ".tres"), OK)
		_store(run_name, here)
		return
	check_eq(signals.names(), ["finished"], run_name)
	var there = _fetch(run_name)
	_gaps.append(range(steps).map(func(i): return here.path[i].distance_to(there.path[i])).max())
	for snapshot in there.snapshots:
		_check_restores(mover, snapshot)


func _exchange_guards():
	var scene := GuardScene.new()
	scene.name = "Yard"
	add_child(scene)
	if _is_reading:
		for snapshots in _fetch("guards"):
			for index in snapshots.size():
				_check_restores(scene.guards[index], snapshots[index])
	else:
		var captures := []
		for at_tick in GuardScene.LENGTH:
			scene.arrange(at_tick)
			await ticks()
			scene.report(at_tick)
			if at_tick % SNAPSHOT_EVERY == 0:
				captures.append(scene.capture())
		_store("guards", captures)
	scene.free()


func _check_restores(node, snapshot):
	check_eq(node.restore_snapshot(snapshot), OK)
	check_eq(node.capture_snapshot(), snapshot)
	_snapshot_count += 1


func _store(file_name, value):
	FileAccess.open(option("folder").path_join(file_name), FileAccess.WRITE).store_var(value)


func _fetch(file_name):
	return FileAccess.open(option("folder").path_join(file_name), FileAccess.READ).get_var()
