extends "fixture_case.gd"
## What format version 1 stored still loads, and means the same.

const Course := preload("res://tests/snapshots/course.gd")
const GuardScene := preload("res://tests/stealth/snapshot_scene.gd")
const Maker := preload("res://tests/snapshots/make_fixtures.gd")

var _course: Course


func test_a_double_jump_character_in_its_window():
	var mover := await _restore("mid_window")
	check_near(mover.position.y, 5.0 * 0.4 - 9.81 * 0.4 * 0.4 / 2.0, 0.003)
	check_near(mover.velocity.y, 5.0 - 9.81 * 0.4, 0.001)
	check_near(mover.jump_phase, 0.4 / (2.0 * 5.0 / 9.81), 0.001)
	check(mover.can_double_jump())


func test_a_crouched_body():
	var mover := await _restore("crouched")
	check(mover.is_crouching() and mover.is_on_floor() and mover.crouch_input)
	check_near(mover.get_child(0).shape.height, 0.9, 0.001)


func test_a_rising_body_whose_jump_can_still_be_cut():
	var mover := await _restore("rising")
	check_near(mover.velocity.y, 7.0 - 15.0 * 0.1, 0.001)
	mover.jump_input = false
	mover.step(Course.DELTA)
	check("jump_cut" in _course.happened)


func test_a_box_on_a_platform():
	var mover := await _restore("riding")
	var seat := _course.platform.to_local(mover.position)
	_course.place_platform(11)
	mover.step(Course.DELTA)
	check_near(_course.platform.to_local(mover.position), seat, 0.003)


func test_a_guard_who_has_watched_for_three_tenths_of_a_second():
	var guard := Maker.guard_with_target()
	add_child(guard)
	check_eq(guard.restore_snapshot(_read("suspicious")), OK)
	check_near(guard.get_awareness_of(guard.get_node("Target")), 0.6, 1e-6)
	check_eq(guard.alert_level, GuardVision.ALERT_SUSPICIOUS)
	check_eq(guard.last_seen_position, Vector3.FORWARD * 3.0)


func test_a_replay_of_a_double_jump():
	await _open("mid_window")
	var recorder := LightfootRecorder.new()
	var signals := watch(recorder)
	_course.mover.add_child(recorder)
	recorder.replay = load(FOLDER + "v1_double_jump.tres")
	check_eq([recorder.replay.tick_rate, recorder.replay.tick_count], [60, 100])
	check_eq(recorder.play(), OK)
	for _each in 100:
		_course.mover.step(Course.DELTA)
	check_eq(signals.names(), ["finished"])
	check("double_jumped" in _course.happened)


func test_every_state_of_a_mover_shows_what_it_did_and_plays_on():
	for kind: String in Course.CLASSES:
		_course = Course.new(kind, "flat")
		add_child(_course)
		await ticks()
		for state in listed(1, kind):
			check_eq(_course.mover.restore_snapshot(state.bytes), OK, state.name)
			check_shown(_course.mover, state)
			_course.mover.move_input = Vector2.ZERO
			for _each in 150:
				_course.mover.step(Course.DELTA)
			check(_course.mover.is_grounded(), "%s %s lands" % [kind, state.name])
		_course.free()


func test_every_alert_level_shows_what_it_did():
	var scene := GuardScene.new()
	add_child(scene)
	for state in listed(1, "GuardVision"):
		check_eq(scene.guards[0].restore_snapshot(state.bytes), OK, state.name)
		check_shown(scene.guards[0], state)


func test_a_replay_of_each_mover_keeps_to_its_path():
	for state in listed(1, "LightfootReplay"):
		_course = Course.new(state.name, "flat")
		add_child(_course)
		await ticks()
		var recorder := LightfootRecorder.new()
		var signals := watch(recorder)
		_course.mover.add_child(recorder)
		recorder.replay = LightfootReplay.new()
		check_eq(recorder.replay.load_data(state.bytes), OK)
		check_shown(recorder.replay, state)
		recorder.play()
		for _each in recorder.replay.tick_count:
			_course.mover.step(Course.DELTA)
		check_eq(signals.names(), ["finished"], state.name)
		_course.free()


func _open(fixture: String) -> void:
	_course = Course.new(Maker.MOVERS[fixture][0], Maker.MOVERS[fixture][1])
	add_child(_course)
	_course.place_platform(Maker.MOVERS[fixture][2])
	await ticks()


func _restore(fixture: String) -> Node3D:
	await _open(fixture)
	check_eq(_course.mover.restore_snapshot(_read(fixture)), OK)
	return _course.mover


func _read(fixture: String) -> PackedByteArray:
	return FileAccess.get_file_as_bytes(FOLDER + "v1_%s.snapshot" % fixture)
