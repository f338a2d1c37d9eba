extends "res://tests/stealth/guard_case.gd"
## What counts as a wall for sight, light and hearing, and what counts as a target.

const CHEST := Vector3.UP * 0.9
## Enough guards for the sweep to cast through its ray node, and to look for meshes only once.
const CROWD := 20


func test_a_mesh_blocks_from_both_sides():
	var quad := QuadMesh.new()
	quad.size = Vector2(6, 6)
	for degrees in [0, 180]:
		await _check_blocks_all(quad.create_trimesh_shape(), Vector3(0, degrees, 0))


func test_a_heightmap_blocks_from_both_sides():
	var terrain := HeightMapShape3D.new()
	terrain.map_width = 8
	terrain.map_depth = 8
	# Tipped, so that the line crosses several of its cells.
	for degrees in [40, -140]:
		await _check_blocks_all(terrain, Vector3(degrees, 0, 0))


func test_a_crowd_loses_a_target_on_the_tick_that_the_back_of_a_mesh_hides_it():
	var guards := range(CROWD).map(func(_index): return add_guard({"position": CHEST}))
	# The way back ends inside this one's body.
	guards.append(add_guard({"position": CHEST}, add_body(Vector3.RIGHT)))
	var player := add_player()
	await ticks(5)
	check(guards.all(func(guard): return guard.get_visible_targets() == [player]))
	var quad := QuadMesh.new()
	quad.size = Vector2(6, 6)
	for degrees in [0, 180]:
		var wall := _add_sheet(quad.create_trimesh_shape(), Vector3(0, degrees, 0))
		await ticks()
		check(guards.all(func(guard): return guard.get_visible_targets().is_empty()), "hidden")
		wall.free()
		await ticks()
		check(guards.all(func(guard): return guard.get_visible_targets() == [player]), "seen")


func test_a_crowd_in_a_level_of_boxes_misses_no_way_that_a_mesh_can_come():
	var quad := QuadMesh.new()
	quad.size = Vector2(6, 6)
	var terrain := HeightMapShape3D.new()
	terrain.map_width = 8
	terrain.map_depth = 8
	# Each has its back to the guards.
	for sheet in [[quad.create_trimesh_shape(), Vector3.UP * 180], [terrain, Vector3.LEFT * 40]]:
		for way in ["swapped in", "added to a body", "moved in", "enabled"]:
			var guards := range(CROWD).map(func(_index): return add_guard({"position": CHEST}))
			add_player()
			var wall := _add_sheet(sheet[0], sheet[1])
			var collider: CollisionShape3D = wall.get_child(0)
			var pebble := CollisionShape3D.new()
			pebble.shape = SphereShape3D.new()
			pebble.position.x = 2.5
			wall.add_child(pebble)
			_set_sheet(wall, collider, sheet[0], way, false)
			await ticks(10)
			check(guards.all(func(guard): return guard.get_visible_targets().size() == 1), way)
			_set_sheet(wall, collider, sheet[0], way, true)
			await ticks(2)
			check(guards.all(func(guard): return guard.get_visible_targets().is_empty()), way)
			get_children().map(func(child): child.free())


func test_a_crowd_agrees_with_single_lines_about_a_mesh_at_any_angle():
	var random := RandomNumberGenerator.new()
	random.seed = run_seed()
	var guards := range(CROWD).map(func(_index): return add_guard({"position": CHEST}))
	var player := add_player()
	var hidden := 0
	for _each in 40:
		# Longer than the pause that follows a mesh.
		await ticks(65)
		var quad := QuadMesh.new()
		quad.size = Vector2.ONE * [1.0, 6.0, 300.0][random.randi() % 3]
		var degrees := Vector3(random.randf(), random.randf(), random.randf()) * 360.0
		var at := CHEST.lerp(player.position + CHEST, random.randf()) + Vector3(0.1, 0.05, 0)
		var wall := _add_sheet(quad.create_trimesh_shape(), degrees, at)
		await ticks()
		var is_clear: bool = guards[0].check_sight(player) == GuardVision.SIGHT_CLEAR
		check_eq(guards[0].get_visible_targets().size(), int(is_clear), str([degrees, at]))
		hidden += int(not is_clear)
		wall.free()
	check(hidden > 20, str(hidden))


func test_a_mesh_that_the_eye_or_the_target_only_touches_does_not_block():
	var quad := QuadMesh.new()
	quad.size = Vector2(6, 6)
	for at in [Vector3.ZERO, AHEAD]:
		_add_sheet(quad.create_trimesh_shape(), Vector3(0, 180, 0), at + Vector3(0.2, 0.3, 0))
	await ticks()
	check_eq(verdict_at(add_guard(), AHEAD), GuardVision.SIGHT_CLEAR)


func test_a_ships_bulkhead_stands_between_any_two_of_its_children():
	for ship_class in ["StaticBody3D", "AnimatableBody3D", "RigidBody3D", "CharacterBody3D"]:
		for target_class in ["Node3D", "ArcJumpMover", "VariableJumpBody"]:
			var ship := _add_ship(ship_class)
			var guard := add_guard({}, ship)
			var target: Node3D = add(ClassDB.instantiate(target_class), {"position": AHEAD}, ship)
			target.set("auto_step", false)
			await ticks()
			var pair := "%s on %s" % [target_class, ship_class]
			check_eq(guard.get_blocker(target), ship, pair)
			target.position = AHEAD / 4
			check(guard.can_see(target), "before the bulkhead, " + pair)
			ship.free()


