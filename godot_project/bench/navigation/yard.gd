extends Node3D
## A square of blocks of 10 m, each with a wall, a crate and a shed that has to be jumped onto.

const BLOCK := 10.0

var half_width: float


func _init(blocks: float) -> void:
	var side := roundi(sqrt(blocks))
	half_width = side * BLOCK / 2.0
	_add_box(Vector3(2.0 * half_width, 1.0, 2.0 * half_width), Vector3(0.0, -1.0, 0.0), 0.0)
	for index in side * side:
		var corner := Vector3(index % side, 0.0, floori(float(index) / side)) * BLOCK
		corner -= Vector3(half_width, 0.0, half_width)
		_add_box(Vector3(4.0, 3.5, 0.4), corner + Vector3(3.0, 0.0, 7.0), index)
		_add_box(Vector3(1.2, 1.0, 1.2), corner + Vector3(4.8, 0.0, 3.0), 0.0)
		_add_box(Vector3(3.0, 2.0, 3.0), corner + Vector3(7.0, 0.0, 3.0), 0.0)


## A capsule that is in the way of no other.
static func make_mover(mover: VariableJumpBody, place: Vector3) -> VariableJumpBody:
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.4
	capsule.height = 1.8
	var collider := CollisionShape3D.new()
	collider.shape = capsule
	collider.position.y = 0.9
	mover.add_child(collider)
	mover.collision_layer = 2
	mover.use_input_actions = false
	mover.sprint_speed_scale = 1.0
	mover.position = place
	return mover


## Free floor, on the lines between the blocks. No two are nearer than a metre.
func place(index: int) -> Vector3:
	var per_line := floori(2.0 * half_width) - 2
	var line := floori(float(index) / per_line) + 1
	return Vector3(index % per_line + 1.5 - half_width, 0.0, line * BLOCK - half_width)


## Gives it a navigation mesh with Godot's default settings.
func bake() -> void:
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	var source := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(mesh, source, self)
	NavigationServer3D.bake_from_source_geometry_data(mesh, source)
	var region := NavigationRegion3D.new()
	region.navigation_mesh = mesh
	add_child(region)


func _add_box(size: Vector3, foot: Vector3, turn: float) -> void:
	var box := BoxShape3D.new()
	box.size = size
	var collider := CollisionShape3D.new()
	collider.shape = box
	var body := StaticBody3D.new()
	body.add_child(collider)
	body.position = foot + Vector3.UP * size.y / 2.0
	body.rotation.y = turn
	add_child(body)
