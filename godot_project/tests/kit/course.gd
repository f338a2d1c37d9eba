extends Node3D
## Something between a guard and his target, built in one of four ways and turned to an odd angle.

enum Build { BOXES, GRID_MAP, CSG, TRIANGLES }

const GROUND := AABB(Vector3(-6, -1, -14), Vector3(12, 1, 19))
## Each has its solids, where the guard stands and where the target stands.
const KINDS := {
	"gap":
	[
		[
			AABB(Vector3(-4, -1, -4), Vector3(8, 1, 8)),
			AABB(Vector3(-4, -1, -13), Vector3(8, 1, 6.5))
		],
		Vector3.ZERO,
		Vector3(0, 0, -9.5),
	],
	"crates":
	[
		[
			GROUND,
			AABB(Vector3(-1, 0, -5), Vector3(2, 1, 2)),
			AABB(Vector3(-1, 0, -7), Vector3(2, 2, 2)),
			AABB(Vector3(-1, 0, -9), Vector3(2, 3, 2)),
			AABB(Vector3(-2, 0, -13), Vector3(4, 4, 4)),
		],
		Vector3.ZERO,
		Vector3(0, 4, -11),
	],
	"ledge":
	[[GROUND, AABB(Vector3(-3, 0, -10), Vector3(6, 2.6, 5))], Vector3.ZERO, Vector3(0, 2.6, -7)],
	"ladder":
	[[GROUND, AABB(Vector3(-4, 0, -13), Vector3(8, 5, 8))], Vector3.ZERO, Vector3(0, 5, -8)],
	"drop":
	[[GROUND, AABB(Vector3(-2, 0, -2), Vector3(4, 4.5, 4))], Vector3(0, 4.5, 0), Vector3(0, 0, -8)],
	"roof":
	[[GROUND, AABB(Vector3(-2, 0, -10), Vector3(4, 4.2, 4))], Vector3.ZERO, Vector3(0, 4.2, -6.4)],
}

var post: Vector3
var refuge: Vector3

var _solids: Array


func _init(kind: String, build := Build.BOXES, degrees := 0.0):
	rotation_degrees.y = degrees
	post = basis * KINDS[kind][1]
	refuge = basis * KINDS[kind][2]
	_solids = KINDS[kind][0]
	if build == Build.GRID_MAP:
		_add_grid_map(_solids)
	else:
		for solid: AABB in _solids:
			_add_solid(solid, build)
	if kind == "ladder":
		var ladder := _shaped(LightfootZone.new(), _box(Vector3(1, 5, 0.6)))
		ladder.climbable = true
		ladder.position = Vector3(0, 2.5, -4.7)
		add_child(ladder)


## With Godot's default settings.
func bake():
	var region := NavigationRegion3D.new()
	add_child(region)
	var mesh := NavigationMesh.new()
	var source := NavigationMeshSourceGeometryData3D.new()
	for solid: AABB in _solids:
		var box := BoxMesh.new()
		box.size = solid.size
		source.add_faces(box.get_faces(), Transform3D(Basis(), solid.get_center()))
	NavigationServer3D.bake_from_source_geometry_data(mesh, source)
	region.navigation_mesh = mesh


func _add_solid(solid: AABB, build: Build):
	var node: Node3D
	if build == Build.CSG:
		node = CSGBox3D.new()
		node.size = solid.size
		node.use_collision = true
	elif build == Build.TRIANGLES:
		var mesh := BoxMesh.new()
		mesh.size = solid.size
		node = _shaped(StaticBody3D.new(), mesh.create_trimesh_shape())
	else:
		node = _shaped(StaticBody3D.new(), _box(solid.size))
	node.position = solid.get_center()
	add_child(node)


func _add_grid_map(solids: Array):
	var map := GridMap.new()
	map.mesh_library = MeshLibrary.new()
	for item in solids.size():
		var cell := Vector3i(item, 0, 0)
		var offset: Vector3 = solids[item].get_center() - map.map_to_local(cell)
		map.mesh_library.create_item(item)
		map.mesh_library.set_item_shapes(
			item, [_box(solids[item].size), Transform3D(Basis(), offset)]
		)
		map.set_cell_item(cell, item)
	add_child(map)


func _box(size: Vector3) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


func _shaped(body: CollisionObject3D, shape: Shape3D) -> CollisionObject3D:
	body.add_child(CollisionShape3D.new())
	body.get_child(0).shape = shape
	return body