func test_a_wall_hides_shades_and_muffles_its_own_child():
	var wall := _add_ship("StaticBody3D")
	var target := add_point(AHEAD, wall)
	var guard := add_guard({"wall_muffling": 0.0})
	var signals := watch(guard)
	add_lamp(OmniLight3D.new(), {"shadow_enabled": true})
	await ticks()
	Lightfoot.make_noise(AHEAD, 9.0, target)
	await ticks(2)
	check_eq(signals.names(), [])
	check_eq(Lightfoot.get_light_level(AHEAD, target), 0.0)
	check_eq(add_target(target).light_level, 0.0)


func test_a_wall_blocks_a_camera_that_is_its_child():
	var wall := _add_ship("StaticBody3D")
	var player := add_point()
	await ticks()
	check_eq(add_guard({}, wall).get_blocker(player), wall)


func test_a_body_does_not_hide_a_target_that_is_inside_it():
	var guard := add_guard({"position": CHEST})
	for body: PhysicsBody3D in [AnimatableBody3D.new(), CharacterBody3D.new()]:
		add_body(AHEAD, body)
		var marker := add_point(CHEST, body)
		var heart := add_box(Vector3.ONE * 0.1, AHEAD + CHEST)
		heart.reparent(body)
		await ticks()
		check(guard.can_see(heart), "a body in " + body.get_class())
		heart.free()
		check(guard.can_see(marker), "a point in " + body.get_class())
		body.free()


func test_a_target_of_many_bodies_neither_hides_nor_shades_itself():
	var target := add_point(Vector3(0, 0, -4.5))
	var limbs := add(Node3D.new(), {}, target)
	for index in 100:
		add_box(Vector3(1, 1, 0.01), Vector3(0, 0, -1 - index * 0.03)).reparent(limbs)
	var guards := range(CROWD).map(func(_index): return add_guard())
	add_lamp(OmniLight3D.new(), {"shadow_enabled": true, "omni_range": 20.0})
	var gem := add_target(target)
	await ticks(3)
	check(guards.all(func(guard): return guard.get_visible_targets() == [target]))
	check(gem.light_level > 0.1)
	var wall := add_box(Vector3(1, 1, 0.1), Vector3(0, 0, -4.2))
	await ticks()
	check_eq(guards[0].get_blocker(target), wall)
	check_eq(guards[0].get_visible_targets(), [])


func test_only_a_target_that_is_both_hidden_and_disabled_is_not_there():
	var guard := add_guard()
	var pool := add(Node3D.new())
	var player := add_point(AHEAD, pool)
	for node: Node3D in [player, pool]:
		for is_shown in [false, true]:
			for is_disabled in [true, false]:
				node.visible = is_shown
				node.process_mode = PROCESS_MODE_DISABLED if is_disabled else PROCESS_MODE_INHERIT
				await ticks()
				var is_there: bool = is_shown or not is_disabled
				check_eq(guard.get_visible_targets(), [player] if is_there else [])
				check_eq(guard.can_see(player), is_there)


func test_a_spotted_target_that_goes_back_to_its_pool_is_lost_at_once():
	var signals := watch(add_guard({"drain_rate": 0.0}), SIGHT_SIGNALS)
	var player := add_point()
	await ticks(30)
	player.hide()
	player.process_mode = PROCESS_MODE_DISABLED
	await ticks()
	check_eq(signals.names(), SIGHT_SIGNALS)


func test_an_editor_only_light_gives_no_light():
	var guard := add_guard({"min_light_level": 0.01})
	var player := add_point()
	for light: Light3D in [OmniLight3D.new(), SpotLight3D.new(), DirectionalLight3D.new()]:
		add_lamp(light)
		await ticks()
		check_eq(guard.get_visible_targets(), [player], light.get_class())
		light.editor_only = true
		await ticks()
		check_eq(guard.get_visible_targets(), [], light.get_class())
		check_eq(Lightfoot.get_light_level(AHEAD, self), 0.0)


func _check_blocks_all(shape: Shape3D, degrees: Vector3) -> void:
	var guard := add_guard({"wall_muffling": 0.0})
	var lamp := add_lamp(OmniLight3D.new(), {"shadow_enabled": true})
	var player := add_point()
	var wall := _add_sheet(shape, degrees)
	var signals := watch(guard)
	await ticks()
	Lightfoot.make_noise(AHEAD, 9.0, player)
	await ticks(2)
	check_eq(signals.names(), [], "turned by %s" % degrees)
	check_eq(guard.get_blocker(player), wall, "turned by %s" % degrees)
	check_eq(Lightfoot.get_light_level(AHEAD, self), 0.0, "turned by %s" % degrees)
	for node: Node in [guard, lamp, player, wall]:
		node.free()


## By default it is between the origin and AHEAD, with no edge of its triangles on that line.
func _set_sheet(wall: Node3D, collider: Node3D, sheet: Shape3D, way: String, is_there: bool):
	match way:
		"swapped in":
			collider.shape = sheet if is_there else SeparationRayShape3D.new()
		"added to a body":
			collider.shape = sheet if is_there else null
		"moved in":
			wall.position.x += -100.0 if is_there else 100.0
		"enabled":
			collider.disabled = not is_there


func _add_sheet(shape: Shape3D, degrees: Vector3, at := Vector3(0.3, 0.1, -1.5)) -> StaticBody3D:
	var wall := StaticBody3D.new()
	add(CollisionShape3D.new(), {"shape": shape}, wall)
	return add(wall, {"position": at, "rotation_degrees": degrees})


## A body at the origin whose one shape is a wall halfway to AHEAD.
func _add_ship(type: String) -> PhysicsBody3D:
	var ship: PhysicsBody3D = ClassDB.instantiate(type)
	ship.set("gravity_scale", 0.0)
	var bulkhead := BoxShape3D.new()
	bulkhead.size = Vector3(6, 6, 0.2)
	add(CollisionShape3D.new(), {"shape": bulkhead, "position": AHEAD / 2}, ship)
	return add(ship)
