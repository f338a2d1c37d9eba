extends "res://tests/case.gd"
## Recording a mover, and playing the recording back.

const Course := preload("res://tests/snapshots/course.gd")
const Envelope := preload("res://tests/snapshots/envelope.gd")

var _course: Course
var _mover: Node3D
var _recorder: LightfootRecorder
var _signals: Watcher


func test_playback_from_a_file_repeats_every_tick_bit_for_bit():
	# Godot Physics does not repeat itself exactly among boxes that lie at odd angles.
	var situation := "clutter" if is_jolt() else "coyote"
	for mover_class in Course.CLASSES:
		await _start(mover_class, situation)
		var path := await _record(100)
		var file := "user://%s.%s" % [mover_class, "res" if _mover is ArcJumpMover else "tres"]
		check_eq(ResourceSaver.save(_recorder.replay, file), OK)

		await _start(mover_class, situation)
		_mover.teleport(Vector3.UP * 9.0)
		_mover.move_input = Vector2.LEFT
		_recorder.replay = ResourceLoader.load(file, "", ResourceLoader.CACHE_MODE_IGNORE)
		check_eq(_recorder.replay.mover_class, mover_class)
		check_eq([_recorder.replay.tick_count, _recorder.replay.tick_rate], [100, 60])
		_recorder.tolerance = 0.0
		check_eq(_recorder.play(), OK)
		for at in 100:
			check(_recorder.is_playing())
			await ticks()
			check_eq(_mover.global_transform, path[at])
			check_eq(_recorder.replay.get_checkpoints()[at], path[at].origin)
		check_eq(_signals.names(), ["finished"])
		check(not _recorder.is_playing())


func test_a_new_wall_is_reported_once_at_the_first_tick_past_the_tolerance():
	await _record_straight_walk()
	# At 0.1 m a tick the capsule meets it at 2.02 m, so tick 21 ends 0.08 m short.
	add_box(Vector3(1, 4, 8), Vector3(2.92, 2, 0))
	await ticks()
	_recorder.play()
	await ticks(70)
	check_eq(_signals.names(), ["diverged", "finished"])
	check_eq(_signals.args("diverged")[0][0], 21)
	check_near(_signals.args("diverged")[0][1], 0.08, 0.003)


func test_follow_path_holds_a_ghost_to_the_run():
	await _record_straight_walk()
	_mover.walk_speed = 2.0
	_recorder.follow_path = true
	_recorder.play()
	await _recorder.finished
	check_near(_mover.position.x, 6.0, 0.001)


func test_the_camera_is_not_needed_to_play():
	await _start("VariableJumpBody", "flat")
	_mover.input_space = Node3D.new()
	add_child(_mover.input_space)
	_mover.input_space.rotation.y = 1.0
	await _record(30)
	_mover.input_space.free()
	_recorder.play()
	await ticks(30)
	check_eq(_signals.names(), ["finished"])


func test_the_mover_rests_after_playback_and_obeys_its_player_again():
	await _record_straight_walk()
	_recorder.play()
	await ticks(80)
	check_near(_mover.position.x, 6.0, 0.001)
	_recorder.play()
	await ticks(10)
	_recorder.stop()
	_mover.move_input = Vector2.LEFT
	await ticks(10)
	check_near(_mover.position.x, 0.0, 0.001)
	check_eq(_signals.count("finished"), 1)


func test_steps_by_hand_are_ticks_and_a_pause_is_none():
	await _start("ArcJumpMover", "stairs")
	await ticks(7)
	_recorder.record()
	_mover.process_mode = PROCESS_MODE_DISABLED
	await ticks(5)
	for at in 40:
		_course.arrange(at)
		_mover.step(Course.DELTA)
	check_eq(_recorder.play(), OK)
	check_eq([_recorder.replay.start_tick, _recorder.replay.tick_count], [7, 40])
	for _each in 40:
		_mover.step(Course.DELTA)
	check_eq(_signals.names(), ["finished"])


func test_a_recording_cut_in_a_signal_handler_loses_no_tick():
	await _start("DoubleJumpCharacter", "window")
	var legs := []
	_mover.jumped.connect(
		func():
			_recorder.record()
			legs.append(_recorder.replay),
		CONNECT_ONE_SHOT
	)
	await _record(50)
	check_eq([legs[0].tick_count, _recorder.replay.tick_count], [6, 44])
	_recorder.play()
	await ticks(44)
	check_eq(_signals.names(), ["finished"])


