extends Node3D
## A level of blocks, in any kind of collision. Places are in its own space, so it can be turned.

enum Medium { BOXES, GRID_MAP, CSG, TRIANGLES }

## A grid map's cells are cubes of this size, so blocks for one have to fit them.
const CELL := 0.5

var region: NavigationRegion3D
var _medium: Medium
var _holder: Node3D


func _init(degrees := 0.0, medium := Medium.BOXES):
	rotation_degrees.y = degrees
	_medium = medium


## Between two opposite corners. Boxes are returned, each as a body of its own.
func block(corner: Vector3, other: Vector3) -> Node3D:
	var box := AABB(corner, other - corner).abs()
	match _medium:
		Medium.GRID_MAP:
			return _add_cells(box)
		Medium.CSG:
			return _add_csg(box)
		Medium.TRIANGLES:
			return _add_triangles(box)
	return _add_shaped(StaticBody3D.new(), box)


## A floor whose top is at y = 0.
func ground(half_width := 10.0) -> Node3D:
	return block(Vector3(-half_width, -0.5, -half_width), Vector3(half_width, 0, half_width))


func zone(corner: Vector3, other: Vector3, properties: Dictionary) -> LightfootZone:
	var node := LightfootZone.new()
	for key in properties:
		node.set(key, properties[key])
	return _add_shaped(node, AABB(corner, other - corner).abs())


## Up a wall that faces +Z at `foot`.
func ladder(foot: Vector3, height: float) -> LightfootZone:
	var top := foot + Vector3(0.4, height + 0.2, 0.3)
	return zone(foot - Vector3(0.4, 0, 0.1), top, {climbable = true})


## A slope of this width, whose top is along the line between two points.
func ramp(low: Vector3, high: Vector3, width := 2.0) -> Node3D:
	var size := Vector3(width, 0.2, low.distance_to(high))
	var body := _add_shaped(StaticBody3D.new(), AABB(-size / 2, size))
	body.basis = Basis.looking_at(high - low)
	body.position = (low + high) / 2 - body.basis.y * 0.1
	return body


## Gives it a navigation mesh with Godot's default settings, or bakes that again.
func bake() -> void:
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	var source := NavigationMeshSourceGeometryData3D.new()
	if _medium == Medium.CSG:
		# Godot's parser warns of reading a CSG shape's mesh in a game.
		source.add_faces(_holder.bake_collision_shape().get_faces(), Transform3D())
	else:
		NavigationServer3D.parse_source_geometry_data(mesh, source, self)
	NavigationServer3D.bake_from_source_geometry_data(mesh, source)
	if not region:
		region = NavigationRegion3D.new()
		add_child(region)
	region.navigation_mesh = mesh


## A mesh made by hand: level rectangles at y = 0.
func add_mesh(rectangles: Array, layers := 1) -> NavigationRegion3D:
	var node := NavigationRegion3D.new()
	node.navigation_layers = layers
	var mesh := NavigationMesh.new()
	var vertices := PackedVector3Array()
	for it: Rect2 in rectangles:
		var first := vertices.size()
		mesh.add_polygon([first, first + 1, first + 2, first + 3])
		for corner in [Vector2.ZERO, Vector2.RIGHT, Vector2.ONE, Vector2.DOWN]:
			var point: Vector2 = it.position + it.size * corner
			vertices.append(Vector3(point.x, 0, point.y))
	mesh.vertices = vertices
	node.navigation_mesh = mesh
	add_child(node)
	return node


## A capsule of 0.4 by 1.8 m with a child "Navigator". It runs at 5 m/s and jumps 1.63 m high and
## 4.67 m far, and cannot sprint. `abilities` are class names without "Lightfoot".
func walker(at: Vector3, abilities := [], mover: Node3D = VariableJumpBody.new()) -> Node3D:
	if mover is CharacterBody3D:
		var collider := CollisionShape3D.new()
		collider.shape = CapsuleShape3D.new()
		collider.shape.radius = 0.4
		collider.shape.height = 1.8
		collider.position.y = 0.9
		mover.add_child(collider)
		mover.sprint_speed_scale = 1.0
		mover.acceleration_time = 0.2
		mover.braking_time = 0.15
		mover.collision_layer = 4
		mover.collision_mask = 5
	for ability: String in abilities + ["Navigator"]:
		var node: Node = ClassDB.instantiate("Lightfoot" + ability)
		node.name = ability
		mover.add_child(node)
	mover.position = at
	add_child(mover, true)
	return mover


func _add_shaped(body: Node3D, box: AABB) -> Node3D:
	var collider := CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	collider.shape.size = box.size
	body.add_child(collider)
	body.position = box.get_center()
	add_child(body, true)
	return body


func _hold(holder: Node3D) -> void:
	_holder = holder
	add_child(holder)


func _add_cells(box: AABB) -> Node3D:
	if not _holder:
		_hold(GridMap.new())
		var cube := BoxShape3D.new()
		cube.size = Vector3.ONE * CELL
		_holder.cell_size = cube.size
		_holder.mesh_library = MeshLibrary.new()
		_holder.mesh_library.create_item(0)
		_holder.mesh_library.set_item_shapes(0, [cube, Transform3D()])
	var first := Vector3i((box.position / CELL).round())
	var end := Vector3i((box.end / CELL).round())
	for x in range(first.x, end.x):
		for y in range(first.y, end.y):
			for z in range(first.z, end.z):
				var is_inside := first.x < x and x < end.x - 1 and first.z < z and z < end.z - 1
				if y == end.y - 1 or not is_inside:
					_holder.set_cell_item(Vector3i(x, y, z), 0)
	return _holder


func _add_csg(box: AABB) -> Node3D:
	if not _holder:
		_hold(CSGCombiner3D.new())
		_holder.use_collision = true
	var shape := CSGBox3D.new()
	shape.size = box.size
	shape.position = box.get_center()
	_holder.add_child(shape)
	return shape


func _add_triangles(box: AABB) -> Node3D:
	if not _holder:
		_hold(StaticBody3D.new())
		_holder.add_child(CollisionShape3D.new())
		_holder.get_child(0).shape = ConcavePolygonShape3D.new()
	var mesh := BoxMesh.new()
	mesh.size = box.size
	var shape: ConcavePolygonShape3D = _holder.get_child(0).shape
	shape.set_faces(shape.get_faces() + Transform3D(Basis(), box.get_center()) * mesh.get_faces())
	return _holder
