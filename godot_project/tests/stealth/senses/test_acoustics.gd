extends "res://tests/stealth/guard_case.gd"
## The guard's ear is 1 m above the origin, and most noises are level with it, 7 m ahead.

const EAR := Vector3(0, 1, 0)
const NOISE := Vector3(0, 1, -7)

var _acoustics: LightfootAcoustics
var _guard: GuardVision
var _source: Node3D


func before_each():
	add_floor()
	_acoustics = add(LightfootAcoustics.new())
	_guard = add_guard({"position": EAR, "target_group": &""})
	_source = add(Node3D.new())


func test_loudness_falls_evenly_to_nothing_at_the_radius():
	check_near(_loudness(10), 0.3, 1e-5)
	check_eq(_loudness(7), 0.0)
	_guard.hearing_scale = 2.0
	check_near(_loudness(7), 0.5, 1e-5)


func test_a_wall_muffles_and_a_post_does_not():
	var wall := _wall(-3)
	check(not await _hears(10))
	wall.free()
	add_box(Vector3(0.1, 3, 0.1), Vector3(0, 1.5, -3))
	check(await _hears(10))
	_acoustics.free()
	check(not await _hears(10), "without acoustics, the post muffles")


func test_width_counts_wherever_the_line_meets_an_obstacle():
	for share: float in [-0.45, 0.0, 0.3]:
		for size: Vector2 in [Vector2(0.45, 3), Vector2(0.55, 3), Vector2(3, 0.45)]:
			var middle := Vector3(size.x * share, 1 + size.y * share, -3)
			var obstacle := add_box(Vector3(size.x, size.y, 0.1), middle)
			check_eq(
				_loudness(10) == 0.0, size[size.min_axis_index()] > 0.5, "%s at %s" % [size, share]
			)
			obstacle.free()


func test_each_wall_muffles_again():
	_wall(-2)
	check(await _hears(15))
	_wall(-3.5)
	_wall(-5)
	check(not await _hears(15))
	check_near(_loudness(80), 1 - 7.0 / 10, 1e-5)


func test_walls_of_one_mesh_count_one_by_one_and_touching_boxes_count_once():
	var walls := add(CSGCombiner3D.new(), {"use_collision": true})
	for z: float in [-2, -5]:
		add(CSGBox3D.new(), {"size": Vector3(9, 4, 0.8), "position": Vector3(0, 1, z)}, walls)
	await ticks(2)
	check_near(_loudness(40), 1 - 7.0 / 10, 1e-5)
	walls.free()
	_wall(-3)
	_wall(-3.2)
	check_near(_loudness(20), 1 - 7.0 / 10, 1e-5)


func test_a_one_sided_mesh_muffles_from_both_sides():
	for degrees: float in [0, 180]:
		var sheet := add_box(Vector3.ONE, Vector3(0.3, 1, -3), Vector3(0, degrees, 0))
		var quad := QuadMesh.new()
		quad.size = Vector2(6, 6)
		sheet.get_child(0).shape = quad.create_trimesh_shape()
		check_near(_loudness(20), 0.3, 1e-5)
		sheet.free()


func test_a_walls_own_muffling_replaces_the_guards():
	var wall := _wall(-3)
	wall.set_meta("lightfoot_muffling", 0.7)
	check_near(_loudness(20), 0.5, 1e-5)
	wall.set_meta("lightfoot_muffling", 0)
	check_eq(_loudness(1000), 0.0)
	wall.set_meta("lightfoot_muffling", "thick")
	expect_error("lightfoot_muffling: thick is not a number from 0 to 1")
	for _twice in 2:
		check_near(_loudness(20), 0.3, 1e-5)


func test_a_bystander_is_no_wall():
	add_body(Vector3(0, 0, -3))
	check_near(_loudness(10), 0.3, 1e-5)


