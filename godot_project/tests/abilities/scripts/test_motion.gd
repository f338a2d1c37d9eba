extends "res://tests/abilities/scripts/script_case.gd"
## What a script reads from its LightfootMotion, and what its writes do.

const HOOK := ["var hook: Callable"]


## Makes `count` steps, in each of which `hook` gets the motion.
func _step_with(mover: Node3D, hook: Callable, count := 1) -> void:
	var ability := add_ability(mover, "Hook", ["hook.call(motion)"], HOOK)
	ability.hook = hook
	drive(mover, count)
	ability.free()


func _read(mover: Node3D, reader: Callable) -> Variant:
	var answers := []
	_step_with(mover, func(motion): answers.append(reader.call(motion)))
	return answers[0]


func test_it_describes_the_mover_and_its_ground():
	var ground := add_floor()
	for kind: String in MOVERS:
		var mover := add_driven(kind, Vector3(1, 0, 2))
		mover.facing_node = Node3D.new()
		mover.facing_node.rotation.y = -PI / 2
		mover.add_child(mover.facing_node)
		var size: Array = [1.0, 0.5] if kind == "ArcJumpMover" else [1.8, 0.4]
		var expected := {
			"feet": Vector3(1, 0, 2),
			"height": size[0],
			"radius": size[1],
			"up": Vector3.UP,
			"facing": Vector3.RIGHT,
			"floor_normal": Vector3.UP,
			"wall_normal": Vector3.ZERO,
			"jump_speed": ARCS[kind][0],
			"gravity": ARCS[kind][1],
			"gravity_scale": 1.0,
		}
		for member: String in expected:
			check_near(
				_read(mover, func(it): return it.get(member)), expected[member], 0.01, member
			)
		var nodes: Array = _read(mover, func(it): return [it.mover, it.floor_collider, it.grounded])
		check_eq(nodes, [mover, ground, true], kind)
		mover.free()


func test_a_change_for_this_step_is_gone_in_the_next():
	var mover := add_driven("VariableJumpBody", Vector3.UP * 50, {"fall_gravity_scale": 1.0})
	var speed: float = mover.velocity.y
	_step_with(mover, func(it): it.gravity_scale = 0.5, 20)
	check_near(mover.velocity.y, speed - 7.5 * 20 * TICK, 1e-3)
	_step_with(mover, func(it): it.max_fall_speed = 1.0, 5)
	check_near(mover.velocity.y, -1.0, 1e-4)
	drive(mover, 20)
	check_near(mover.velocity.y, -1.0 - 15.0 * 20 * TICK, 1e-3)


func test_the_first_drive_wins():
	add_floor()
	var mover := add_driven("ArcJumpMover")
	var won := ["var won: bool"]
	var first := add_ability(mover, "First", ["won = motion.drive(Vector3.RIGHT * 6)"], won)
	var second := add_ability(mover, "Second", ["won = motion.drive(Vector3.BACK * 6)"], won)
	drive(mover, 10)
	check_eq([first.won, second.won], [true, false])
	check_near(feet(mover), Vector3.RIGHT, 0.01)


func test_a_consumed_press_is_no_jump_and_a_launch_refills_no_air_jump():
	add_floor()
	var mover := add_driven("DoubleJumpCharacter", Vector3.ZERO, {"timed_window": false})
	var signals := watch(mover)
	tap(mover)
	check(_read(mover, func(it): return it.consume_jump()))
	drive(mover, 10)
	check_eq(signals.names(), [])
	for _each in 2:
		tap(mover)
		drive(mover, 15)
	_step_with(mover, func(it): it.launch(Vector3.UP * 4))
	check_near(mover.velocity.y, 4.0 - 9.81 * TICK, 1e-3)
	check_eq(_read(mover, func(it): return it.air_jumps_left), 0)
	_step_with(mover, func(it): it.air_jumps_left = 1)
	tap(mover)
	drive(mover, 1)
	check_eq(signals.names(), ["jumped", "double_jumped", "double_jumped"])


func test_it_finds_a_wall_and_the_ledge_on_it():
	add_floor()
	var wall := add_span(Vector3(1, 0, -3), Vector3(4, 1.5, 3))
	for kind: String in MOVERS:
		var mover := add_driven(kind)
		var gap := 0.5 if kind == "ArcJumpMover" else 0.6
		check_near(_read(mover, func(it): return it.cast(Vector3.RIGHT * 2)), gap / 2, 0.01, kind)
		check_eq(_read(mover, func(it): return it.cast(Vector3.RIGHT * 2, Vector3.UP * 2)), 1.0)
		check_eq(_read(mover, func(it): return it.find_wall(Vector3.RIGHT, 0.3)), Vector3.ZERO)
		var found: Array = _read(
			mover, func(it): return [it.find_wall(Vector3.RIGHT, 1.0), it.found_collider]
		)
		check_near(found[0], Vector3.LEFT, 0.01, kind)
		check_eq(found[1], wall, kind)
		check_near(_read(mover, func(it): return it.find_ledge(Vector3.RIGHT, 1, 2)).y, 1.5, 0.01)
		check_eq(_read(mover, func(it): return it.find_ledge(Vector3.RIGHT, 1, 1)), Vector3.INF)
		mover.free()


func test_face_turns_a_mover_that_has_no_stick():
	add_floor()
	var mover := add_driven("VariableJumpBody")
	_step_with(mover, func(it): it.face(Vector3.RIGHT), 60)
	check_near(-mover.basis.z, Vector3.RIGHT, 1e-3)


func test_a_bad_value_is_named_and_changes_nothing():
	add_floor()
	var mover := add_driven("VariableJumpBody")
	var before: PackedByteArray = mover.capture_snapshot()
	var mistakes := {
		"gravity_scale": func(it): it.gravity_scale = NAN,
		"speed_scale": func(it): it.speed_scale = -1.0,
		"braking": func(it): it.braking = NAN,
		"velocity": func(it): it.velocity = Vector3.INF,
		"air_jumps_left": func(it): it.air_jumps_left = -1,
		"drive(velocity)": func(it): it.drive(Vector3(NAN, 0, 0)),
		"launch(control_lock)": func(it): it.launch(Vector3.UP, -1.0),
		"find_wall(reach)": func(it): it.find_wall(Vector3.RIGHT, INF),
	}
	for member: String in mistakes:
		expect_error('Hook": motion.%s: ' % member)
		mover.restore_snapshot(before)
		_step_with(mover, mistakes[member])
		check_eq(mover.velocity, Vector3.ZERO, member)
		check_near(mover.position, Vector3.ZERO, 0.01, member)


func test_a_motion_that_was_kept_says_that_its_step_is_over():
	var mover := add_driven("VariableJumpBody")
	var kept: LightfootMotion = _read(mover, func(it): return it)
	expect_error("was used outside an ability's _step", 3)
	kept.gravity_scale = 0.0
	check_eq([kept.delta, kept.drive(Vector3.UP)], [0.0, false])
