extends "res://tests/display/display_case.gd"

## The share of a sudden move that is left after each tick.
const LEFT := exp(-TICK / 0.08)


func _add_modelled(kind: String, at := Vector3.ZERO, settings := {}, model := {}) -> Node3D:
	var mover := add_mover(kind, at, settings)
	mover.facing_node = add_part(mover, "Model", model)
	return mover


func _lag(mover: Node3D) -> Vector3:
	return mover.facing_node.global_position - mover.global_position


func test_a_model_that_faces_positive_z_starts_as_placed_then_turns_and_dashes_that_way():
	add_ground()
	for kind in MOVERS:
		var placed := Basis(Vector3.UP, 1.0)
		var model := {"faces_positive_z": true, "basis": placed}
		var mover := _add_modelled(kind, Vector3.ZERO, {"turn_to_movement": true}, model)
		add_part(mover, "Dash")
		await ticks(5)
		check_eq(mover.facing_node.basis, placed, kind)
		dash(mover)
		await ticks(15)
		check_near(feet(mover), placed.z * 3.0, 0.01, kind)
		check_near(mover.facing_node.global_basis.z, placed.z, 1e-3, kind)
		mover.move_input = Vector2.LEFT
		await ticks(2)
		check_near(mover.facing_node.global_basis.z, Vector3.LEFT, 1e-3, kind)
		mover.facing_node.free()
		await ticks(2)
		check_near(-mover.global_basis.z, Vector3.LEFT, 1e-3, "with no model, the front is -Z")


func test_a_step_is_eased_also_on_a_twin_and_the_mover_goes_as_one_with_no_model():
	add_ground()
	add_span(Vector3(1, 0, -5), Vector3(9, 0.3, 5))
	for kind in MOVERS:
		var settings := {"step_height": 0.35, "walk_speed": 5.0, "turn_to_movement": false}
		var mover := _add_modelled(kind, Vector3.ZERO, settings)
		var plain := add_mover(kind, Vector3.ZERO, settings)
		var twin := _add_modelled(kind, Vector3.ZERO, {"auto_step": false})
		mover.move_input = Vector2.RIGHT
		plain.move_input = Vector2.RIGHT
		var rises := {mover: 0.0, twin: 0.0}
		for _each in 70:
			var before := [mover, twin].map(func(it): return it.facing_node.global_position.y)
			twin.restore_snapshot(mover.capture_snapshot())
			await ticks()
			for it in rises:
				rises[it] = maxf(rises[it], it.facing_node.global_position.y - before.pop_front())
			check_eq(mover.position, plain.position)
		for it in rises:
			check_near(rises[it], 0.3 * (1.0 - LEFT), 0.005, kind)
			check_eq(it.facing_node.position, Vector3.ZERO, kind)


func test_a_corner_correction_is_eased_under_a_mover_that_has_turned():
	add_ground()
	add_span(Vector3(0, 2.3, -5), Vector3(5, 2.8, 5))
	var mover := _add_modelled(BODIES[1], Vector3(-0.26, 0, 0), {"rotation": Vector3(0, 2, 0)})
	await ticks(2)
	mover.jump_input = true
	var largest := 0.0
	for _each in 30:
		var before: Vector3 = mover.facing_node.global_position
		await ticks()
		var moved: Vector3 = mover.facing_node.global_position - before
		largest = maxf(largest, Vector2(moved.x, moved.z).length())
	check_near(mover.position.x, -0.4, 0.02)
	check_near(largest, 0.14 * (1.0 - LEFT), 0.005)


