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
	_mover.move_input = Vector2.RIGHT


func _exit_tree():
	for file in _files():
		DirAccess.remove_absolute(FOLDER.path_join(file))


func test_a_recording_that_is_replaced_is_kept_beside_the_new_one():
	for extension in ["res", "tres"]:
		_recorder.save_path = FOLDER.path_join("run." + extension)
		for count in [30, 20, 10]:
			_record(count)
		for row in [["run.", 10], ["run.1.", 30], ["run.2.", 20]]:
			check_eq(_saved(FOLDER.path_join(row[0] + extension)).tick_count, row[1])
	check_eq(_files().size(), 6)


func test_a_take_with_no_input_replaces_nothing():
	var button := LightfootAbility.new()
	_mover.add_child(button)
	_mover.move_input = Vector2.ZERO
	_recorder.save_path = FOLDER.path_join("run.res")
	_record(0)
	check_eq(Array(_files()), [])
	_record(30)
	button.aim = Vector3.LEFT
	_record(5)
	check_eq([_saved().tick_count, Array(_files())], [30, ["run.res"]])
	button.pressed = true
	_record(7)
	check_eq(_saved().tick_count, 7, "an ability's button is input")


func test_a_file_keeps_its_id_and_its_copy_gets_another():
	_recorder.save_path = FOLDER.path_join("run.tres")
	_record(30)
	var id := ResourceUID.create_id()
	ResourceSaver.set_uid(_recorder.save_path, id)
	ResourceUID.add_id(id, _recorder.save_path)
	_record(5)
	ResourceUID.remove_id(id)
	var text := ResourceUID.id_to_text(id)
	check(text in FileAccess.get_file_as_string(_recorder.save_path))
	check(text not in FileAccess.get_file_as_string(FOLDER.path_join("run.1.tres")))
	check_eq(_saved(FOLDER.path_join("run.1.tres")).tick_count, 30)


func test_a_name_that_no_saver_takes_is_an_error():
	_recorder.save_path = FOLDER.path_join("run.txt")
	expect_error("End the name in .tres or .res")
	_record(5)
	check_eq(Array(_files()), [])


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


func _saved(path := _recorder.save_path) -> LightfootReplay:
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)


func _files() -> PackedStringArray:
	var folder := DirAccess.open(FOLDER)
	folder.include_hidden = true
	return folder.get_files()
