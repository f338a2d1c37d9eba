extends "res://tests/stealth/guard_case.gd"
## The cone's mesh is compared with what its guard answers.

enum Drawn { NOTHING, STRIPED, SOLID }

var _guard: GuardVision
var _cone: LightfootCone
var _camera: Camera3D
var _probe: Croucher


class Croucher:
	extends Node3D

	var is_low := false

	func is_crouching() -> bool:
		return is_low


func before_each():
	add_floor()
	_camera = add(Camera3D.new(), {"position": Vector3.UP * 20, "rotation": Vector3.LEFT * PI / 2})
	_guard = add_guard({"position": Vector3.UP * 1.6, "view_distance": 10.0, "target_group": &""})
	_cone = add(LightfootCone.new(), {}, _guard)
	_probe = add(Croucher.new())
	add_target(_probe, {}, [0.0])


func test_it_is_drawn_where_sight_is_clear_in_a_room_with_pillars_and_low_walls():
	_furnish()
	await _compare(1000, 90)


func test_it_follows_a_tipped_view_a_flat_one_and_the_near_sense():
	_furnish()
	_guard.position.y = 3.0
	_guard.rotation_degrees = Vector3(-30, 15, 0)
	await _compare(300, 110)
	_guard.position.y = 1.6
	_guard.rotation = Vector3.ZERO
	_guard.vertical_angle = 40.0
	_guard.peripheral_angle = 150.0
	_guard.near_sense_radius = 3.0
	await _compare(300, 150)


func test_it_shows_grass_cover_and_smoke():
	add_cover(Vector3(2, 0.3, 2), Vector3(-2, 0.15, -4), {"crouch_only": true})
	add_cover(Vector3(1, 2, 2), Vector3(0, 1, -6))
	add_cover(Vector3(1, 3, 1), Vector3(2, 1.5, -4), {"blocks_sight": true})
	await _compare(400, 90)
	check_eq(_drawn_at(Vector3(-2, 0, -4)), Drawn.STRIPED)
	check_eq(_drawn_at(Vector3(0, 0, -6)), Drawn.NOTHING)
	check_eq(_drawn_at(Vector3(0, 0, -8)), Drawn.SOLID)
	check_eq(_drawn_at(Vector3(3, 0, -6)), Drawn.NOTHING)


func test_the_alert_level_colours_it_awareness_fills_it_and_the_player_does_not_cut_it():
	_guard.target_group = &"player"
	add_player()
	await ticks(6)
	var material: ShaderMaterial = _cone.mesh.surface_get_material(0)
	check_eq(material.get_shader_parameter("color"), _cone.calm_color)
	check_near(material.get_shader_parameter("filled"), 2.0, 1e-4)
	check_eq(_drawn_at(Vector3(0, 0, -6)), Drawn.SOLID)
	await ticks(24)
	check_eq(material.get_shader_parameter("color"), _cone.spotted_color)


func test_it_does_no_work_while_hidden_or_off_the_screen():
	_cone.hide()
	await ticks(2)
	check_eq(_cone.mesh, null)
	_cone.show()
	_camera.position.x = 100.0
	await ticks(2)
	check_eq(_cone.mesh, null)
	_camera.position.x = 0.0
	await ticks()
	check_eq(_drawn_at(AHEAD), Drawn.SOLID)
	_guard.enabled = false
	await ticks()
	check_eq(_cone.mesh.get_surface_count(), 0, "a guard that is off has no view")


func test_it_is_drawn_once_in_a_frame_of_four_ticks():
	await set_tick_rate(240)
	var shapes := {}
	for _tick in 17:
		_guard.view_distance += 0.5
		await ticks()
		shapes[_cone.mesh.get_aabb()] = true
	check_eq(shapes.size(), 5)


func test_a_copy_has_a_mesh_of_its_own():
	await ticks()
	var copy: GuardVision = add(_guard.duplicate(), {"rotation": Vector3.UP * PI})
	await ticks()
	check(copy.get_child(0).mesh != _cone.mesh)
	check_eq(_drawn_at(AHEAD), Drawn.SOLID)


func _furnish() -> void:
	add_box(Vector3(20, 3, 0.3), Vector3(0, 1.5, -9))
	for pillar: Vector2 in [Vector2(-1, -3), Vector2(3, -6), Vector2(-4.5, -6)]:
		add_box(Vector3(0.7, 3, 0.7), Vector3(pillar.x, 1.5, pillar.y), Vector3(0, 20, 0))
	add_box(Vector3(2, 1.0, 0.3), Vector3(1.2, 0.5, -3))
	add_box(Vector3(3, 0.7, 0.3), Vector3(-1, 0.35, -5.5), Vector3(0, -25, 0))
	add_box(Vector3(1.5, 1.2, 0.3), Vector3(1, 0.6, -6.5))


## A point may differ only if the guard's answer does too within one segment's width of it.
func _compare(count: int, fan_degrees: float) -> void:
	await ticks(2)
	var random := RandomNumberGenerator.new()
	random.seed = run_seed()
	var kinds := {}
	var at_edges := 0
	for _each in count:
		var point := bearing(
			random.randf_range(-0.7, 0.7) * fan_degrees, random.randf_range(0.2, 11)
		)
		var drawn := _drawn_at(point)
		kinds[drawn] = true
		if drawn != _seen_at(point):
			at_edges += 1
			var width := maxf(point.length() * deg_to_rad(fan_degrees) / _cone.segments, 0.1)
			check(_is_near(point, width, drawn), "%s is drawn %s" % [point, Drawn.find_key(drawn)])
	check_eq(kinds.size(), 3)
	check(at_edges < count * 0.05, "%d points differ" % at_edges)


func _is_near(point: Vector3, width: float, kind: Drawn) -> bool:
	for step in 64:
		if _seen_at(point + bearing(step * 22.5, width * (1 + (step >> 4)) / 4)) == kind:
			return true
	return false


func _seen_at(point: Vector3) -> Drawn:
	_probe.position = point
	for kind: Drawn in [Drawn.SOLID, Drawn.STRIPED]:
		_probe.is_low = kind == Drawn.SOLID
		_probe.get_child(0).position.y = 0.45 if _probe.is_low else 0.9
		if _guard.check_sight(_probe) == GuardVision.SIGHT_CLEAR:
			return kind
	return Drawn.NOTHING


func _drawn_at(point: Vector3) -> Drawn:
	var arrays := _cone.mesh.surface_get_arrays(0)
	var corners: PackedVector3Array = _cone.global_transform * arrays[Mesh.ARRAY_VERTEX]
	for index in range(0, corners.size(), 3):
		if Geometry3D.segment_intersects_triangle(
			point + Vector3.UP * 0.1, point, corners[index], corners[index + 1], corners[index + 2]
		):
			return Drawn.STRIPED if arrays[Mesh.ARRAY_TEX_UV][index].y > 0.5 else Drawn.SOLID
	return Drawn.NOTHING
