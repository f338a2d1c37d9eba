extends "res://tests/navigation/navigation_case.gd"
## Levels that change, and levels that have meshes, links and doors of their own.

const START := Vector3(0, 0, 4)
const BEYOND := Vector3(0, 0, -4)


func test_it_takes_the_other_doorway_however_the_first_is_shut():
	for how in ["added", "enabled", "moved", "layer", "added to a baked level"]:
		new_course(17)
		_build_wall()
		if "baked" in how:
			course.bake()
		var door: StaticBody3D = null if "added" in how else _add_door()
		match how:
			"enabled":
				door.get_child(0).disabled = true
			"moved":
				door.position.y += 10
			"layer":
				door.collision_layer = 2
		var mover := course.walker(START + Vector3.BACK * 4)
		send(mover, BEYOND)
		await ticks(20)
		door = door if door else _add_door()
		door.get_child(0).disabled = false
		door.position.y = 2
		door.collision_layer = 1
		var trip := await follow(mover)
		check_eq(trip.status, ARRIVED, how)
		check(trip.seconds < 4.5, "%s: %s s" % [how, trip.seconds])


func test_it_sets_out_again_when_a_way_opens():
	course.ground()
	var wall := course.block(Vector3(-10, 0, 0), Vector3(10, 4, -0.3))
	var mover := course.walker(START)
	var signals := watch(navigator_of(mover))
	await travel(mover, BEYOND)
	await ticks(120)
	wall.free()
	check(time_to(mover, BEYOND) < 2)
	await ticks(120)
	check_eq(signals.names(), ["gave_up", "arrived"])


func test_the_crate_is_taken_away_in_mid_jump():
	for has_ramp in [true, false]:
		new_course(40)
		course.ground(12)
		course.block(Vector3(-12, 0, -2), Vector3(12, 2.4, -12))
		var crate := course.block(Vector3(-1, 0, -2), Vector3(1, 1.2, -0.5))
		if has_ramp:
			course.ramp(Vector3(9, 0, 4), Vector3(9, 2.4, -2))
		var mover := course.walker(START)
		send(mover, Vector3(0, 2.4, -4))
		await until(func(): return mover.position.y > 0.8)
		crate.free()
		check_eq((await follow(mover)).status, ARRIVED if has_ramp else UNREACHABLE)


func test_it_tries_again_after_a_jump_that_was_spoilt():
	course.ground()
	course.block(Vector3(-10, 0, -2), Vector3(10, 1.4, -10))
	var mover := course.walker(START)
	send(mover, Vector3(0, 1.4, -4))
	await until(func(): return mover.position.y > 0.3)
	mover.launch(Vector3(0, -2, 6), 0.5)
	var trip := await follow(mover)
	check_eq([trip.status, trip.moves], [ARRIVED, ["jump"]])


func test_it_gets_round_a_thing_that_never_rests():
	course.ground()
	var drum := AnimatableBody3D.new()
	drum.add_child(CollisionShape3D.new())
	drum.get_child(0).shape = CylinderShape3D.new()
	drum.get_child(0).shape.radius = 1.0
	drum.get_child(0).shape.height = 6.0
	course.add_child(drum)
	var tween := drum.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_property(drum, "rotation:y", 10.0, 30.0)
	await arrive(course.walker(START), BEYOND, "", 6)


func test_it_walks_on_a_ship_that_sails():
	var deck := course.ground(6)
	var tween := deck.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_property(deck, "position:x", 90.0, 30.0)
	var mover := course.walker(START)
	await ticks(5)
	for _each in 130:
		send(mover, BEYOND + Vector3.RIGHT * deck.position.x)
		await ticks()
	check_eq(navigator_of(mover).status, ARRIVED)
	check_eq((await travel(mover, BEYOND * 500)).status, UNREACHABLE)
	check(mover.is_grounded())


func test_it_does_not_try_a_gap_that_is_narrower_than_itself():
	for width in [0.7, 1.0]:
		new_course(0 if is_jolt() else 28)
		course.ground()
		for side in [-1, 1]:
			course.block(Vector3(side * width / 2, 0, 0), Vector3(side * 10, 4, -0.5))
		var mover := course.walker(START)
		check_eq(time_to(mover, BEYOND) < INF, width > 0.8, str(width))
		check_eq((await travel(mover, BEYOND)).status, ARRIVED if width > 0.8 else UNREACHABLE)


func test_it_walks_up_to_a_door_and_goes_another_way_if_that_stays_shut():
	for is_baked in [false, true]:
		for opens in [true, false]:
			new_course(-50)
			_build_wall()
			var door := _add_door()
			door.add_to_group("lightfoot_doors")
			if is_baked:
				course.bake()
			var mover := course.walker(START)
			send(mover, BEYOND)
			await until(func(): return mover.position.z < 0.5)
			await ticks(30)
			door.get_child(0).disabled = opens
			var trip := await follow(mover)
			var about := "baked: %s, opens: %s" % [is_baked, opens]
			check_eq(trip.status, ARRIVED, about)
			check_eq(extent(trip).end.x > 5, not opens, about)


func test_it_keeps_to_the_levels_mesh_and_its_layers():
	course.ground()
	course.add_mesh([Rect2(-2, 1, 9, 5), Rect2(5, -1, 2, 2), Rect2(-2, -6, 9, 5)])
	var lawn := course.add_mesh([Rect2(-2, -1, 7, 2)], 2)
	var mover := course.walker(START)
	var trip := await arrive(mover, BEYOND)
	check(extent(trip).end.x > 4.9 and trip.moves.is_empty())
	navigator_of(mover).navigation_layers = 3
	check_near(time_to(mover, START), 8.0 / 5, 0.1)
	lawn.travel_cost = 10
	check(time_to(mover, START) > 2.4)
	lawn.travel_cost = 1
	lawn.enabled = false
	check(time_to(mover, START) > 2.4)


func test_it_follows_a_mesh_that_is_baked_again():
	_build_wall()
	var door := _add_door()
	course.bake()
	var mover := course.walker(START)
	door.free()
	check(time_to(mover, BEYOND) > 2.5)
	course.bake()
	check_near(time_to(mover, BEYOND), 8.0 / 5, 0.1)


func test_a_designers_link_is_taken_only_if_the_mover_can_make_it():
	course.ground()
	course.add_mesh([Rect2(-5, 1, 10, 5), Rect2(-5, -6, 10, 5)])
	var mover := course.walker(START)
	check_eq(time_to(mover, BEYOND), INF)
	var link := NavigationLink3D.new()
	link.start_position = Vector3(3, 0, 1.5)
	link.end_position = Vector3(3, 0, -1.5)
	course.add_child(link)
	check(extent(await arrive(mover, BEYOND)).end.x > 2.5)
	course.block(Vector3(-10, 0, -0.1), Vector3(10, 4, 0.1))
	check_eq(time_to(mover, START), INF)


## With a doorway in the middle, and another 7 m to the side.
func _build_wall():
	course.ground(12)
	for span in [Vector2(-12, -0.8), Vector2(0.8, 6), Vector2(8, 12)]:
		course.block(Vector3(span.x, 0, -0.15), Vector3(span.y, 4, 0.15))


func _add_door() -> StaticBody3D:
	return course.block(Vector3(-0.8, 0, -0.05), Vector3(0.8, 4, 0.05))
