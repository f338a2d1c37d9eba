extends MeshInstance3D
## LightfootCone's fan in typed GDScript, for a level guard with a round cone: the same search along
## each spoke, with one reused query. It leaves out cover, and the backs of one-sided meshes.

const PRECISION := 0.03
const HEIGHTS: Array[float] = [0.9, 0.45]
const SEGMENTS := 48

var view_distance := 10.0
var view_angle := 90.0

var _query := PhysicsRayQueryParameters3D.new()
var _space: PhysicsDirectSpaceState3D
var _fan := ArrayMesh.new()
var _eye: Vector3
var _start: Vector3
var _direction: Vector3


func _physics_process(_delta: float) -> void:
	_space = get_world_3d().direct_space_state
	_eye = global_position
	var feet := _hit(_eye, _eye + Vector3.DOWN * view_distance)
	var half := deg_to_rad(view_angle / 2.0)
	var corners := PackedVector3Array()
	var uvs := PackedVector2Array()
	for index in SEGMENTS + 1:
		var yaw := lerpf(-half, half, float(index) / SEGMENTS)
		_direction = -global_basis.z.rotated(Vector3.UP, yaw)
		var side := _direction.cross(Vector3.UP) * half / SEGMENTS
		for height in HEIGHTS:
			_start = feet + Vector3.UP * height
			var drop := _eye.y - _start.y
			var near := drop / sqrt(maxf((cos(yaw) / cos(half)) ** 2 - 1.0, 1e-6))
			for span in _clear_spans(near, sqrt(view_distance ** 2 - drop ** 2)):
				for corner: int in [0, 1, 3, 0, 3, 2]:
					var way := _direction + side * (1.0 if corner > 1 else -1.0)
					corners.append(to_local(feet + way * span[corner & 1]))
					uvs.append(Vector2(span[corner & 1], height))
	_fan.clear_surfaces()
	if not corners.is_empty():
		var arrays := []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = corners
		arrays[Mesh.ARRAY_TEX_UV] = uvs
		_fan.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	mesh = _fan


func _clear_spans(start: float, far: float) -> Array[Vector2]:
	var spans: Array[Vector2] = []
	while far > start:
		var obstacle := _hit(_eye, _at(far))
		if obstacle.is_finite():
			var behind := maxf(_distance(obstacle) + PRECISION, start)
			var is_lintel := behind < far and _is_clear(behind)
			far = _edge(behind, far).x if is_lintel else _distance(obstacle) - PRECISION
			continue
		var wall := _hit(_at(far), _at(start))
		var near := minf(_distance(wall) + PRECISION if wall.is_finite() else start, far)
		var edge := Vector2(near, near - 2.0 * PRECISION) if _is_clear(near) else _edge(far, near)
		spans.append(Vector2(edge.x, far))
		far = edge.y
	return spans


func _edge(clear: float, hidden: float) -> Vector2:
	while absf(clear - hidden) > PRECISION:
		var middle := (clear + hidden) / 2.0
		if _is_clear(middle):
			clear = middle
		else:
			hidden = middle
	return Vector2(clear, hidden)


func _is_clear(distance: float) -> bool:
	return not _hit(_eye, _at(distance)).is_finite()


func _at(distance: float) -> Vector3:
	return _start + _direction * distance


func _distance(point: Vector3) -> float:
	return (point - _start).dot(_direction)


func _hit(from: Vector3, to: Vector3) -> Vector3:
	_query.from = from
	_query.to = to
	return _space.intersect_ray(_query).get("position", Vector3.INF)
