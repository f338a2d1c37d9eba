extends "res://tests/case.gd"
## What a mover's snapshot holds, and which bytes it refuses.

const Course := preload("res://tests/snapshots/course.gd")
const Envelope := preload("res://tests/snapshots/envelope.gd")

var _course: Course
var _mover: Node3D


func test_bad_bytes_are_refused_for_their_cause_and_change_nothing():
	for mover_class in Course.CLASSES:
		await _start(mover_class, "coyote", 10)
		var cases := Envelope.spoiled(_mover.capture_snapshot(), _mover.position.x, 1 << 20)
		for other_class in Course.CLASSES + ["GuardVision"]:
			var other: Node = ClassDB.instantiate(other_class)
			if other_class != mover_class:
				var cause := "made by class %s, not %s" % [other_class, mover_class]
				cases.append([other.capture_snapshot(), cause, ERR_INVALID_DATA])
			other.free()
		_advance(10, 40)
		var before := _course.observe()
		for case in cases:
			expect_error(case[1])
			check_eq(_mover.restore_snapshot(case[0]), case[2], case[1])
			check(_course.observe() == before, "changed after: " + case[1])


func test_changed_bytes_with_a_good_checksum_are_refused_or_harmless():
	for mover_class in Course.CLASSES:
		for ticks_run in [25, 36]:
			await _start(mover_class, "lift", ticks_run)
			var good: PackedByteArray = _mover.capture_snapshot()
			# Past the header and the basis: any scale is valid, but Jolt complains of some.
			for index in range(8 + 36, good.size() - 4):
				var bytes := good.duplicate()
				bytes[index] = hash([run_seed(), index]) % 256
				if _mover.restore_snapshot(Envelope.resealed(bytes)) != OK:
					expect_error("the snapshot was refused")
					continue
				_advance(ticks_run, ticks_run + 2)
				var is_finite: bool = _mover.transform.is_finite() and _mover.velocity.is_finite()
				check(is_finite, "%s, byte %d set to %d" % [mover_class, index, bytes[index]])


func test_restoring_emits_nothing_and_leaves_the_tunables():
	for mover_class in Course.classes_for("crouch"):
		await _start(mover_class, "crouch", 10)
		var crouched: PackedByteArray = _mover.capture_snapshot()
		_advance(10, 100)
		_mover.launch(Vector3.UP * 5.0)
		_advance(100, 102)
		check(not _mover.is_crouching() and not _mover.is_on_floor())
		_mover.walk_speed = 9.0
		var signals := watch(_mover)
		check_eq(_mover.restore_snapshot(crouched), OK)
		check(_mover.is_crouching() and _mover.is_grounded() and _mover.is_on_floor())
		check_eq(signals.names(), [])
		check_eq(_mover.walk_speed, 9.0)


func test_a_tap_between_ticks_is_kept():
	for mover_class in Course.CLASSES:
		await _start(mover_class, "flat", 5)
		_mover.jump_input = true
		_mover.jump_input = false
		var tapped: PackedByteArray = _mover.capture_snapshot()
		var signals := watch(_mover)
		for _each in 2:
			_mover.restore_snapshot(tapped)
			_mover.step(Course.DELTA)
		check_eq(signals.count("jumped"), 2)


func test_the_largest_snapshot_is_within_256_bytes_and_its_path():
	for mover_class in Course.CLASSES:
		await _start(mover_class, "lift", 0)
		_mover.facing_node = Node3D.new()
		_mover.add_child(_mover.facing_node)
		if _mover is CharacterBody3D:
			_mover.crouch_input = true
		_course.platform.name = "L".repeat(200)
		_advance(0, 10)
		var size: int = _mover.capture_snapshot().size() - "../".length() - 200
		print(mover_class, ": ", size, " bytes and the path")
		check(size > 0 and size <= 256, "%d bytes" % size)


func test_a_model_that_turns_in_place_of_the_mover_is_restored():
	await _start("VariableJumpBody", "flat", 0)
	var model := Node3D.new()
	_mover.add_child(model)
	_mover.facing_node = model
	_advance(0, 4)
	var facing := model.basis
	var snapshot: PackedByteArray = _mover.capture_snapshot()
	_advance(4, 20)
	check(model.basis != facing)
	_mover.restore_snapshot(snapshot)
	check_eq(model.basis, facing)


func test_a_platform_that_is_gone_leaves_the_mover_to_fall():
	for mover_class in Course.CLASSES:
		await _start(mover_class, "lift", 10)
		var snapshot: PackedByteArray = _mover.capture_snapshot()
		_course.platform.free()
		check_eq(_mover.restore_snapshot(snapshot), OK)
		for _each in 5:
			_mover.step(Course.DELTA)
		check(_mover.velocity.y < 0.0)


func _start(mover_class: String, situation: String, ticks_run: int) -> void:
	if _course:
		_course.free()
	_course = Course.new(mover_class, situation)
	_mover = _course.mover
	add_child(_course)
	await ticks()
	_advance(0, ticks_run)


func _advance(from: int, end: int) -> void:
	for at in range(from, end):
		_course.arrange(at)
		_mover.step(Course.DELTA)
	_course.observe()
