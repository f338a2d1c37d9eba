extends "res://tests/kit/kit_case.gd"


func before_each():
	await super()
	yard.add_absent_player()


func test_with_no_path_he_stands():
	var guard = yard.add("guard")
	await ticks(120)
	check_near(guard.position, Vector3.ZERO, 0.01)


func test_he_walks_an_open_path_to_and_fro_and_a_closed_one_round():
	var points := [Vector3(0, 0, 0), Vector3(4, 0, 0), Vector3(4, 0, 4)]
	for closed in [false, true]:
		var guard = yard.add("guard")
		guard.patrol = yard.add_path(points)
		guard.patrol.curve.closed = closed
		await until_at(guard, points[1], 6)
		await until_at(guard, points[2], 6)
		await until_at(guard, Vector3(2, 0, 2) if closed else points[1], 6)
		await until_at(guard, points[0], 6)
		guard.free()


func test_he_follows_a_bend():
	var guard = yard.add("guard")
	guard.patrol = yard.add_path([Vector3.ZERO, Vector3(6, 0, 0)])
	guard.patrol.curve.set_point_out(0, Vector3(0, 0, 4))
	guard.patrol.curve.set_point_in(1, Vector3(0, 0, 4))
	await until_at(guard, Vector3(3, 0, 3), 6)


func test_he_patrols_between_two_floors_and_walks_round_a_hedge_that_he_could_jump():
	yard.add_tower(Vector3(0, 0, -8))
	yard.add_block(Vector3(3, 0.8, 0.5), Vector3(0, 0.4, -3))
	var guard = yard.add("guard")
	var moves := watch(guard.get_node("Navigator"), ["move_started"])
	guard.patrol = yard.add_path([Vector3(0, 5, -11), Vector3.ZERO])
	await until_at(guard, Vector3(0, 5, -11), 15)
	check_eq(moves.args("move_started"), [[&"Climb"]])
	await until_at(guard, Vector3.ZERO, 15)


func test_he_patrols_the_deck_of_a_ship_that_is_under_way():
	yard.clear_floor()
	var ship := AnimatableBody3D.new()
	ship.add_child(CollisionShape3D.new())
	ship.get_child(0).shape = BoxShape3D.new()
	ship.get_child(0).shape.size = Vector3(6, 1, 12)
	ship.position.y = -0.5
	yard.add_child(ship)
	var guard = yard.add("guard")
	var ends := [Vector3(0, 0.5, -4), Vector3(0, 0.5, 4)]
	guard.patrol = yard.add_path(ends)
	guard.patrol.reparent(ship, false)
	var voyage := ship.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	voyage.tween_property(ship, "position:x", 60.0, 20.0)
	for end in ends:
		await until(
			func(): return guard.position.distance_to(ship.to_global(end)) < 0.5, 9, str(end)
		)


func test_he_passes_a_guard_who_stands_in_his_way_and_one_who_comes_at_him():
	var ends := [Vector3(-5, 0, 0), Vector3(5, 0, 0)]
	yard.add("guard", Vector3(-2.5, 0, 0))
	var guards := [yard.add("guard", ends[0]), yard.add("guard", ends[1])]
	for index in 2:
		guards[index].patrol = yard.add_path([ends[1 - index]])
	for index in 2:
		await until_at(guards[index], ends[1 - index], 10)


func test_he_stands_still_while_his_senses_are_off():
	var guard = yard.add("guard")
	guard.patrol = yard.add_path([Vector3(9, 0, 0)])
	guard.vision.enabled = false
	await ticks(60)
	check_near(guard.position, Vector3.ZERO, 0.01)
