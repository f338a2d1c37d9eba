extends "res://tests/navigation/navigation_case.gd"
## Movers of other builds and tunings, and levels of other makes.

const START := Vector3(0, 0, 4)
const TOP := Vector3(1, 1, -7)


func test_any_tuning_gets_over_a_gap_and_onto_a_block():
	for tuning in [
		{air_control = 0.0},
		{acceleration_time = 1.0, braking_time = 0.8},
		{acceleration_time = 0.0, braking_time = 0.0},
		{analog_speed = false},
		{input_dead_zone = 0.5},
		{walk_speed = 12.0},
		{step_height = 0.0},
		{hold_to_rejump = true},
		{jump_gravity = 40.0, jump_height = 1.4, fall_gravity_scale = 1.5},
	]:
		new_course(61)
		_build()
		var mover := course.walker(START)
		for key in tuning:
			mover.set(key, tuning[key])
		await arrive(mover, TOP, str(tuning))
		await arrive(mover, START, str(tuning))


func test_any_collider_does():
	var shapes := [BoxShape3D.new(), CylinderShape3D.new(), SphereShape3D.new()]
	for radius in [0.15, 0.8]:
		shapes.append(CapsuleShape3D.new())
		shapes[-1].radius = radius
		shapes[-1].height = radius * 4
	for shape: Shape3D in shapes:
		new_course(-35)
		_build()
		var mover := course.walker(START + Vector3.UP * 2)
		mover.get_child(0).shape = shape
		mover.get_child(0).position = Vector3.ZERO
		check_eq((await travel(mover, TOP)).status, ARRIVED, str(shape))


func test_it_jumps_in_slow_motion():
	_build()
	Engine.time_scale = 0.4
	await arrive(course.walker(START), TOP)
	Engine.time_scale = 1.0


func test_it_works_far_from_the_origin():
	course.position = Vector3(3000, 500, -2000)
	_build()
	await arrive(course.walker(START), TOP)


func test_it_keeps_to_a_narrow_walkway_with_sharp_corners():
	course.rotation_degrees.y = 19
	for turn in 3:
		course.block(Vector3(0, -0.2, -3 * turn), Vector3(6, 0, -3 * turn - 0.9))
		var side := 5.1 * (1 - turn % 2)
		course.block(Vector3(side, -0.2, -3 * turn), Vector3(side + 0.9, 0, -3 * turn - 3))
	var mover := course.walker(Vector3(0.5, 0, -0.45))
	navigator_of(mover).without = ["jump"]
	check(extent(await arrive(mover, Vector3(5.5, 0, -8.5))).position.y > -0.05)


func test_it_winds_up_a_spiral_stair():
	course.ground(5)
	course.block(Vector3(-0.3, 0, -0.3), Vector3(0.3, 9, 0.3))
	var top := Vector3.ZERO
	for step in 30:
		var tread := course.block(Vector3.ZERO, Vector3(2.2, 0.2, 0.8))
		tread.rotation.y = step * 0.33
		tread.position = tread.basis.x * 1.2 + Vector3.UP * (0.2 * step + 0.1)
		top = tread.position + Vector3.UP * 0.1
	var mover := course.walker(START)
	navigator_of(mover).without = ["jump"]
	await arrive(mover, top)


func test_it_crosses_hills_and_an_endless_plane():
	var hills := HeightMapShape3D.new()
	hills.map_width = 41
	hills.map_depth = 41
	var height := func(index): return sin(index % 41 / 3.0) * cos(index / 41 / 4.0) * 1.5
	hills.map_data = range(41 * 41).map(height)
	for shape in [hills, WorldBoundaryShape3D.new()]:
		new_course()
		var floor := course.ground()
		floor.position = Vector3.ZERO
		floor.get_child(0).shape = shape
		course.block(Vector3(-4, -3, -1), Vector3(4, 8, 1))
		var place := Vector3(0, height.call(5 * 41 + 20) if shape == hills else 0.0, -15)
		await arrive(course.walker(Vector3(0, 2, 15)), place, str(shape))


func test_it_gets_down_from_a_rail_that_is_too_thin_for_a_mesh():
	course.ground()
	for height in [1.0, 3.0]:
		var rail := course.block(Vector3(-5, 0, -0.1), Vector3(5, height, 0.1))
		var mover := course.walker(Vector3.UP * height)
		await arrive(mover, START, str(height))
		mover.free()
		rail.free()


func test_it_knows_a_body_that_has_no_node():
	course.ground()
	var shape := BoxShape3D.new()
	shape.size = Vector3(30, 8, 1)
	var wall := PhysicsServer3D.body_create()
	PhysicsServer3D.body_set_mode(wall, PhysicsServer3D.BODY_MODE_STATIC)
	PhysicsServer3D.body_add_shape(wall, shape.get_rid())
	PhysicsServer3D.body_set_space(wall, get_world_3d().space)
	var mover := course.walker(START)
	await ticks(5)
	check_eq(time_to(mover, -START), INF)
	PhysicsServer3D.free_rid(wall)
	await ticks(310)
	check_near(time_to(mover, -START), 8.0 / 5, 0.1)


func _build():
	course.block(Vector3(-4, -1, 0), Vector3(4, 0, 9))
	course.block(Vector3(-4, -1, -1.5), Vector3(4, 0, -12))
	course.block(Vector3(-4, 0, -5), Vector3(4, 1, -12))
