extends "res://tests/case.gd"
## A mover that is restored at any tick, and given the same input, goes on bit for bit.

const Course := preload("res://tests/snapshots/course.gd")
## Each step compares the whole snapshot too, so a few show whether anything was left out of it.
const HORIZON := 6
const SIZE_LIMIT := 256

var _course: Course
var _snapshots := []
var _trace := []


func test_on_stairs():
	await _check_every_tick("stairs", "stepped")


func test_on_a_ramp():
	await _check_every_tick("ramp")


func test_in_the_double_jump_window():
	await _check_every_tick("window", "double_jumped")


func test_during_coyote_time():
	await _check_every_tick("coyote", "coyote")


func test_crouched_under_a_ceiling():
	await _check_every_tick("crouch", "crouch_changed")


func test_tucked_in_a_jump():
	await _check_every_tick("tuck", "jumped")


func test_after_a_launch():
	await _check_every_tick("launch", "landed")


func test_with_random_input_among_random_boxes():
	for each in 20 if is_long() else 2:
		await _check_every_tick("clutter", "", run_seed() + each)


func test_under_a_parent_that_is_moved_and_turned():
	await _check_every_tick("turned_parent")


func test_on_a_moving_platform_that_is_put_back_too():
	await _check_every_tick("lift", "landed")


## The engine moves such a body in its own step, and on Jolt its last bits depend on its whole past.
## So the platform makes its way again from the start, while the mover waits.
func test_on_an_animatable_body_that_is_put_back_over_real_ticks():
	for mover_class in Course.CLASSES:
		await _run(mover_class, "animated_lift")
		for from in range(93, 3, -3):
			await _build(mover_class, "animated_lift")
			for earlier in from + 1:
				_course.place_platform(earlier)
				await ticks()
			check_eq(_course.mover.restore_snapshot(_snapshots[from]), OK)
			_check_trace(await _play(from + 1, from + 1 + HORIZON), from)


func test_while_it_is_disabled():
	await _run("VariableJumpBody", "ramp")
	_course.mover.process_mode = PROCESS_MODE_DISABLED
	check_eq(_course.mover.restore_snapshot(_snapshots[20]), OK)
	_course.mover.process_mode = PROCESS_MODE_INHERIT
	_check_trace(await _play(21, 21 + HORIZON), 20)


func test_in_a_new_process():
	var runs := []
	var expected := []
	var situations := ["stairs", "window", "coyote", "crouch", "lift", "clutter"]
	for situation in situations.filter(_is_repeatable_across_ticks):
		for mover_class in Course.classes_for(situation):
			await _run(mover_class, situation)
			var run := {"mover_class": mover_class, "situation": situation, "ticks": 30}
			run.snapshots = {}
			for from in [37, 80, 33, 27, 15, 2]:
				run.snapshots[from] = _snapshots[from]
			runs.append(run)
			expected.append(_trace)
	FileAccess.open("user://runs.save", FileAccess.WRITE).store_var(runs)
	var other := start_godot(["--fixed-fps", "60", "--script", "res://tests/snapshots/resume.gd"])
	check_eq(await other.finish(), 0)
	var results: Array = FileAccess.open("user://traces.save", FileAccess.READ).get_var()
	for index in runs.size():
		for from in runs[index].snapshots:
			var same: bool = results[index][from] == expected[index].slice(from + 1, from + 31)
			check(same, "%s, %s, from %d" % [runs[index].mover_class, runs[index].situation, from])


func _check_every_tick(situation: String, event := "", a_seed := 1) -> void:
	for mover_class in Course.classes_for(situation):
		await _run(mover_class, situation, a_seed)
		if event and (event == "coyote" or _course.mover.has_signal(event)):
			check(event in _course.happened, "%s never had %s" % [mover_class, event])
		for turn in Course.LENGTH:
			# Out of order, so that what the engine remembers is from somewhere else.
			var from := turn * 37 % Course.LENGTH
			var count := Course.LENGTH if from % 25 == 0 else HORIZON
			if not _check_trace(_course.resume(_snapshots[from], from, count), from, a_seed):
				break


## Godot Physics answers the same query differently from one tick to the next, where a shape touches
## several others at odd angles. Within one tick it does not.
func _is_repeatable_across_ticks(situation: String) -> bool:
	return is_jolt() or situation not in ["clutter", "turned_parent"]


func _build(mover_class: String, situation: String, a_seed := 1) -> void:
	if _course:
		_course.free()
	_course = Course.new(mover_class, situation, a_seed)
	add_child(_course)
	await ticks()


## The first run is by the mover's own physics tick, as in a game, wherever the engine allows.
func _run(mover_class: String, situation: String, a_seed := 1) -> void:
	await _build(mover_class, situation, a_seed)
	_snapshots = []
	_trace = await _play(0, Course.LENGTH, _snapshots)
	var largest: int = _snapshots.map(func(bytes): return bytes.size()).max()
	check(largest <= SIZE_LIMIT + "../Lift".length(), "a snapshot of %d bytes" % largest)


func _play(from: int, end: int, snapshots := []) -> Array:
	var trace := []
	_course.mover.auto_step = _is_repeatable_across_ticks(_course.situation)
	for at in range(from, end):
		_course.arrange(at)
		if _course.mover.auto_step:
			await ticks()
		else:
			_course.mover.step(Course.DELTA)
		trace.append(_course.observe())
		snapshots.append(_course.mover.capture_snapshot())
	_course.mover.auto_step = false
	return trace


func _check_trace(trace: Array, from: int, a_seed := 1) -> bool:
	for index in trace.size():
		var expected: PackedByteArray = _trace[from + 1 + index]
		if trace[index] != expected:
			var facts := [_course.mover.get_class(), a_seed, from, from + 1 + index]
			facts.append_array([bytes_to_var(trace[index]), bytes_to_var(expected)])
			return check(false, "%s, seed %d, restored at %d, differs at %d:\n%s\n%s" % facts)
	return check(true)
