extends "res://tests/stealth/guard_case.gd"

var _guard: GuardVision
var _evidence: LightfootEvidence


func before_each():
	_guard = add_guard({"target_group": &""})
	_evidence = add(LightfootEvidence.new(), {"position": AHEAD})


func test_a_body_in_view_of_two_guards_is_found_once_and_nobody_is_spotted():
	var other := add_guard({"target_group": &""})
	var own := watch(_evidence)
	var all := watch(Lightfoot)
	await ticks(29)
	check_eq(_guard.alert_level, GuardVision.ALERT_CALM)
	await ticks()
	check_eq(_guard.alert_level, GuardVision.ALERT_SEARCHING)
	check_eq(_guard.interest_position, AHEAD)
	await ticks(400)
	check_eq(own.args("found"), [[_guard]])
	check_eq(all.names(), ["evidence_found"])
	check_eq(all.args("evidence_found"), [[_guard, _evidence]])
	check_eq([_guard.alert_level, other.alert_level, _guard.awareness], [0, 0, 0.0])


func test_with_once_off_each_guard_finds_it_once_until_a_reset():
	_evidence.once = false
	add_guard({"target_group": &""})
	check_eq(await _finds(100), 2)
	_evidence.reset()
	check_eq(await _finds(100), 2)


func test_a_wall_grass_darkness_or_being_off_hides_it():
	var wall := add_wall()
	check_eq(await _finds(40), 0, "behind a wall")
	wall.free()
	var grass := add_cover(Vector3.ONE, AHEAD, {"crouch_only": true})
	check_eq(await _finds(40), 0, "in grass")
	grass.free()
	_evidence.enabled = false
	check_eq(await _finds(40), 0, "off")
	_evidence.enabled = true
	_guard.min_light_level = 0.1
	check_eq(await _finds(40), 0, "in the dark")
	_evidence.needs_light = false
	check_eq(await _finds(30), 1)


func test_its_own_body_does_not_hide_it():
	for body: PhysicsBody3D in [CharacterBody3D.new(), StaticBody3D.new()]:
		add_body(AHEAD + Vector3.DOWN * 0.9, body)
		_evidence.reparent(body)
		_evidence.reset()
		check_eq(await _finds(30), 1)
		_evidence.reparent(self)
		body.free()


func test_a_break_starts_the_time_again():
	await ticks(20)
	_guard.rotation.y = PI
	await ticks()
	_guard.rotation.y = 0.0
	check_eq(await _finds(29), 0)
	check_eq(await _finds(1), 1)


func test_it_is_found_where_it_has_been_dragged():
	var sled := add(Node3D.new(), {"position": FAR})
	_evidence.reparent(sled, false)
	check_eq(await _finds(40), 0)
	sled.position = Vector3.ZERO
	check_eq(await _finds(31), 1)


func test_a_guard_in_a_chase_finds_it_afterwards():
	_guard.target_group = &"player"
	_guard.time_to_spot_player = 0.0
	var player := add_point()
	check_eq(await _finds(60), 0)
	player.free()
	check_eq(await _finds(30), 1)


func test_a_handler_may_free_the_finder():
	var all := watch(Lightfoot)
	_evidence.found.connect(func(guard: GuardVision): guard.free())
	add_guard({"target_group": &""})
	check_eq(await _finds(100), 1)
	check_eq(all.args("evidence_found"), [[null, _evidence]])


func test_a_rewind_finds_it_on_the_same_step():
	_guard.auto_step = false
	var signals := watch(_evidence)
	_guard.step(0.3)
	var saved := [_guard.capture_snapshot(), _evidence.capture_snapshot()]
	for attempt in 2:
		_guard.step(0.19)
		check_eq(signals.count("found"), attempt)
		_guard.step(0.01)
		check_eq(signals.count("found"), attempt + 1)
		check_eq(
			[_guard.restore_snapshot(saved[0]), _evidence.restore_snapshot(saved[1])], [OK, OK]
		)
	expect_error("made by class GuardVision")
	check_eq(_evidence.restore_snapshot(saved[0]), ERR_INVALID_DATA)


func test_it_stays_found_after_a_load_in_which_its_finder_is_gone():
	check_eq(await _finds(30), 1)
	var saved := _evidence.capture_snapshot()
	_guard.free()
	_evidence.reset()
	check_eq(_evidence.restore_snapshot(saved), OK)
	add_guard({"target_group": &""})
	check_eq(await _finds(60), 0)


func _finds(tick_count: int) -> int:
	var signals := watch(_evidence)
	await ticks(tick_count)
	return signals.count("found")