func test_finished_may_start_it_again():
	await _record_straight_walk()
	_recorder.finished.connect(_recorder.play)
	_recorder.play()
	await ticks(190)
	check_eq(_signals.names(), ["finished", "finished", "finished"])
	check_eq(_recorder.current_tick, 10)


func test_one_recorder_records_what_another_plays():
	await _record_straight_walk()
	var second := LightfootRecorder.new()
	_mover.add_child(second)
	_recorder.play()
	second.replay = _recorder.replay
	expect_error("another recorder is playing")
	check_eq(second.play(), ERR_BUSY)
	second.record()
	await ticks(60)
	second.stop()
	check_eq(second.replay.get_checkpoints(), _recorder.replay.get_checkpoints())


func test_either_node_may_be_freed_in_mid_run():
	await _record_straight_walk()
	var other := LightfootRecorder.new()
	add_child(other)
	other.mover = _mover
	other.record()
	_recorder.play()
	await ticks(10)
	_recorder.free()
	await ticks(10)
	check_near(_mover.position.x, 1.0, 0.001)
	_mover.free()
	await ticks()
	other.stop()
	check_eq(other.replay.tick_count, 20)


func test_autostart_records_and_saves_with_no_script():
	await _start("VariableJumpBody", "flat")
	var recorder := LightfootRecorder.new()
	recorder.autostart = LightfootRecorder.AUTOSTART_RECORD
	recorder.save_path = "user://unattended.tres"
	_mover.add_child(recorder)
	_mover.move_input = Vector2.RIGHT
	await ticks(25)
	_course.free()

	await _start("VariableJumpBody", "flat")
	var player := LightfootRecorder.new()
	player.autostart = LightfootRecorder.AUTOSTART_PLAY
	player.replay = load("user://unattended.tres")
	_mover.add_child(player)
	await ticks(25)
	check_eq(player.replay.tick_count, 25)
	check_eq(_mover.position, player.replay.get_checkpoints()[-1])


func test_what_cannot_play_says_why_and_moves_nothing():
	await _record_straight_walk()
	var walk := _recorder.replay
	await _start("ArcJumpMover", "flat")
	_mover.position.x = 3.0
	expect_error("has nothing to play")
	check_eq(_recorder.play(), ERR_UNCONFIGURED)
	_recorder.replay = walk
	expect_error("made by class VariableJumpBody, not ArcJumpMover")
	check_eq(_recorder.play(), ERR_INVALID_DATA)
	await set_tick_rate(30)
	expect_error("a replay of 60 ticks a second, and the game runs at 30")
	check_eq(_recorder.play(), ERR_INVALID_DATA)
	_recorder.mover = self
	expect_error("record() has no mover")
	check_eq(_recorder.record(), ERR_UNCONFIGURED)
	check_near(_mover.position.x, 3.0, 0.001)


func test_bad_bytes_are_refused_for_their_cause_and_change_nothing():
	await _record_straight_walk()
	var replay := _recorder.replay
	var good := replay.data
	var cases := Envelope.spoiled(good, replay.get_checkpoints()[-1].x, 64 << 20)
	cases.append([replay.get_snapshot(), "not LightfootReplay", ERR_INVALID_DATA])
	for case in cases:
		expect_error(case[1])
		check_eq(replay.load_data(case[0]), case[2], case[1])
		check(replay.data == good)
	expect_error("truncated")
	replay.data = good.slice(0, 40)
	check(replay.data == good)
	check(replay.duplicate().data == good)


func _start(mover_class: String, situation: String) -> void:
	if is_instance_valid(_course):
		_course.free()
	_course = Course.new(mover_class, situation)
	_mover = _course.mover
	_recorder = LightfootRecorder.new()
	_signals = watch(_recorder)
	_mover.add_child(_recorder)
	add_child(_course)
	await ticks()
	_mover.auto_step = true


func _record(count: int) -> Array:
	var path := []
	check_eq(_recorder.record(), OK)
	for at in count:
		_course.arrange(at)
		await ticks()
		path.append(_mover.global_transform)
	_recorder.stop()
	return path


## 6 m along +X in 60 ticks.
func _record_straight_walk() -> void:
	await _start("VariableJumpBody", "flat")
	_mover.walk_speed = 6.0
	_mover.acceleration_time = 0.0
	_mover.braking_time = 0.0
	_mover.move_input = Vector2.RIGHT
	_recorder.record()
	await ticks(60)
	_recorder.stop()
