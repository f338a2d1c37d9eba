extends "res://tests/stealth/guard_case.gd"
## `light_level` is computed without a GPU. It must rank places as the renderer's picture does.

const RENDERED := true
const ONE_PHYSICS_ENGINE := true
const PIXELS := 256
const WIDTH := 20.0


func test_light_level_ranks_the_floor_as_a_screenshot_does():
	var view := add(SubViewport.new(), {"size": Vector2i.ONE * PIXELS, "own_world_3d": true})
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var camera := _build_scene(view)
	for _frame in 3:
		await RenderingServer.frame_post_draw
	var picture: Image = view.get_texture().get_image()
	await ticks()

	var target := add_target(add(Node3D.new(), {}, view))
	var computed := []
	var shown := []
	for x in range(4, PIXELS, 8):
		for y in range(4, PIXELS, 8):
			var place := camera.project_position(Vector2(x + 0.5, y + 0.5), camera.position.y)
			target.get_parent().position = place
			# Dark and clipped pixels would agree too easily.
			var brightness := picture.get_pixel(x, y).srgb_to_linear().get_luminance()
			if maxf(brightness, target.light_level) > 0.01:
				computed.append(target.light_level)
				shown.append(brightness)
	var agreement := _correlation(_ranks(computed), _ranks(shown))
	print("rank correlation %.3f over %d points" % [agreement, shown.size()])
	check(shown.size() > 500, "only %d points are lit" % shown.size())
	check(agreement >= 0.9, "the rank correlation is %s" % agreement)


## Seen from just under the crates, so that the picture holds only the floor.
func _build_scene(view: SubViewport) -> Camera3D:
	var down := Vector3(-PI / 2, 0, 0)
	var ground := PlaneMesh.new()
	ground.size = Vector2.ONE * WIDTH
	ground.material = StandardMaterial3D.new()
	ground.material.metallic_specular = 0.0
	add(MeshInstance3D.new(), {"mesh": ground}, view)
	for place in [Vector3(-3, 1.5, -4), Vector3(4, 2, 3), Vector3(-5, 1.5, 4), Vector3(6, 2, -6)]:
		var crate := add_box(Vector3.ONE, place)
		add(MeshInstance3D.new(), {"mesh": BoxMesh.new()}, crate)
		crate.reparent(view)
	var lamps := [
		[OmniLight3D, {"position": Vector3(-4, 4, -5), "omni_range": 9.0, "light_energy": 2.5}],
		[
			OmniLight3D,
			{"position": Vector3(-5, 3, 6), "omni_range": 7.0, "light_color": Color.ORANGE}
		],
		[
			OmniLight3D,
			{"position": Vector3(6, 3, -4), "omni_attenuation": 2.0, "light_energy": 4.0}
		],
		[
			SpotLight3D,
			{
				"position": Vector3(5, 6, 4),
				"rotation": down,
				"spot_range": 12.0,
				"light_energy": 3.0
			}
		],
		[DirectionalLight3D, {"rotation": Vector3(-1.2, 0.5, 0), "light_energy": 0.04}],
	]
	for lamp: Array in lamps:
		var light := add_lamp(lamp[0].new(), lamp[1])
		light.shadow_enabled = true
		light.reparent(view)
	var darkness := Environment.new()
	darkness.ambient_light_source = Environment.AMBIENT_SOURCE_DISABLED
	darkness.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	var camera := add(Camera3D.new(), {"position": Vector3.UP * 0.5, "rotation": down}, view)
	camera.set_orthogonal(WIDTH, 0.05, 5.0)
	camera.environment = darkness
	return camera


## Equal values share the mean of their ranks.
func _ranks(values: Array) -> Array:
	var sorted := values.duplicate()
	sorted.sort()
	return values.map(func(each): return (sorted.bsearch(each) + sorted.bsearch(each, false)) / 2.0)


func _correlation(a: Array, b: Array) -> float:
	var mean := a.size() / 2.0
	var sums := Vector3.ZERO
	for index in a.size():
		var pair := Vector2(a[index] - mean, b[index] - mean)
		sums += Vector3(pair.x * pair.y, pair.x * pair.x, pair.y * pair.y)
	return sums.x / sqrt(sums.y * sums.z)
