extends "res://tests/movement/mover_case.gd"
## What Lightfoot writes it can read, and a save that fails leaves the old file whole.

const FOLDER := "user://saves"


## Claims success and writes something else, as the engine's savers do on a full disk.
class BrokenSaver:
	extends ResourceFormatSaver

	func _recognize(resource):
		return resource is LightfootReplay

	func _get_recognized_extensions(_resource):
		return ["res"]

	func _save(_resource, path, _flags):
		return ResourceSaver.save(Resource.new(), path)


var _mover: Node3D
var _recorder := LightfootRecorder.new()


func before_each():
	add_floor()
	DirAccess.make_dir_absolute(FOLDER)
	_mover = add_driven("VariableJumpBody")
	_mover.add_child(_recorder)


func _exit_tree():
	for file in _files():
		DirAccess.remove_absolute(FOLDER.path_join(file))


func test_a_recording_replaces_the_file_unless_it_is_empty():
	for file in ["run.res", "run.tres"]:
		_recorder.save_path = FOLDER.path_join(file)
		for row in [[30, 30], [0, 30], [5, 5]]:
			_record(row[0])
			check_eq(_saved().tick_count, row[1], file)
	check_eq(Array(_files()), ["run.res", "run.tres"])


func test_a_save_that_fails_keeps_the_old_file_and_the_recording():
	_recorder.save_path = FOLDER.path_join("run.res")
	_record(30)
	var saver := BrokenSaver.new()
	ResourceSaver.add_resource_format_saver(saver, true)
	expect_error("could not be saved")
	_record(5)
	ResourceSaver.remove_resource_format_saver(saver)
	check_eq([_saved().tick_count, _recorder.replay.tick_count], [30, 5])
	check_eq(Array(_files()), ["run.res"])


func test_a_node_at_scale_zero_spoils_no_snapshot_and_no_replay():
	var model := Node3D.new()
	_mover.add_child(model)
	_mover.facing_node = model
	_mover.turn_to_movement = true
	_mover.move_input = Vector2.RIGHT
	for size in [Vector3.ZERO, Vector3(1, 0, 1), Vector3.ONE * 1e-8]:
		model.transform = Transform3D(Basis.from_scale(size))
		_record(3)
		model.transform = Transform3D.IDENTITY
		check_eq(LightfootReplay.new().load_data(_recorder.replay.data), OK)
		check_eq(_recorder.play(), OK)
		check_near(model.scale, Vector3.ONE, 1e-4, "the model does not vanish again")

	var box := add_driven("ArcJumpMover", Vector3.RIGHT * 3.0)
	box.rotation.y = 1.0
	box.scale = Vector3.ZERO
	check_eq(box.restore_snapshot(box.capture_snapshot()), OK)
	check_near(box.rotation.y, 1.0, 1e-5)


func test_a_mover_that_is_lost_makes_no_snapshot_and_no_recording():
	var box := add_driven("ArcJumpMover")
	_recorder.mover = box
	box.position.y = -2e9
	expect_error("its position is NaN or out of range", 2)
	check(box.capture_snapshot().is_empty())
	check_eq(_recorder.record(), ERR_INVALID_DATA)
	check(not _recorder.is_recording())


func test_a_change_of_tick_rate_ends_a_recording_or_playback_with_an_error():
	var seen := watch(_recorder)
	_recorder.record()
	drive(_mover, 10)
	await set_tick_rate(30)
	expect_error("the recording has stopped: a replay has one tick rate")
	drive(_mover, 3)
	check_eq([_recorder.replay.tick_count, _recorder.replay.tick_rate], [10, 60])

	await set_tick_rate(60)
	_recorder.play()
	await set_tick_rate(30)
	expect_error("playback has stopped: a replay has one tick rate")
	drive(_mover, 3)
	check_eq(seen.names(), ["finished", "finished"])


func _record(count: int) -> void:
	_recorder.record()
	drive(_mover, count)
	_recorder.stop()


func _saved() -> LightfootReplay:
	return ResourceLoader.load(_recorder.save_path, "", ResourceLoader.CACHE_MODE_IGNORE)


func _files() -> PackedStringArray:
	var folder := DirAccess.open(FOLDER)
	folder.include_hidden = true
	return folder.get_files()
