extends "res://tests/kit/kit_case.gd"
## A wall across the yard has one door, at the origin.

var door: Node3D


func before_each():
	await super()
	yard.add_absent_player()
	for side in [-1, 1]:
		yard.add_block(Vector3(19.4, 5, 0.3), Vector3(side * 10.3, 2.5, 0))
	yard.add_block(Vector3(1.2, 2.8, 0.3), Vector3(0, 3.6, 0))
	door = yard.add("props/door")


func test_he_opens_a_locked_door_on_his_patrol_and_shuts_it_behind_him():
	door.key = &"brass"
	var guard = yard.add("guard", Vector3(3, 0, 4))
	guard.patrol = yard.add_path([Vector3(-2, 0, -4), guard.position])
	var alerts := watch(guard.vision, ["alert_changed"])
	for place in [Vector3(-2, 0, -4), Vector3(3, 0, 4)]:
		await until_at(guard, place, 12)
		check(not door.is_open)
	check_eq(alerts.names(), [])


func test_he_leaves_alone_a_door_that_he_only_walks_past():
	var guard = yard.add("guard", Vector3(-4, 0, 1))
	guard.patrol = yard.add_path([Vector3(4, 0, 1)])
	await until(func(): return door.is_open or guard.position.x > 3.5, 8, "the walk")
	check(not door.is_open)


func test_two_guards_who_meet_at_a_door_both_get_through():
	var guards := [yard.add("guard", Vector3(0, 0, 4)), yard.add("guard", Vector3(0, 0, -4), 180)]
	var ends := guards.map(func(guard): return -guard.position)
	for index in 2:
		guards[index].patrol = yard.add_path([ends[index]])
	for index in 2:
		await until_at(guards[index], ends[index], 20)
	check(not door.is_open)


func test_a_door_does_not_shut_on_a_guard_who_falls_in_the_doorway():
	var guard = yard.add("guard", Vector3(0, 0, 3))
	guard.patrol = yard.add_path([Vector3(0, 0, -3)])
	await until(func(): return guard.position.z < 0.1, 5, "the doorway")
	guard.get_node("Knockout").knock_out()
	await ticks(60)
	check_near(guard.position, Vector3.ZERO, 0.2, "he is not pushed out")
	guard.get_node("Knockout").wake()
	guard.get_node("Search").enabled = false
	guard.vision.forget_all()
	await until_at(guard, Vector3(0, 0, -3), 10)


func test_he_notices_a_locked_door_that_stands_open_and_shuts_it():
	var guard = yard.add("guard", Vector3(0, 0, 6))
	door.is_open = true
	await ticks(90)
	check_eq(guard.task, Guard.Task.PATROL, "a door with no lock")
	door.is_open = false
	door.key = &"brass"
	door.is_open = true
	await until_task(guard, Guard.Task.INVESTIGATE, 2)
	await until(func(): return not door.is_open, 6, "the shutting")


func test_he_lights_a_lamp_again_each_time():
	var lamp = yard.add("props/lamp", Vector3(6, 0, 3))
	var guard = yard.add("guard", Vector3(6, 0, 10))
	guard.get_node("Search").enabled = false
	for _each in 2:
		lamp.is_lit = false
		await until(func(): return lamp.is_lit, 8, "the lighting")
		check(guard.position.distance_to(lamp.position) < 2.0)
		await until_task(guard, Guard.Task.PATROL, 20)


func test_he_goes_back_to_a_lamp_that_he_was_called_away_from():
	var lamp = yard.add("props/lamp", Vector3(6, 0, 3))
	var guard = yard.add("guard", Vector3(6, 0, 10))
	guard.get_node("Search").enabled = false
	lamp.is_lit = false
	await until_task(guard, Guard.Task.INVESTIGATE, 2)
	guard.vision.raise_alert(Vector3(12, 0, 12))
	await until_task(guard, Guard.Task.RETURN, 15)
	check(not lamp.is_lit)
	await until(func(): return lamp.is_lit, 12, "the lighting")


func test_a_load_in_the_doorway_still_shuts_the_door():
	var guard = yard.add("guard", Vector3(0, 0, 3))
	guard.patrol = yard.add_path([Vector3(0, 0, -3)])
	await until(func(): return guard.position.z < 0.0, 5, "the doorway")
	var bytes := Lightfoot.capture_level(yard)
	for _each in 2:
		check(door.is_open)
		await until_at(guard, Vector3(0, 0, -3), 5)
		check(not door.is_open)
		check_eq(Lightfoot.restore_level(yard, bytes), OK)
