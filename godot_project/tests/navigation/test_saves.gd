extends "res://tests/navigation/navigation_case.gd"
## A trip is in its mover's snapshot, and goes the same way in every run.

const Chase := preload("res://tests/navigation/chase.gd")
const TICKS := 420


func before_each():
	await get_tree().physics_frame
	course = Chase.new()
	add_child(course)
	await get_tree().physics_frame
	course.set_out()


func test_a_quick_save_in_mid_jump_goes_on_in_a_new_process():
	var mover: Node3D = course.movers()[0]
	while mover.position.z > -1:
		await get_tree().physics_frame
	check(navigator_of(mover).is_crossing and not mover.is_grounded())
	var bytes := Lightfoot.capture_level(course)
	var expected: Array = await course.trace(TICKS)
	check_eq(navigator_of(mover).status, ARRIVED)
	_compare(await _elsewhere({bytes = bytes, ticks = TICKS}), expected)


func test_load_and_navigation_settings_change_no_tick():
	var expected: Array = await course.trace(TICKS)
	_compare(await _elsewhere({ticks = TICKS}), expected)


func test_a_load_at_any_moment_goes_on_as_before():
	var saves := []
	var expected := []
	for _each in 10:
		saves.append(Lightfoot.capture_level(course))
		expected.append(await course.trace(41))
	for index in [7, 0, 3, 9, 1, 5, 2, 8, 4, 6]:
		check_eq(Lightfoot.restore_level(course, saves[index]), OK)
		_compare(await course.trace(41), expected[index])


func test_rollback_repeats_a_jump_within_one_tick_and_says_nothing_twice():
	await ticks()
	var mover: Node3D = course.movers()[0]
	course.movers().slice(1).map(func(it): it.free())
	mover.auto_step = false
	var snapshot: PackedByteArray = mover.capture_snapshot()
	var signals := watch(navigator_of(mover))
	var ends := []
	for is_rerun in [false, true]:
		mover.set_block_signals(is_rerun)
		mover.restore_snapshot(snapshot)
		for _each in TICKS:
			mover.step(1.0 / 60)
		ends.append(mover.position)
	check_eq(ends[1], ends[0])
	check_eq(signals.names(), ["move_started", "move_started", "arrived"])


func test_a_snapshot_with_no_trip_ends_the_present_one():
	var mover: Node3D = course.movers()[0]
	var under_way: PackedByteArray = mover.capture_snapshot()
	navigator_of(mover).stop()
	var at_rest: PackedByteArray = mover.capture_snapshot()
	mover.restore_snapshot(under_way)
	check_eq(navigator_of(mover).status, MOVING)
	mover.restore_snapshot(at_rest)
	check_eq(navigator_of(mover).status, IDLE)
	navigator_of(mover).free()
	check_eq(mover.capture_snapshot(), at_rest)
	check_eq(mover.restore_snapshot(under_way), OK)


func _elsewhere(order: Dictionary) -> Array:
	FileAccess.open("user://navigation.order", FileAccess.WRITE).store_var(order)
	var script := "res://tests/navigation/resume_chase.gd"
	check_eq(await start_godot(["--fixed-fps", "60", "--script", script]).finish(), 0)
	return FileAccess.open("user://navigation.trace", FileAccess.READ).get_var()


func _compare(actual: Array, expected: Array):
	for index in expected.size():
		if not check_eq(actual[index], expected[index], "tick %d" % index):
			return
