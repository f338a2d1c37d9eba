extends Node3D
## A square yard from a seed: a floor, scattered walls, and targets that walk in circles.

const WALL_SIZE := Vector3(3.0, 3.0, 0.3)
const STROLL_RADIUS := 1.0
const BEFORE_THE_STOPWATCH := -2

var _width: float
var _random := RandomNumberGenerator.new()
var _targets: Array[Node3D] = []
var _centres := PackedVector3Array()
var _time := 0.0


## Nodes that all turn on the spot, or all keep still.
class Crowd:
	extends Node3D

	var members: Array[Node3D] = []
	var turning := false

	func _ready() -> void:
		process_physics_priority = BEFORE_THE_STOPWATCH
		set_physics_process(turning)

	func _physics_process(delta: float) -> void:
		for member in members:
			member.rotate_y(delta)


func _init(width: float, wall_count: int, target_count: int, yard_seed := 1) -> void:
	process_physics_priority = BEFORE_THE_STOPWATCH
	_width = width
	_random.seed = yard_seed
	_add_box(Vector3(width, 1.0, width), Vector3.DOWN * 0.5)
	for _each in target_count:
		_add_target(_random_place(_random, width / 2.0))
	while wall_count > 0:
		var place := _random_place(_random, width)
		if _is_clear(place):
			_add_box(WALL_SIZE, place + Vector3.UP * 1.5).rotate_y(_random.randf() * TAU)
			wall_count -= 1


func _physics_process(delta: float) -> void:
	_time += delta
	for index in _targets.size():
		var offset := Vector3.RIGHT.rotated(Vector3.UP, _time + index) * STROLL_RADIUS
		_targets[index].position = _centres[index] + offset


## `count` nodes from `make`, at eye height. Every crowd of one yard stands in the same places.
func crowd(count: int, turning: bool, make: Callable) -> Crowd:
	var random := RandomNumberGenerator.new()
	random.seed = _random.seed + 1
	var result := Crowd.new()
	result.turning = turning
	for _each in count:
		var member: Node3D = make.call()
		member.position = _random_place(random, _width) + Vector3.UP * 1.6
		member.rotation.y = random.randf() * TAU
		result.add_child(member)
		result.members.append(member)
	return result


## The floor's navigation mesh, round the walls.
func navigation() -> NavigationRegion3D:
	var geometry := NavigationMeshSourceGeometryData3D.new()
	for body: Node3D in find_children("", "StaticBody3D", false, false):
		var collider: CollisionShape3D = body.get_child(0)
		var shape: BoxShape3D = collider.shape
		var box := BoxMesh.new()
		box.size = shape.size
		geometry.add_mesh_array(box.get_mesh_arrays(), body.transform)
	var region := NavigationRegion3D.new()
	region.navigation_mesh = NavigationMesh.new()
	NavigationServer3D.bake_from_source_geometry_data(region.navigation_mesh, geometry)
	return region


func _random_place(random: RandomNumberGenerator, width: float) -> Vector3:
	return Vector3(random.randf() - 0.5, 0.0, random.randf() - 0.5) * width


func _is_clear(place: Vector3) -> bool:
	for centre in _centres:
		if centre.distance_to(place) < STROLL_RADIUS + WALL_SIZE.x / 2.0 + 0.5:
			return false
	return true


func _add_box(size: Vector3, place: Vector3) -> Node3D:
	var box := BoxShape3D.new()
	box.size = size
	return _add_body(StaticBody3D.new(), box, place, 0.0)


func _add_target(place: Vector3) -> void:
	var capsule := CapsuleShape3D.new()
	capsule.height = 1.8
	capsule.radius = 0.4
	var target := _add_body(CharacterBody3D.new(), capsule, place, 0.9)
	target.add_to_group("player")
	_targets.append(target)
	_centres.append(place)


func _add_body(body: PhysicsBody3D, shape: Shape3D, place: Vector3, lift: float) -> Node3D:
	var collider := CollisionShape3D.new()
	collider.shape = shape
	collider.position.y = lift
	body.add_child(collider)
	body.position = place
	add_child(body)
	return body