func test_it_never_lags_on_a_slope_in_a_jump_a_dash_a_wind_or_on_a_ferry():
	add_ground()
	add_ramp(Vector3(1, 0, 0), 25.0, 30.0)
	add_zone(Vector3(7, 0, -9), Vector3(30, 20, 9), {"drift": Vector3(0, 0, 2)})
	var ferry := add_body(AnimatableBody3D.new(), Vector3(9, 1, 9), Vector3(0, 0, 20))
	var walker := _add_modelled(BODIES[1], Vector3.ZERO, {"move_input": Vector2.RIGHT})
	var rider := _add_modelled(BODIES[1], Vector3(0, 0.5, 20))
	add_part(walker, "Dash")
	for index in 150:
		walker.jump_input = index in range(40, 60)
		walker.get_node("Dash").pressed = index == 100
		ferry.position.x = pingpong(index * 0.1, 4.0)
		await ticks()
		if not check_eq([_lag(walker), _lag(rider)], [Vector3.ZERO, Vector3.ZERO]):
			return
	check(walker.position.z > 1.0 and rider.position.x > 0.5)


func test_rollback_moves_it_only_by_a_correction_and_that_is_eased():
	add_ground()
	await ticks()
	var mover := _add_modelled(BODIES[1], Vector3.ZERO, {"auto_step": false})
	mover.move_input = Vector2.RIGHT
	var snapshots := []
	for index in 21:
		snapshots.append(mover.capture_snapshot())
		mover.restore_snapshot(snapshots[maxi(index - 10, 0)])
		check_near(_lag(mover), Vector3.ZERO, 1e-3)
		if index == 20:
			mover.position.z += 0.5
		drive(mover, mini(index, 10) + 1)
		await ticks()
	check_near(_lag(mover), Vector3(0, 0, -0.5 * LEFT), 2e-3)
	mover.auto_step = true
	await ticks(5)
	check_near(_lag(mover), Vector3(0, 0, -0.5 * pow(LEFT, 6)), 2e-3)


func test_a_teleport_and_a_far_restore_are_not_eased():
	add_ground()
	var mover := _add_modelled(BODIES[1])
	await ticks(2)
	var start: PackedByteArray = mover.capture_snapshot()
	for distance in [1.0, 10.0]:
		mover.teleport(Vector3.RIGHT * distance)
		await ticks()
		check_eq(_lag(mover), Vector3.ZERO)
		mover.restore_snapshot(start)
		await ticks()
		check_near(_lag(mover).x, LEFT if distance == 1.0 else 0.0, 1e-3)


func test_a_copy_that_is_made_while_it_eases_has_the_designers_position():
	add_ground()
	var rest := Vector3(0, -0.5, 0.1)
	var mover := _add_modelled(MOVERS[2], Vector3.ZERO, {}, {"position": rest})
	await ticks(2)
	var start: PackedByteArray = mover.capture_snapshot()
	mover.position.x = 1.0
	await ticks()
	mover.restore_snapshot(start)
	await ticks()
	check(mover.facing_node.position.x > 0.5)
	mover.facing_node.owner = mover
	var packed := PackedScene.new()
	packed.pack(mover)
	for copy in [mover.duplicate(), packed.instantiate()]:
		add_child(copy)
		check_eq(copy.get_node("Model").position, rest)
	await ticks(60)
	check_eq([mover.facing_node.position, mover.facing_node.get_meta_list()], [rest, []])


func test_the_model_may_be_freed_or_removed_while_the_mover_moves():
	add_ground()
	var script := GDScript.new()
	script.source_code = """extends VariableJumpBody
var on_move: Array[Callable]
func _notification(what):
	if what == NOTIFICATION_LOCAL_TRANSFORM_CHANGED and on_move: on_move.pop_back().call()"""
	script.reload()
	for is_freed in [true, false]:
		var mover := add_mover(BODIES[1], Vector3.ZERO, {"script": script})
		var model := add_part(mover, "Model")
		mover.facing_node = model
		mover.move_input = Vector2.RIGHT
		await ticks(10)
		var free_it := func(): model.free()
		mover.on_move.append(free_it if is_freed else mover.remove_child.bind(model))
		mover.set_notify_local_transform(true)
		await ticks(20)
		check(mover.on_move.is_empty() and mover.position.x > 2.0)
		if not is_freed:
			model.free()
