extends "res://tests/case.gd"
## Walks what the engine reports, so that new classes and properties are covered too.

const NUMERIC := [TYPE_FLOAT, TYPE_INT, TYPE_VECTOR2, TYPE_VECTOR3, TYPE_COLOR]


func _classes() -> Array:
	return Array(ClassDB.get_class_list()).filter(
		func(each):
			return (
				ClassDB.class_get_api_type(each) == ClassDB.API_EXTENSION
				and ClassDB.is_parent_class(each, "Node")
				and ClassDB.can_instantiate(each)
			)
	)


func _numbers_of(kind: String) -> Array:
	return ClassDB.class_get_property_list(kind, true).filter(
		func(info):
			return info.type in NUMERIC and ClassDB.class_get_property_setter(kind, info.name)
	)


func _bad_values(info: Dictionary) -> Array:
	if info.type == TYPE_INT:
		return [-1, 1 << 40]
	var numbers := [NAN, INF, -INF]
	if info.type == TYPE_FLOAT:
		numbers += [-1.0, 1e30]
	if info.hint == PROPERTY_HINT_RANGE and not "or_greater" in info.hint_string:
		numbers.append(float(info.hint_string.get_slice(",", 1)) + 0.01)
	return numbers.map(_of_type.bind(info.type))


func _of_type(number: float, type: int) -> Variant:
	var forms := {
		TYPE_VECTOR2: Vector2(1, number),
		TYPE_VECTOR3: Vector3(1, number, 1),
		TYPE_COLOR: Color(1, number, 1)
	}
	return forms.get(type, number)


func test_every_number_refuses_bad_values_and_keeps_the_old_one():
	var tried := 0
	for kind: String in _classes():
		var node: Node = ClassDB.instantiate(kind)
		node.name = "Subject"
		for info: Dictionary in _numbers_of(kind):
			var old: Variant = node.get(info.name)
			for value in _bad_values(info):
				expect_error('%s "Subject": %s: ' % [kind, info.name])
				node.set(info.name, value)
				check_eq(node.get(info.name), old, "%s.%s = %s" % [kind, info.name, value])
			tried += 1
		node.free()
	check(tried > 80, "only %d properties were found" % tried)


func test_both_ends_of_every_slider_are_accepted():
	for kind: String in _classes():
		var node: Node = ClassDB.instantiate(kind)
		for info: Dictionary in _numbers_of(kind):
			if info.hint == PROPERTY_HINT_RANGE and info.type == TYPE_FLOAT:
				for end in 2:
					var value := float(info.hint_string.get_slice(",", end))
					node.set(info.name, value)
					check_near(node.get(info.name), value, 1e-6, kind + "." + info.name)
		node.free()


func test_error_names_the_value_and_the_range():
	expect_error("air_control: 2 is outside the allowed range, 0 to 1")
	var mover := VariableJumpBody.new()
	mover.air_control = 2.0
	check_eq(mover.air_control, 1.0)
	mover.free()


func test_methods_refuse_bad_arguments():
	add_floor()
	var mover := ArcJumpMover.new()
	mover.position.y = 0.5
	add_child(mover)
	for name in ["launch(new_velocity)", "launch(control_lock)", "teleport(", "steer(", "step("]:
		expect_error(name)
	mover.launch(Vector3(NAN, 0, 0))
	mover.launch(Vector3.UP, -1.0)
	mover.teleport(Vector3.INF)
	mover.steer(Vector3(0, NAN, 0))
	mover.step(NAN)
	await ticks(2)
	check_near(mover.position, Vector3(0, 0.5, 0), 0.002)


func test_no_member_hides_an_inherited_one():
	for kind: String in _classes():
		var parent := ClassDB.get_parent_class(kind)
		var inherited := ClassDB.class_get_property_list(parent).map(func(info): return info.name)
		for method in ClassDB.class_get_method_list(kind, true):
			check(not ClassDB.class_has_method(parent, method.name), kind + "." + method.name)
		for info in ClassDB.class_get_property_list(kind, true):
			check(info.type == TYPE_NIL or not info.name in inherited, kind + "." + info.name)
		for info in ClassDB.class_get_signal_list(kind, true):
			for argument in info.args:
				check(
					not argument.name in inherited, "%s.%s(%s)" % [kind, info.name, argument.name]
				)
