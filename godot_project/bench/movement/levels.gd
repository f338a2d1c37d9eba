extends RefCounted
## Levels like those that games have. Each is square, walled in, and centred on the origin.

const WIDTH := 56
## No floor is higher.
const TOP := 4.0
const CHUNK := 8


## Terraces of 1 m cubes, some thousands of them, in one body for each chunk as a GridMap has them.
static func of_boxes() -> Node3D:
	var level := _walled()
	var cube := BoxShape3D.new()
	var chunks: Dictionary[Vector2i, StaticBody3D] = {}
	for x in WIDTH:
		for z in WIDTH:
			var key := Vector2i(Vector2(x, z) / CHUNK)
			if key not in chunks:
				chunks[key] = StaticBody3D.new()
				level.add_child(chunks[key])
			var storey := roundi(1.0 + 1.2 * sin(x * 0.25) * cos(z * 0.2))
			for y: int in [storey - 1, storey]:
				var centre := Vector3(x + 0.5 - WIDTH / 2.0, y - 0.5, z + 0.5 - WIDTH / 2.0)
				_add_shape(chunks[key], cube, centre)
	return level


## A floor of bevelled slabs, each a triangle mesh, with smaller ones strewn over it.
static func of_meshes() -> Node3D:
	var level := _walled()
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var tile := _slab(CHUNK / 2.0 + 0.1)
	for x in range(0, WIDTH, CHUNK):
		for z in range(0, WIDTH, CHUNK):
			var corner := Vector3(x - WIDTH / 2.0, -0.5, z - WIDTH / 2.0)
			_add_body(level, tile, corner + Vector3(1, 0, 1) * CHUNK / 2.0)
	var platforms: Array[Shape3D] = [_slab(1.0), _slab(1.5)]
	for index in 80:
		var place := Vector3(random.randf() - 0.5, 0.0, random.randf() - 0.5) * WIDTH
		place.y = index % 3 * 0.5
		_add_body(level, platforms[index % 2], place).rotate_y(random.randf() * TAU)
	return level


static func _walled() -> Node3D:
	var level := Node3D.new()
	for side: Vector3 in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
		var wall := BoxShape3D.new()
		wall.size = Vector3(WIDTH, 40, WIDTH) - side.abs() * (WIDTH - 1)
		_add_body(level, wall, side * (WIDTH + 1) / 2.0)
	return level


## Half a metre thick, with its corners cut off, and its upper and lower edges too.
static func _slab(half_width: float) -> Shape3D:
	var rings: Array[PackedVector3Array] = []
	# Each has how far it is set in, and its height.
	for ring: Vector2 in [Vector2(0.1, 0), Vector2(0, 0.2), Vector2(0, 0.45), Vector2(0.05, 0.5)]:
		var far := half_width - ring.x
		var points := PackedVector3Array()
		for side in 4:
			for point: Vector3 in [Vector3(far, 0, far - 0.2), Vector3(far - 0.05, 0, far - 0.05)]:
				points.append(point.rotated(Vector3.DOWN, side * PI / 2) + Vector3.UP * ring.y)
			points.append(Vector3(far - 0.2, ring.y, far).rotated(Vector3.DOWN, side * PI / 2))
		rings.append(points)
	var faces := PackedVector3Array()
	for index in rings[0].size():
		for ring in rings.size() - 1:
			var lower := rings[ring]
			var upper := rings[ring + 1]
			faces.append_array([lower[index - 1], lower[index], upper[index]])
			faces.append_array([lower[index - 1], upper[index], upper[index - 1]])
		faces.append_array([rings[-1][index - 1], rings[-1][index], Vector3.UP * 0.5])
		faces.append_array([rings[0][index], rings[0][index - 1], Vector3.ZERO])
	var mesh := ConcavePolygonShape3D.new()
	mesh.set_faces(faces)
	return mesh


static func _add_body(level: Node3D, shape: Shape3D, place: Vector3) -> Node3D:
	var body := StaticBody3D.new()
	body.position = place
	_add_shape(body, shape, Vector3.ZERO)
	level.add_child(body)
	return body


static func _add_shape(body: Node3D, shape: Shape3D, place: Vector3) -> void:
	var collider := CollisionShape3D.new()
	collider.shape = shape
	collider.position = place
	body.add_child(collider)
