extends "res://tests/movement/mover_case.gd"
## A call to a mover or a recorder from another thread is an error, and changes nothing.

const ONE_PHYSICS_ENGINE := true
const MESSAGE := "works only on the main thread"


func test_every_call_that_would_change_a_mover_is_refused():
	add_floor()
	for kind in MOVERS:
		var mover := add_driven(kind, Vector3.ONE)
		var elsewhere: PackedByteArray = add_driven(kind).capture_snapshot()
		var before: PackedByteArray = mover.capture_snapshot()
		for action: Callable in [
			mover.step.bind(TICK),
			mover.launch.bind(Vector3.UP),
			mover.teleport.bind(Vector3.UP),
			mover.steer.bind(Vector3.RIGHT),
			mover.capture_snapshot,
			mover.restore_snapshot.bind(elsewhere),
			mover.set_move_input.bind(Vector2.RIGHT),
			mover.set_jump_input.bind(true),
		]:
			expect_error(MESSAGE)
			_on_a_thread(action)
			check_eq(mover.capture_snapshot(), before, action.get_method())


func test_a_recorder_goes_on_as_it_was():
	var recorder := LightfootRecorder.new()
	add_driven("ArcJumpMover").add_child(recorder)
	recorder.record()
	expect_error(MESSAGE, 3)
	check_eq(_on_a_thread(recorder.record), ERR_UNAVAILABLE)
	check_eq(_on_a_thread(recorder.play), ERR_UNAVAILABLE)
	_on_a_thread(recorder.stop)
	check(recorder.is_recording() and recorder.replay == null)


func test_a_mover_in_a_thread_group_says_so_once_and_holds_still():
	for kind in MOVERS:
		expect_error(MESSAGE)
		var settings := {process_thread_group = PROCESS_THREAD_GROUP_SUB_THREAD}
		var mover := add_mover(kind, Vector3.UP, settings)
		await ticks(5)
		check_near(feet(mover).y, 1.0, 1e-6, kind)
		mover.process_thread_group = PROCESS_THREAD_GROUP_INHERIT
		await ticks(2)
		check(feet(mover).y < 1.0, kind)


func test_any_thread_may_set_up_a_mover_outside_the_tree():
	var mover := ArcJumpMover.new()
	_on_a_thread(mover.teleport.bind(Vector3.ONE))
	_on_a_thread(mover.set_jump_input.bind(true))
	check_eq([mover.position, mover.jump_input], [Vector3.ONE, true])
	mover.free()


func _on_a_thread(action: Callable) -> Variant:
	var thread := Thread.new()
	thread.start(action)
	return thread.wait_to_finish()
