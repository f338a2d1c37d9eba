extends "res://tests/builtins/builtin_case.gd"
## Random courses inside four walls, and random movers for them.

enum Course { CLUTTER, TRAFFIC, HILLS }

const YARD := 7.0
## No point of a platform is faster than this.
const PLATFORM_SPEED := 3.5
const WIND_SPEED := 3.0
const SPRING_SPEED := 12.0

var random := RandomNumberGenerator.new()
var course := Course.CLUTTER
var platforms: Array[Node3D] = []
## Whether the course has zones, and its movers every built-in ability.
var is_athletic := false


class Platform:
	extends AnimatableBody3D
	var home: Vector3
	var swing: Vector3
	var spin: float
	var time := 0.0

	func _physics_process(delta):
		time += delta
		transform = Transform3D(Basis(Vector3.UP, time * spin), home + swing * sin(time))


func build_course():
	course = [Course.CLUTTER, Course.CLUTTER, Course.TRAFFIC, Course.HILLS][random.randi() % 4]
	build = Build.values()[random.randi() % 3]
	platforms = []
	is_athletic = course != Course.HILLS and random.randf() < 0.4
	for side in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
		add_block(Vector3(16, 60, 16) - side.abs() * 15.9, side * YARD + Vector3.UP * 25)
	if course == Course.HILLS:
		_add_hills()
		return
	add_span(Vector3(-YARD - 1, -1, -YARD - 1), Vector3(YARD + 1, 0, YARD + 1))
	for _each in 14 if course == Course.CLUTTER else 5:
		_add_obstacle()
	for _each in 3 if course == Course.TRAFFIC else 0:
		_add_platform()
	if is_athletic:
		_add_zones()


func add_random_mover(at: Vector3, kinds: Array) -> Node3D:
	var kind: String = kinds[random.randi() % kinds.size()]
	var is_plain := course == Course.HILLS
	var settings := {
		"walk_speed": [1.5, 5.0, 12.0][random.randi() % 3],
		"step_height": [0.0, 0.35, 0.35, 0.5][random.randi() % 4],
		"acceleration_time": 0.0 if is_plain else [0.0, 0.2][random.randi() % 2],
		"turn_to_movement": random.randf() < 0.5,
	}
	if kind != "ArcJumpMover":
		settings["collision_layer"] = 1
		settings["air_height_scale"] = [1.0, 0.6][random.randi() % 2]
		settings["floor_stop_on_slope"] = is_plain or random.randi() % 7 != 0
		settings["floor_block_on_wall"] = random.randi() % 11 != 0
	var mover := add_driven(kind, at, settings, hulls()[random.randi() % 3])
	if is_athletic:
		add_built_ins(mover)
		mover.get_node("LedgeGrab").turns_corners = random.randf() < 0.7
		mover.get_node("LedgeGrab").vault_height = [0.0, 1.2][random.randi() % 2]
	return mover


func between(low: float, high: float) -> float:
	return random.randf_range(low, high)


func _add_obstacle():
	var at := Vector3(between(-6, 6), 0, between(-6, 6))
	var yaw := Vector3(0, between(0, 360) if random.randf() < 0.7 else 0.0, 0)
	var size := Vector3(between(0.05, 4), between(0.05, 3), between(0.5, 4))
	match random.randi() % 5:
		0:
			add_block(size, at + Vector3.UP * size.y / 2, yaw)
		1:
			add_block(size, at, yaw + Vector3(between(-80, 80), 0, between(-80, 80)))
		2:
			add_block(Vector3(size.z, 0.3, size.z), at + Vector3.UP * between(1, 3), yaw)
		3:
			add_block(Vector3(5, 0.4, size.z), at, yaw + Vector3(0, 0, between(10, 70)))
		4:
			var riser := between(0.1, 0.45)
			for index in 4:
				var ahead := Vector3.RIGHT.rotated(Vector3.UP, deg_to_rad(yaw.y)) * index * 0.3
				add_block(Vector3(2, riser * 2 * (index + 1), 2), at + ahead, yaw)


## One of each kind, wherever it happens to fall.
func _add_zones():
	var slant := Vector3(between(-1, 1), 1, between(-1, 1)).normalized()
	var kinds := [
		[{launch_velocity = slant * SPRING_SPEED}, Vector3(1, 0.3, 1)],
		[{drift = slant.cross(Vector3.RIGHT) * WIND_SPEED}, Vector3(4, 4, 4)],
		[{gravity_scale = 0.4, speed_scale = 0.5}, Vector3(3, 3, 3)],
		[{water = true}, Vector3(4, 2, 4)],
		[{climbable = true}, Vector3(2, 3, 0.2)],
	]
	for kind in kinds:
		var corner := Vector3(between(-6, 3), 0, between(-6, 3))
		add_zone(corner, corner + kind[1], kind[0]).rotate_y(between(0, TAU))


## A ferry, a lift or a turntable, or all three at once.
func _add_platform():
	var platform := Platform.new()
	var collider := CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	collider.shape.size = Vector3(between(2, 4), between(0.2, 1), between(2, 4))
	platform.add_child(collider)
	platform.home = Vector3(between(-3, 3), between(0, 0.8), between(-3, 3))
	var ways := [0, 1, 2].map(func(_way): return float(random.randf() < 0.6))
	platform.swing = Vector3(between(-1.5, 1.5) * ways[0], between(0, 0.7) * ways[1], 0)
	platform.spin = between(-0.6, 0.6) * ways[2]
	platform.position = platform.home
	add_child(platform)
	platforms.append(platform)


## No face is steeper than 42°. Cells are 1 m or 0.5 m wide.
func _add_hills():
	var cell: float = [1.0, 0.5][random.randi() % 2]
	var points := int(2 * (YARD + 1) / cell) + 1
	var waves := [between(0.3, 0.8), between(0.3, 0.8), between(0, TAU), between(0, 0.45)]
	var hills := HeightMapShape3D.new()
	hills.map_width = points
	hills.map_depth = points
	var heights := PackedFloat32Array()
	for index in points * points:
		var at := Vector2(index % points, index / points) * cell
		var swell: float = sin(at.x * waves[0] + waves[2]) * cos(at.y * waves[1])
		heights.append(waves[3] * swell / cell + between(-0.14, 0.14))
	hills.map_data = heights
	var collider := add_box(Vector3.ONE, Vector3.ZERO).get_child(0)
	collider.shape = hills if build == Build.SHAPES else _hills_as_mesh(hills)
	collider.scale = Vector3.ONE * cell


## The same triangles as a mesh.
func _hills_as_mesh(hills: HeightMapShape3D) -> ConcavePolygonShape3D:
	var width := hills.map_width
	var heights := hills.map_data
	var centre := Vector3(width - 1, 0, hills.map_depth - 1) / 2.0
	var faces := PackedVector3Array()
	for z in hills.map_depth - 1:
		for x in width - 1:
			for corner in [[0, 0], [1, 0], [0, 1], [1, 0], [1, 1], [0, 1]]:
				var at := Vector2i(x + corner[0], z + corner[1])
				faces.append(Vector3(at.x, heights[at.y * width + at.x], at.y) - centre)
	var mesh := ConcavePolygonShape3D.new()
	mesh.set_faces(faces)
	return mesh
