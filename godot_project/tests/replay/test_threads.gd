extends "res://tests/case.gd"
## Replays with threaded physics, and with loading in the background.

const THREADED_PHYSICS := true
const Course := preload("res://tests/snapshots/course.gd")

var _recorder := LightfootRecorder.new()


func before_each():
	var course := Course.new("DoubleJumpCharacter", "stairs")
	course.mover.add_child(_recorder)
	course.mover.auto_step = true
	add_child(course)
	_recorder.save_path = "user://threads.tres"
	_recorder.record()
	for at in 45:
		course.arrange(at)
		await ticks()
	_recorder.stop()


func test_playback_may_start_between_ticks():
	await get_tree().process_frame
	var signals := watch(_recorder)
	_recorder.tolerance = 0.0
	check_eq(_recorder.play(), OK)
	await ticks(45)
	check_eq(signals.names(), ["finished"])


func test_a_level_with_a_replay_loads_in_the_background():
	var file := "user://haunted.tscn"
	var text := """[gd_scene format=3]
[ext_resource type="LightfootReplay" path="%s" id="1"]
[node name="Ghost" type="LightfootRecorder"]
replay = ExtResource("1")"""
	FileAccess.open(file, FileAccess.WRITE).store_string(text % _recorder.save_path)
	ResourceLoader.load_threaded_request(file)
	while ResourceLoader.load_threaded_get_status(file) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		OS.delay_msec(2)
		await ticks()
	var ghost: LightfootRecorder = ResourceLoader.load_threaded_get(file).instantiate()
	check_eq(ghost.replay.data, _recorder.replay.data)
	ghost.free()


func test_the_sample_level_can_be_instantiated_on_another_thread():
	var thread := Thread.new()
	thread.start(func(): return load("res://game/main.tscn").instantiate())
	while thread.is_alive():
		OS.delay_msec(2)
		await ticks()
	var level: Node = thread.wait_to_finish()
	for kind in ["DoubleJumpCharacter", "VariableJumpBody", "ArcJumpMover", "GuardVision"]:
		check(level.find_children("*", kind, true, false).size() > 0, kind)
	level.free()
