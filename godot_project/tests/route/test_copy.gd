extends "res://tests/route/route_case.gd"
## The copy that a search plans on has what the physics server has. Each bridge spans a gap of 8 m.


func before_each():
	super()
	gap(8.0)


func test_a_bridge_of_any_shape_is_walked():
	var heights := HeightMapShape3D.new()
	heights.map_width = 10
	heights.map_depth = 3
	var hull := ConvexPolygonShape3D.new()
	hull.points = [
		Vector3(-5, 0, -1), Vector3(-5, 0, 1), Vector3(5, 0, 1), Vector3(5, 0, -1), Vector3.DOWN
	]
	var trunk := CylinderShape3D.new()
	trunk.radius = 4.5
	trunk.height = 0.1
	var bridge: Node = put(StaticBody3D.new(), "Bridge", Vector3(8, 0, 0))
	var collider: Node = put(CollisionShape3D.new(), "Shape", Vector3.ZERO, {}, bridge)
	for shape in [heights, hull, trunk]:
		collider.shape = shape
		await check_found({without = ["jump"]})
	collider.disabled = true
	await check_not_found()


func test_a_scaled_bridge_has_its_scaled_size():
	var bridge: Node = block(Vector3(6, -0.25, -1), Vector3(10, 0, 1), "Bridge")
	await check_not_found({without = ["jump"]})
	bridge.scale = Vector3.ONE * 2.0
	await check_found()


func test_a_bridge_that_only_the_server_has_is_walked():
	put(scripted(Node3D, "server_floor.gd"), "Bridge", Vector3(8, -0.5, 0))
	await check_found({without = ["jump"]})


func test_a_wall_is_open_by_its_layer_or_an_exception():
	lane(4, 12)
	var wall: Node = block(Vector3(7, -3, -9), Vector3(8, 9, 9), "Wall")
	await check_not_found()
	check_report("The way is shut by Wall.")
	wall.collision_layer = 4
	await check_found()
	wall.collision_layer = 1
	wall.set_script(load(SCRIPTS + "ghost_wall.gd"))
	await check_found()


func test_a_one_way_floor_is_jumped_through():
	start_level()
	lane(-1, 1)
	player.jump_height = 2.6
	var loft: Node = block(Vector3(-9, 2.1, -9), Vector3(9, 2.2, 9), "Loft")
	exit_at(0.0, 2.2)
	await check_not_found()
	loft.add_to_group(&"lightfoot_one_way", true)
	await check_found()


func test_a_ferry_may_be_a_character_body():
	var ferry := scripted(CharacterBody3D, "shuttle.gd")
	block(Vector3(4, -1, -1), Vector3(6, 0, 1), "Ferry", ferry, {travel = Vector3.RIGHT * 6.0})
	await check_found({patience = 10.0, without = ["jump"]})
