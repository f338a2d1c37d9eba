extends "res://tests/kit/kit_case.gd"

const RENDERED := true
const ONE_PHYSICS_ENGINE := true


## The brightness at each point, seen from the side against black.
func _brightness_at(points: Array) -> Array:
	var camera := get_viewport().get_camera_3d()
	for _each in 3:
		await RenderingServer.frame_post_draw
	var image := get_viewport().get_texture().get_image()
	var scale_up := Vector2(image.get_size()) / get_viewport().get_visible_rect().size
	var pixel := func(point): return image.get_pixelv(camera.unproject_position(point) * scale_up)
	return points.map(func(point): return pixel.call(point).get_luminance())


func test_a_wall_cuts_the_lanterns_beam_off():
	yard.add("guard")
	var camera := Camera3D.new()
	camera.set_orthogonal(6.0, 0.1, 20.0)
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	add_child(camera)
	camera.look_at_from_position(Vector3(8, 1.2, -2), Vector3(0, 1.2, -2))
	var points := [Vector3(0, 1.65, -0.9), Vector3(0, 1.2, -3)]
	var open := await _brightness_at(points)
	check(open[0] > 0.1 and open[1] > 0.1, "the beam shows: %s" % [open])

	var wall := MeshInstance3D.new()
	wall.mesh = BoxMesh.new()
	wall.mesh.size = Vector3(8, 6, 0.2)
	wall.position.z = -2.0
	add_child(wall)
	var cut := await _brightness_at(points)
	check_near(cut[0], open[0], 0.02, "before the wall")
	check_near(cut[1], 0.0, 0.01, "behind it")
