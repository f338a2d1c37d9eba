extends "res://tests/abilities/scripts/script_case.gd"
## What a mover's snapshot holds of its abilities.

const Envelope := preload("res://tests/snapshots/envelope.gd")

var _mover: Node3D


func before_each():
	_mover = add_driven("VariableJumpBody")


func _add(members: Array, title := "Trick") -> LightfootAbility:
	return add_ability(_mover, title, [], members)


func _round_trip(change: Callable) -> void:
	var bytes: PackedByteArray = _mover.capture_snapshot()
	change.call()
	check_eq(_mover.restore_snapshot(bytes), OK)
	check_eq(_mover.capture_snapshot(), bytes, "the same state gives the same bytes")


func test_a_value_of_every_plain_type_comes_back():
	var ability := _add(["var value"])
	var values := [
		-(1 << 62), 0.1, "é\n", &"name", ^"a/b:c", Vector3.INF, Color.TAN, Rect2i(1, 2, 3, 4)
	]
	values += [Transform3D(Basis(Vector3.UP, 1.0), Vector3.ONE), PackedStringArray(["a", ""])]
	values += [PackedByteArray([1]), {"a": [1, {Vector2i.ONE: null}], [2]: true}]
	for type in TYPE_MAX:
		if type not in [TYPE_RID, TYPE_OBJECT, TYPE_CALLABLE, TYPE_SIGNAL]:
			values.append(type_convert(null, type))
	for value in values:
		ability.value = value
		_round_trip(func(): ability.value = "other")
		check_eq([typeof(ability.value), ability.value], [typeof(value), value])


func test_typed_collections_keep_their_types_and_a_later_change_does_not_reach_the_snapshot():
	var ability := _add(
		[
			"var laps: Array[int] = [1, 2]",
			"var times: Dictionary[StringName, float] = {&'a': 0.5}",
			"var nested := {'inner': [Vector3.UP] as Array[Vector3]}",
			"var targets: Array[Node3D] = []",
			"var scores: Dictionary[Node, int] = {}",
		]
	)
	ability.targets.append(_mover)
	ability.scores[self] = 3
	var spoil := func():
		for collection in [
			ability.laps, ability.times, ability.nested, ability.targets, ability.scores
		]:
			collection.clear()
	_round_trip(spoil)
	check_eq([ability.laps, ability.times], [[1, 2], {&"a": 0.5}])
	check_eq([ability.targets, ability.scores], [[_mover], {self: 3}])
	check_eq(ability.nested["inner"].get_typed_builtin(), TYPE_VECTOR3)


func test_input_flag_and_timer_come_back_with_no_signal():
	var ability := _add([])
	ability.start()
	drive(_mover, 3)
	ability.aim = Vector3.LEFT
	tap_ability(ability)
	var spoil := func():
		drive(_mover, 1)
		ability.stop()
		ability.aim = Vector3.UP
		ability.pressed = true
	var signals := watch(ability)
	_round_trip(spoil)
	check_eq([ability.active, ability.pressed, ability.aim], [true, false, Vector3.LEFT])
	check_near(ability.active_time, 3 * TICK, 1e-9)
	drive(_mover, 1)
	check_eq(signals.names(), ["triggered", "stopped", "triggered"], "the tap was kept")


func test_a_node_comes_back_by_its_path_and_is_null_once_it_has_gone():
	var ability := _add(["var target: Node3D"])
	var target := add_floor()
	target.name = "Target"
	ability.target = target
	var bytes: PackedByteArray = _mover.capture_snapshot()
	target.free()
	var successor := add_floor()
	successor.name = "Target"
	_mover.restore_snapshot(bytes)
	check_eq(ability.target, successor)
	successor.name = "Other"
	_mover.restore_snapshot(bytes)
	check_eq(ability.target, null)


