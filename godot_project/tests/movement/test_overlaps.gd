extends "res://tests/movement/mover_case.gd"
## Movers that meet each other, are pushed, or are crushed.

const TOUCHABLE := {"collision_layer": 1}


func test_two_on_one_spot_part_at_a_walk_and_stay_side_by_side():
	add_floor()
	for kind in BODIES:
		for hull in hulls():
			var pair := [0, 1].map(
				func(_each): return add_mover(kind, Vector3.ZERO, TOUCHABLE, hull)
			)
			for _each in 90:
				var before: Vector3 = pair[0].position
				await ticks()
				var speed: float = pair[0].position.distance_to(before) / TICK
				check(speed <= pair[0].walk_speed, about(pair[0], speed))
			check_near(pair[0].position.distance_to(pair[1].position), 0.8, 0.05, about(pair[0]))
			for mover in pair:
				check_near(mover.position.y, 0.0, 0.002, about(mover))
				check_eq(mover.velocity, Vector3.ZERO, about(mover))
				mover.free()


func test_a_crate_that_appears_around_it_is_left_by_the_shortest_way_at_a_bounded_speed():
	add_floor()
	var movers := add_every_collider(Vector3.ZERO)
	add_span(Vector3(-0.1, 0, -3), Vector3(3, 4, 3))
	for mover in movers:
		for _each in 20:
			var before: Vector3 = mover.position
			drive(mover, 1)
			check(mover.position.distance_to(before) < 5.01 * TICK, about(mover))
		check_near(feet(mover), Vector3(-0.1 - _half_width(mover), 0, 0), 0.003, about(mover))
		check_eq(mover.velocity, Vector3.ZERO, about(mover))


func test_a_fast_wall_pushes_it_and_does_not_crush_it():
	add_floor()
	var wall := add_body(AnimatableBody3D.new(), Vector3(1, 4, 8), Vector3(-2, 2, 0))
	var movers := MOVERS.map(add_mover)
	var seen := watch(Lightfoot, ["mover_crushed"])
	for n in 40:
		wall.position.x = n * 12.0 * TICK
		await ticks()
	for mover in movers:
		var front := wall.position.x - 1.5 + _half_width(mover)
		check_near(feet(mover), Vector3(front, 0, 0), 0.003, about(mover))
	check_eq(seen.names(), [])


func test_a_press_crushes_it_once_each_time_and_never_through_the_floor():
	build = Build.MESHES
	add_ground()
	for body in [AnimatableBody3D.new(), StaticBody3D.new()]:
		var press := add_body(body, Vector3(20, 4, 20), Vector3.UP * 4)
		var movers := MOVERS.map(add_mover)
		var seen := watch(Lightfoot, ["mover_crushed"])
		for n in 240:
			press.position.y = -pingpong(n * 1.4 * TICK, 1.4)
			press.force_update_transform()
			await ticks()
			check(movers.all(func(mover): return feet(mover).y > -0.2))
		for mover in movers:
			check_eq(seen.args("mover_crushed").count([mover, press]), 2, about(mover))
			mover.free()
		press.free()


func test_a_lift_crushes_its_rider_against_the_ceiling():
	var lift := add_body(AnimatableBody3D.new(), Vector3(8, 1, 8), Vector3.DOWN * 0.5)
	add_span(Vector3(-5, 2.2, -5), Vector3(5, 4, 5))
	var mover := add_mover(BODIES[1])
	var seen := watch(Lightfoot, ["mover_crushed"])
	for n in 45:
		lift.position.y = n * TICK
		await ticks()
	check_eq(seen.args("mover_crushed"), [[mover, lift]])


func test_being_placed_in_a_slot_that_is_too_narrow_is_no_crush():
	add_floor()
	for side in [-1, 1]:
		add_span(Vector3(side * 0.3, 0, -9), Vector3(side * 9, 9, 9))
	var seen := watch(Lightfoot, ["mover_crushed"])
	drive(add_driven(BODIES[1]), 30)
	check_eq(seen.names(), [])


func test_two_that_walk_into_each_other_rewind_together():
	add_floor()
	var pair := [Vector3(-1.5, 0, 0), Vector3(1.5, 0, 0.1)].map(
		func(at): return add_driven(BODIES[1], at, TOUCHABLE)
	)
	var starts := pair.map(func(mover): return mover.capture_snapshot())
	var ends := []
	for is_live in [true, false]:
		for index in 2:
			pair[index].restore_snapshot(starts[index])
		for _each in 40:
			await ticks(int(is_live))
			for index in 2:
				pair[index].move_input = Vector2(1 - 2 * index, 0)
				drive(pair[index], 1)
			check(pair[0].position.distance_to(pair[1].position) > 0.8)
		ends.append(pair[0].position)
	check_near(ends[0], ends[1], 0.0001)


func test_a_ray_finds_it_at_once_after_a_step_a_teleport_and_a_restore():
	add_floor()
	var body := add_driven(BODIES[1])
	var box := add_driven("ArcJumpMover", Vector3.BACK * 5)
	var proxy := add_body(AnimatableBody3D.new(), Vector3.ONE, Vector3.ZERO)
	proxy.sync_to_physics = false
	proxy.reparent(box, false)
	await ticks(2)
	for found in [[body, body], [box, proxy]]:
		var mover: Node3D = found[0]
		var start: PackedByteArray = mover.capture_snapshot()
		mover.move_input = Vector2.RIGHT
		var moves := [drive.bind(mover, 30), mover.teleport.bind(Vector3(9, 0.5, 9))]
		for move in moves + [mover.restore_snapshot.bind(start)]:
			move.call()
			var above := mover.position + Vector3.UP * 5
			var ray := PhysicsRayQueryParameters3D.create(above, mover.position)
			check_eq(get_world_3d().direct_space_state.intersect_ray(ray).get("collider"), found[1])


func test_stepping_by_hand_enters_an_area_once():
	add_floor()
	for is_monitorable in [true, false]:
		var area := Area3D.new()
		area.monitorable = is_monitorable
		area.collision_mask = 1 << 10
		area.add_child(CollisionShape3D.new())
		area.get_child(0).shape = BoxShape3D.new()
		area.position = Vector3(2, 1, 0)
		add_child(area)
		var seen := watch(area, ["body_entered", "body_exited"])
		var mover := add_driven(BODIES[1], Vector3.ZERO, {"move_input": Vector2.RIGHT})
		for _each in 50:
			drive(mover, 1)
			await ticks()
		check_eq(seen.names(), ["body_entered", "body_exited"], str(is_monitorable))


func _half_width(mover: Node3D) -> float:
	return 0.4 if mover is CharacterBody3D else 0.5
