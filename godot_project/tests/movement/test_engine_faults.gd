extends "res://tests/movement/mover_case.gd"
## The engines' wrong answers that the collision backend mends, asked for with a plain body. If one
## of these fails, that engine has been put right, and its repair can go.

var _result := PhysicsTestMotionResult3D.new()


func test_a_motion_test_misses_the_floor_or_sticks_from_inside_a_slot():
	add_ground()
	for side in [-1, 1]:
		add_span(Vector3(side * 0.39, 0, -2), Vector3(side * 2, 5, 2))
	_test(_plain_body(), Vector3.UP, Vector3.DOWN * 3)
	check(absf(_result.get_travel().y + 1.0) > 0.5, str(_result.get_travel()))


func test_only_jolt_has_a_groove_where_two_boxes_meet():
	for side in [-1, 1]:
		add_span(Vector3(0, -1, 1), Vector3(side * 2, 5, 2))
	_test(_plain_body(), Vector3.RIGHT * 0.01, Vector3.BACK)
	check_eq(absf(_result.get_collision_normal().x) > 0.03, is_jolt())


func test_only_godot_physics_parts_two_capsules_along_their_axis():
	_plain_body()
	_test(_plain_body(), Vector3.ZERO, Vector3.ZERO)
	check_eq(absf(_result.get_travel().y) > 0.8, not is_jolt(), str(_result.get_travel()))


func _plain_body() -> CharacterBody3D:
	var body := add_body(CharacterBody3D.new(), Vector3.ONE, Vector3.UP * 0.9)
	body.get_child(0).shape = capsule()
	return body


func _test(body: CharacterBody3D, from: Vector3, motion: Vector3):
	var parameters := PhysicsTestMotionParameters3D.new()
	parameters.from = Transform3D(Basis.IDENTITY, from)
	parameters.motion = motion
	PhysicsServer3D.body_test_motion(body.get_rid(), parameters, _result)
