extends "res://tests/abilities/scripts/script_case.gd"
## A recording goes back with the game, or says why it cannot.

var _mover: Node3D
var _button: LightfootAbility
var _recorder: LightfootRecorder


func before_each():
	add_floor()
	_mover = add_driven("VariableJumpBody")
	_button = add_ability(_mover, "Haste", ["motion.speed_scale *= 2.0 if pressed else 1.0"])
	_recorder = add_recorder(_mover)


func test_going_back_to_a_checkpoint_cuts_out_what_came_after_it():
	for is_quick_save in [false, true]:
		_recorder.record()
		_walk(Vector2.RIGHT, 10)
		var bytes = Lightfoot.capture_level(self) if is_quick_save else _mover.capture_snapshot()
		for _each in 2:
			_button.pressed = true
			_mover.rotate_y(1.0)
			_walk(Vector2.UP, 20)
			if is_quick_save:
				Lightfoot.restore_level(self, bytes)
			else:
				_mover.restore_snapshot(bytes)
		_walk(Vector2.DOWN, 5)
		_check_replays(15)


func test_rolling_back_on_every_tick_records_each_tick_once():
	_recorder.record()
	var snapshots := [_mover.capture_snapshot()]
	for step in 20:
		var from := maxi(step - 3, 0)
		_mover.restore_snapshot(snapshots[from])
		snapshots.resize(from + 1)
		for again in range(from, step + 1):
			_button.pressed = again % 3 == step % 2
			_walk(Vector2.from_angle(step), 1)
			snapshots.append(_mover.capture_snapshot())
	_check_replays(20)


func test_a_restore_before_the_first_tick_is_the_start():
	var bytes: PackedByteArray = _mover.capture_snapshot()
	_walk(Vector2.RIGHT, 10)
	_recorder.record()
	_mover.restore_snapshot(bytes)
	_walk(Vector2.UP, 5)
	_check_replays(5)


func test_a_state_from_elsewhere_ends_the_recording_with_an_error_and_keeps_it():
	var bytes: PackedByteArray = _mover.capture_snapshot()
	_walk(Vector2.RIGHT, 10)
	var signals := watch(_recorder)
	_recorder.record()
	_walk(Vector2.UP, 5)
	_mover.restore_snapshot(bytes)
	expect_error("restored to a state that was not saved during this recording")
	_walk(Vector2.UP, 5)
	check_eq([signals.names(), _recorder.replay.tick_count], [["finished"], 5])


func test_stopping_just_after_a_restore_keeps_the_whole_take():
	_recorder.record()
	var bytes := Lightfoot.capture_level(self)
	_walk(Vector2.UP, 12)
	Lightfoot.restore_level(self, bytes)
	_recorder.stop()
	check_eq(_recorder.replay.tick_count, 12)


func test_a_load_that_is_refused_leaves_the_recording_alone():
	_recorder.record()
	var ability := add_ability(add_driven("ArcJumpMover", Vector3.RIGHT * 9.0), "Boots")
	var bytes := Lightfoot.capture_level(self)
	_walk(Vector2.UP, 5)
	ability.free()
	expect_error('an ability named "Boots"')
	Lightfoot.restore_level(self, bytes)
	_walk(Vector2.UP, 5)
	_check_replays(10)


func _walk(stick: Vector2, count: int) -> void:
	_mover.move_input = stick
	drive(_mover, count)


func _check_replays(count: int) -> void:
	var end := _mover.transform
	var signals := watch(_recorder)
	check_eq(_recorder.play(), OK)
	check_eq(_recorder.replay.tick_count, count)
	drive(_mover, count)
	check_eq([signals.names(), _mover.transform], [["finished"], end])