func test_exported_variables_and_other_objects_are_left_alone():
	var ability := _add(
		[
			"@export var speed := 1",
			"@export_storage var table := 1",
			"var curve := Curve.new()",
			"var mixed := {'fuel': 1, 'curve': Curve.new(), 'call': queue_free}",
		]
	)
	var other := Curve.new()
	var spoil := func():
		ability.speed = 2
		ability.table = 2
		ability.curve = other
		ability.mixed = {"fuel": 2, "curve": other, "call": get_name}
	_round_trip(spoil)
	check_eq([ability.speed, ability.table, ability.curve], [2, 2, other])
	check_eq(ability.mixed, {"fuel": 1, "curve": other, "call": get_name})


func test_an_ability_or_a_variable_that_the_snapshot_lacks_starts_afresh():
	var old := _add(["var fuel := 5", "var dropped := 0"], "Old")
	var bytes: PackedByteArray = _mover.capture_snapshot()
	old.free()
	var burn := ["fuel -= 1", "added.append(1)", "start()"]
	var revised := add_ability(_mover, "Old", burn, ["var fuel := 9", "var added := []"])
	var extra := add_ability(_mover, "New", burn, ["var fuel := 9", "var added := []"])
	extra.fuel = 7
	for _each in 2:
		drive(_mover, 2)
		check_eq(_mover.restore_snapshot(bytes), OK)
		check_eq([revised.fuel, revised.added], [5, []])
		check_eq([extra.fuel, extra.added, extra.active], [7, [], false])


func test_a_snapshot_of_version_1_loads_into_a_mover_with_abilities():
	var ability := add_ability(_mover, "Trick", ["steps += 1"], ["var steps := 0"])
	drive(_mover, 3)
	var path := "res://tests/snapshots/fixtures/v1_crouched.snapshot"
	check_eq(_mover.restore_snapshot(FileAccess.get_file_as_bytes(path)), OK)
	check_eq([ability.steps, _mover.is_crouching()], [0, true])


func test_a_snapshot_with_an_ability_that_the_mover_lacks_is_refused_by_its_name():
	var kept := _add(["var fuel := 1"], "Kept")
	var gone := _add([], "Grapple")
	var bytes: PackedByteArray = _mover.capture_snapshot()
	gone.free()
	kept.fuel = 2
	_mover.position.x = 3.0
	expect_error('it has an ability named "Grapple", which this mover lacks')
	check_eq(_mover.restore_snapshot(bytes), ERR_DOES_NOT_EXIST)
	check_eq([kept.fuel, _mover.position.x], [2, 3.0])


func test_a_variable_that_cannot_be_stored_is_named():
	var ability := _add(["var value"])
	var circle := []
	circle.append_array([circle, circle])
	for value in [circle, range(70_000)]:
		ability.value = value
		expect_error('the variable "value" of its ability "Trick"')
		check(_mover.capture_snapshot().is_empty())
	circle.clear()
	ability.value = "x".repeat(1 << 20)
	expect_error("variables take over 1048576 bytes")
	check(_mover.capture_snapshot().is_empty())


func test_forged_bytes_make_no_object_and_write_only_the_scripts_own_variables():
	var ability := _add(["var scrupt = null", "var value = Vector2.ONE"])
	var hex: String = _mover.capture_snapshot().hex_encode()
	var forge := func(old: PackedByteArray, new: PackedByteArray) -> int:
		check(old.hex_encode() in hex)
		var forged := hex.replace(old.hex_encode(), new.hex_encode()).hex_decode()
		return _mover.restore_snapshot(Envelope.resealed(forged))
	check_eq(forge.call("scrupt".to_utf8_buffer(), "script".to_utf8_buffer()), OK)
	check(ability.get_script() != null)
	var object := PackedByteArray([TYPE_OBJECT, 0, 0, 0, 4, 0, 0, 0]) + "Node".to_utf8_buffer()
	expect_error("ability's variable")
	check_eq(forge.call(var_to_bytes(Vector2.ONE), object), ERR_INVALID_DATA)
	check_eq(ability.value, Vector2.ONE)
