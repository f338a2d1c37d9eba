extends "res://tests/movement/mover_case.gd"
## A script reads this tick's input, live or replayed, wherever it runs in the tick.

const ACTIONS := ["ui_accept", "ui_right", "ui_home", "ui_end"]


class Glider:
	extends VariableJumpBody

	func _physics_process(_delta):
		max_fall_speed = 2.0 if jump_input else 20.0


## Notes a mover's input on every tick.
class Reader:
	extends Node
	var mover: Node3D
	var notes := []

	func _physics_process(_delta):
		notes.append(read())

	func read() -> Array:
		return [mover.jump_input, mover.move_input.x > 0.9, mover.crouch_input, mover.sprint_input]


var _mover := Glider.new()
var _recorder := LightfootRecorder.new()


func before_each():
	add_floor()
	var collider := CollisionShape3D.new()
	collider.shape = capsule()
	collider.position.y = 0.9
	_mover.add_child(collider)
	_mover.add_child(_recorder)
	_mover.action_crouch = ACTIONS[2]
	_mover.action_sprint = ACTIONS[3]
	add_child(_mover)
	await ticks(3)


func _exit_tree():
	_press([false, false, false, false])


func test_before_and_after_the_step_a_script_reads_the_same_live_and_replayed():
	var readers := [_add_reader(-1), _add_reader(1)]
	var plan := range(30).map(_planned)
	_recorder.record()
	for held in plan:
		_press(held)
		await ticks()
	_press([true, false, true, false])
	_recorder.play()
	await ticks(plan.size())
	check_eq(readers[0].notes, plan + plan)
	# Playback ends with its last step, and the keys count again from there.
	check_eq(readers[1].notes, plan + plan.slice(0, -1) + [[true, false, true, false]])


func test_a_script_that_steps_by_hand_reads_the_input_of_the_next_step():
	_mover.auto_step = false
	var reader := _add_reader(0)
	_recorder.record()
	for at in 12:
		_press(_planned(at))
		check_eq(reader.read(), _planned(at))
		drive(_mover, 1)
	_recorder.play()
	for at in 12:
		check_eq(reader.read(), _planned(at))
		drive(_mover, 1)


func test_a_glide_that_a_script_makes_from_the_button_replays():
	var seen := watch(_recorder)
	_recorder.record()
	_press([true, true, false, false])
	await ticks(50)
	check_near(_mover.velocity.y, -2.0, 1e-4)
	_press([false, false, false, false])
	await ticks(20)
	_recorder.tolerance = 0.001
	_recorder.play()
	await ticks(70)
	check_eq(seen.names(), ["finished"])


func test_a_mover_that_will_not_step_does_not_follow_the_keys():
	_press([true, true, true, true])
	for setting in ["set_multiplayer_authority", "set_process_mode"]:
		_mover.call(setting, PROCESS_MODE_DISABLED)
		check(not _mover.jump_input and _mover.move_input == Vector2.ZERO, setting)
		_mover.set_multiplayer_authority(1)


func test_a_script_reads_back_what_it_wrote_and_the_rest_stays_current():
	_press([true, false, false, false])
	_mover.move_input = Vector2.LEFT
	check_eq([_mover.move_input, _mover.jump_input], [Vector2.LEFT, true])
	await ticks()
	check_eq(_mover.move_input, Vector2.ZERO)


func _planned(at: int) -> Array:
	return [at % 2 == 0, at % 3 == 0, at % 5 == 0, at % 7 == 0]


func _press(held: Array) -> void:
	for index in ACTIONS.size():
		if held[index]:
			Input.action_press(ACTIONS[index])
		else:
			Input.action_release(ACTIONS[index])


func _add_reader(priority: int) -> Reader:
	var reader := Reader.new()
	reader.mover = _mover
	reader.process_physics_priority = priority
	add_child(reader)
	return reader
