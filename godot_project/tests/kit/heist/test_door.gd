extends "heist_case.gd"

const AHEAD := Vector3(0, 0, -1.2)


func is_solid(door) -> bool:
	var middle: Vector3 = door.position + Vector3.UP * 2.0
	var ray := PhysicsRayQueryParameters3D.create(middle + Vector3.BACK, middle - Vector3.BACK, 1)
	return not get_world_3d().direct_space_state.intersect_ray(ray).is_empty()


func test_a_locked_door_lets_only_the_player_with_its_key_through():
	var door = add_prop("door", AHEAD, {key = "vault"})
	add_prop("key", Vector3(4, 0, 0))
	add_prop("key", Vector3(8, 0, 0), {item = "vault"})
	var signals := watch(door, ["opened", "closed"])
	for place in [Vector3(4, 0, 0), Vector3(8, 0, 0)]:
		check(player.position.z > AHEAD.z and not door.is_open)
		await visit(place)
		await visit(Vector3.ZERO)
		await tap()
		await walk(Vector3.FORWARD, 30)
	check(player.position.z < -2.0)
	check(door.get_node("Hinge/Model").global_position.z < AHEAD.z, "it swings away from him")
	await tap()
	await ticks(30)
	check_eq([signals.names(), is_solid(door)], [["opened", "closed"], true])
	check_near(door.get_node("Hinge").rotation.y, 0.0, 1e-5)
	check(not door.is_physics_processing(), "a door at rest costs nothing")


func test_a_lever_opens_it_with_no_script():
	var door = add_prop("door", AHEAD, {key = "vault"})
	var lever := LightfootInteractable.new()
	add_child(lever)
	lever.used.connect(door.open)
	lever.use(player)
	await ticks(2)
	check(door.is_open and not is_solid(door))


func test_it_waits_for_whoever_is_in_the_doorway_and_pushes_nobody():
	var crate := RigidBody3D.new()
	crate.add_child(CollisionShape3D.new())
	crate.get_child(0).shape = BoxShape3D.new()
	crate.position = Vector3(12, 0.5, 0)
	crate.freeze = true
	yard.add_child(crate)
	for body in [player, yard.add("guard", Vector3(6, 0, 0)), crate]:
		var door = add_prop("door", body.position * Vector3(1, 0, 1), {is_open = true})
		await ticks(2)
		var place: Vector3 = body.position
		door.is_open = false
		await ticks(20)
		check(not is_solid(door), body.name)
		check_near(body.position, place, 0.01)
		body.position.z += 2.0
		await ticks(4)
		check(is_solid(door), body.name)


func test_the_last_of_two_guards_shuts_it_and_a_load_remembers_them():
	var door = add_prop("door", AHEAD, {key = "vault"})
	var guards := [add_eye(Vector3(9, 0, 0)), add_eye(Vector3(9, 0, 2))]
	guards.map(door.open_for)
	var bytes := Lightfoot.capture_level(yard)
	for _round in 2:
		check_eq([door.is_open, door.get_node("Evidence").enabled], [true, false])
		door.shut_for(guards[0])
		check(door.is_open)
		door.shut_for(guards[1])
		check(not door.is_open)
		check_eq(Lightfoot.restore_level(yard, bytes), OK)


func test_only_a_locked_door_that_stands_open_is_noticed():
	await visit(Vector3(15, 0, 15))
	for row in [["", true, false], ["vault", false, false], ["vault", true, true]]:
		var door = add_prop("door", AHEAD * 3.0, {key = row[0], is_open = row[1]})
		var eye := add_eye(Vector3.ZERO)
		await ticks(60)
		check_eq(eye.alert_level == GuardVision.ALERT_SEARCHING, row[2], str(row))
		door.free()
		eye.free()


func test_it_muffles_only_while_it_is_shut():
	var door = add_prop("door", Vector3(8, 0, -3))
	var signals := watch(add_eye(Vector3(8, 0, -6)), ["noise_heard"])
	for is_open in [false, true]:
		door.is_open = is_open
		await ticks(2)
		Lightfoot.make_noise(Vector3(8, 1, 0), 8.0, yard)
		await ticks(2)
		check_eq(signals.count("noise_heard"), int(is_open))