func test_a_noise_goes_through_a_doorway_until_the_door_closes():
	await _add_wall_with_doorway()
	check(await _hears(12))
	var around := 2 * Vector2(3.5, 3.3).length() + 0.4
	check_near(_loudness(12), 1 - around / 12, 0.01)
	_acoustics.navigation_layers = 2
	check(not await _hears(12), "on other layers there is only the way through")
	_acoustics.navigation_layers = 1
	add_box(Vector3(1.5, 3, 0.1), Vector3(3.95, 1.5, -3.5))
	check(not await _hears(12))


func test_the_louder_way_wins():
	var wall := await _add_wall_with_doorway()
	wall.set_meta("lightfoot_muffling", 0.9)
	check_near(_loudness(12), 1 - 7 / (12 * 0.9), 1e-5)


func test_a_faint_tap_does_not_pull_a_guard_off_a_crash():
	var signals := watch(_guard)
	await _hears(30)
	await ticks(5)
	await _tap()
	check_eq(signals.count("noise_heard"), 2)
	check_eq(_guard.interest_position, NOISE)
	await ticks(111)
	await _tap()
	check_eq(_guard.interest_position, NOISE, "at 1.97 s")
	await ticks(1)
	await _tap()
	check_eq(_guard.interest_position, BEHIND, "at 2 s")
	await _hears(30)
	check_eq(_guard.interest_position, NOISE, "a louder one takes over at once")


func test_attention_is_in_a_snapshot():
	await _hears(30)
	var saved := _guard.capture_snapshot()
	_guard.forget_all()
	await _tap()
	check_eq(_guard.interest_position, BEHIND)
	check_eq(_guard.restore_snapshot(saved), OK)
	await _tap()
	check_eq(_guard.interest_position, NOISE)


func test_acoustics_of_another_world_change_nothing():
	_acoustics.reparent(add(SubViewport.new(), {"own_world_3d": true}))
	add_box(Vector3(0.1, 3, 0.1), Vector3(0, 1.5, -3))
	check(not await _hears(10))


func test_bad_values_get_one_error_each():
	expect_error("min_wall_width: -1 is outside")
	_acoustics.min_wall_width = -1
	check_eq(_acoustics.min_wall_width, 0.5)
	expect_error("get_loudness(radius)")
	expect_error("get_loudness(location)")
	expect_error("get_loudness(guard)")
	check_eq(_loudness(NAN) + _acoustics.get_loudness(Vector3.INF, 1, _guard), 0.0)
	check_eq(_acoustics.get_loudness(NOISE, 10, null), 0.0)


func _wall(z: float) -> StaticBody3D:
	return add_box(Vector3(20, 4, 0.2), Vector3(0, 2, z))


## The wall is at z = -3.5, and the way through its doorway is from x = 3.5 to 4.4.
func _add_wall_with_doorway() -> StaticBody3D:
	add_box(Vector3(6, 4, 0.2), Vector3(7.7, 2, -3.5))
	var mesh := NavigationMesh.new()
	var corners := PackedVector3Array()
	for z: float in [5, -3.3, -3.7, -10]:
		for x: float in [-5, 3.5, 4.4]:
			corners.append(Vector3(x, 0.2, z))
	mesh.vertices = corners
	for first: int in [0, 1, 4, 6, 7]:
		mesh.add_polygon([first, first + 3, first + 4, first + 1])
	var region := add(NavigationRegion3D.new(), {"navigation_mesh": mesh})
	var map := get_world_3d().navigation_map
	while (
		NavigationServer3D.map_get_iteration_id(map) == 0
		or NavigationServer3D.map_get_closest_point_owner(map, EAR) != region.get_rid()
	):
		OS.delay_msec(1)
		await ticks()
	return add_box(Vector3(13.2, 4, 0.2), Vector3(-3.4, 2, -3.5))


func _loudness(radius: float) -> float:
	return _acoustics.get_loudness(NOISE, radius, _guard)


func _hears(radius: float) -> bool:
	var signals := watch(_guard)
	Lightfoot.make_noise(NOISE, radius, _source)
	await ticks()
	return signals.count("noise_heard") == 1


func _tap() -> void:
	Lightfoot.make_noise(BEHIND, 4, _source)
	await ticks()
