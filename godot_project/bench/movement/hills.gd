extends StaticBody3D
## Rolling ground as one triangle mesh. It is below `TOP`, and nowhere steeper than 35°.

const TOP := 1.0


func _init(size: Vector2, cell: float) -> void:
	var faces := PackedVector3Array()
	var corners := PackedVector2Array([Vector2.ZERO, Vector2.RIGHT, Vector2.DOWN])
	corners.append_array([Vector2.RIGHT, Vector2.ONE, Vector2.DOWN])
	for x in int(size.x / cell):
		for z in int(size.y / cell):
			for corner in corners:
				var at := (Vector2(x, z) + corner) * cell - size / 2.0
				var swell := 0.8 * sin(at.x * 0.5) * cos(at.y * 0.4)
				faces.append(Vector3(at.x, swell + 0.1 * sin(at.x * 2.1 + at.y * 1.6), at.y))
	var mesh := ConcavePolygonShape3D.new()
	mesh.set_faces(faces)
	var collider := CollisionShape3D.new()
	collider.shape = mesh
	add_child(collider)
