extends Node3D
## A floor of 40 by 40 m, and the kit's scenes as a user drops them on it.

const KIT := "res://addons/lightfoot/kit/%s.tscn"

var _region := NavigationRegion3D.new()


func _init():
	add_child(_region)
	add_block(Vector3(40, 1, 40), Vector3(0, -0.5, 0))


func add(scene: String, at := Vector3.ZERO, degrees := 0.0):
	var node = load(KIT % scene).instantiate()
	if node is Node3D:
		node.position = at
		node.rotation_degrees.y = degrees
	if scene == "guard":
		# Nobody looks at it here, and its rays would be most of the tests' time.
		node.get_node("Looks").cone_distance = 0.0
	if scene == "player":
		node.restarts_level = false
	add_child(node, true)
	return node


func add_block(size: Vector3, at: Vector3) -> StaticBody3D:
	var body := StaticBody3D.new()
	body.position = at
	body.add_child(CollisionShape3D.new())
	body.get_child(0).shape = BoxShape3D.new()
	body.get_child(0).shape.size = size
	_region.add_child(body)
	return body


## Guards warn if there is nobody at all to look for.
func add_absent_player():
	var absentee := Node3D.new()
	absentee.position.y = 1000.0
	absentee.add_to_group("player")
	add_child(absentee)


func clear_floor():
	_region.get_child(0).free()


## Gives a cover or a zone a box that stands on `at`.
func add_area(area: Area3D, size: Vector3, at: Vector3) -> Area3D:
	area.add_child(CollisionShape3D.new())
	area.get_child(0).shape = BoxShape3D.new()
	area.get_child(0).shape.size = size
	area.position = at + Vector3.UP * size.y / 2.0
	add_child(area)
	return area


## A block 6 m wide and 5 m high, with a ladder up its +Z side whose foot is `at`.
func add_tower(at: Vector3):
	add_block(Vector3(6, 5, 6), at + Vector3(0, 2.5, -3.3))
	add_area(LightfootZone.new(), Vector3(1, 5, 0.6), at).climbable = true


func add_path(points: Array) -> Path3D:
	var path := Path3D.new()
	path.curve = Curve3D.new()
	for point in points:
		path.curve.add_point(point)
	add_child(path)
	return path


## Returns once the navigation map has the mesh.
func bake():
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	_region.navigation_mesh = mesh
	_region.bake_navigation_mesh(false)
	var map := get_world_3d().navigation_map
	while (
		NavigationServer3D.map_get_iteration_id(map) == 0
		or NavigationServer3D.map_get_closest_point_owner(map, Vector3.ZERO) != _region.get_rid()
	):
		await get_tree().physics_frame


## Two guards, a wall to jump and a player who is about to be seen.
func set_up_chase(has_mesh: bool):
	add_block(Vector3(16, 0.6, 0.5), Vector3(0, 0.3, -4))
	if has_mesh:
		await bake()
	add("guard")
	add("guard", Vector3(6, 0, 3)).patrol = add_path([Vector3(6, 0, 9), Vector3(6, 0, 3)])
	var player = add("player", Vector3(0, 0, -8))
	player.use_input_actions = false
	player.move_input = Vector2(0.1, -0.3)
	await get_tree().physics_frame


## What happens over the next five seconds.
func trace() -> Array:
	var frames := []
	for _each in 300:
		await get_tree().physics_frame
		for guard in [$Guard, $Guard2]:
			frames.append([guard.position, guard.task, $Player.is_caught])
	return frames
