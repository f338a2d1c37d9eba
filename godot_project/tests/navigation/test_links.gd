extends "res://tests/navigation/navigation_case.gd"
## LightfootLinks.

const OUTDATED := "has changed since the links were baked"

var _mover: VariableJumpBody
var _links: LightfootLinks


func test_it_lists_each_kind_of_move_and_says_when_it_has_baked():
	_build_banks()
	course.block(Vector3(-3, 0, -6), Vector3(3, 4, -8))
	course.ladder(Vector3(0, 0, -6), 4)
	var signals := watch(_links)
	_links.bake()
	await _links.baked
	var kinds := {}
	for link in _links.get_links():
		kinds[String(link.kind)] = link
	check(kinds.has_all(["jump", "drop", "Climb"]) and kinds.size() == 3, str(kinds.keys()))
	check_near(absf(kinds.Climb.to.y - kinds.Climb.from.y), 4.0, 0.01)
	check_near(kinds.Climb.seconds, 4.0 / 2.0, 1.2)
	await ticks(5)
	check_eq(signals.names(), ["baked"])


func test_spacing_sets_how_many_there_are():
	_build_banks()
	var usual := _links.get_links().size()
	check_near(usual, 2 * 6 / 1.5, 1.0)
	_links.spacing = 0.5
	check_near(_links.get_links().size(), 3 * usual, 3.0)


func test_godots_agents_get_them_only_on_their_layer():
	_build_banks()
	course.bake()
	var far_side := Vector3(0, 0, -5)
	await _until_served(func(): return _path_end(1 | 1 << 15).distance_to(far_side) < 1)
	check(_path_end(1).z > 0)
	_links.navigation_layers = 2
	await _until_served(func(): return _path_end(3).z < 0)
	check(_path_end(1 | 1 << 15).z > 0)
	_links.free()
	await _until_served(func(): return _path_end(3).z > 0)


func test_a_link_is_withdrawn_when_the_level_cuts_it():
	_build_banks()
	course.bake()
	await _until_served(func(): return _path_end(0xffff).z < 0)
	_mover.free()
	course.block(Vector3(-9, -3, -1.4), Vector3(9, 6, -1.6))
	await _until_served(func(): return _path_end(0xffff).z > 0)
	check_eq(_links.get_links(), [])


func test_a_stored_bake_gives_the_same_links_and_the_same_trip_without_a_word():
	var results := []
	var data := PackedByteArray()
	for _each in 2:
		new_course(20, Course.Medium.CSG)
		_build_banks()
		_links.data = data
		await ticks(10)
		results.append([(await arrive(_mover, Vector3(1, 0, -5))).path, _links.get_links()])
		_links.bake()
		await _links.baked
		check(data.is_empty() or data == _links.data, "a bake is the same each time")
		data = _links.data
	check_eq(results[1], results[0])


func test_an_outdated_bake_is_not_trusted():
	_build_banks()
	_links.bake()
	await _links.baked
	var data := _links.data
	expect_warning(OUTDATED, 3)
	for change in ["gap", "wall", "tuning"]:
		new_course()
		_build_banks(7.0 if change == "gap" else 3.0)
		if change == "wall":
			course.block(Vector3(-9, -3, -1.4), Vector3(9, 6, -1.6))
		elif change == "tuning":
			_mover.jump_height = 0.1
		_links.data = data
		await ticks(10)
		check_eq(_links.get_links(), [], change)
		check_eq(time_to(_mover, Vector3(0, 0, -7.5)), INF, change)
		check_eq(NavigationServer3D.map_get_links(get_world_3d().navigation_map), [], change)


func test_damaged_data_and_a_missing_mover_are_refused():
	_build_banks()
	_links.bake()
	await _links.baked
	var data := _links.data
	var damaged := data.duplicate()
	damaged[20] ^= 1
	expect_error("data: it is damaged")
	_links.data = damaged
	check_eq(_links.data, data)
	expect_error("spacing: 0 is outside")
	_links.spacing = 0
	_links.mover = null
	expect_error("It has no mover", 2)
	_links.bake()
	check_eq(_links.get_links(), [])


func test_the_real_mover_makes_every_link_of_a_random_level():
	tick_limit = 400_000
	var random := RandomNumberGenerator.new()
	var count := 0
	for level in 20 if is_long() else 1:
		random.seed = run_seed() * 100 + level
		new_course()
		_scatter(random)
		var body = VariableJumpBody.new() if level % 2 == 0 else DoubleJumpCharacter.new()
		var mover := course.walker(Vector3.UP * 20, ["LedgeGrab"] if level % 4 < 2 else [], body)
		mover.walk_speed = random.randf_range(3.5, 5.5)
		mover.auto_step = false
		_add_links(mover)
		await ticks(5)
		for link in _links.get_links():
			count += 1
			for speed in [0.0, mover.walk_speed]:
				_make(mover, link, speed)
	check(count > 30, "%d links" % count)


## It sets out at `speed` towards the far end, and has to get there with no miss.
func _make(mover: Node3D, link: Dictionary, speed: float):
	var navigator := navigator_of(mover)
	var way: Vector3 = (link.to - link.from).slide(Vector3.UP).normalized()
	navigator.stop()
	mover.teleport(link.from + Vector3.UP * 0.02)
	for _each in 6:
		mover.step(1.0 / 60)
	mover.velocity = way * speed
	navigator.go_to(link.to, 0.4)
	var seconds := 0.0
	while navigator.status == MOVING and seconds < link.seconds + 3.0:
		mover.step(1.0 / 60)
		seconds += 1.0 / 60
	check_eq(navigator.status, ARRIVED, "%s at %s m/s ends at %s" % [link, speed, mover.position])


## Blocks of any size, turn and height, some of them tilted, over nothing.
func _scatter(random: RandomNumberGenerator):
	for index in 9:
		var size := Vector3(random.randf_range(1, 3), random.randf_range(0.3, 4), 0)
		size.z = random.randf_range(1, 3)
		var body := course.block(Vector3.ZERO, size)
		body.position = Vector3(index % 3, 0, index / 3) * 4.0
		body.position += Vector3(random.randf(), random.randf() * 2.5 - size.y / 2, random.randf())
		body.rotation = Vector3(random.randf() * 0.25 * (index % 2), random.randf() * TAU, 0)


func _build_banks(gap := 3.0):
	course.block(Vector3(-3, -1, 0), Vector3(3, 0, 5))
	course.block(Vector3(-3, -1, -gap), Vector3(3, 0, -gap - 5))
	_mover = course.walker(Vector3(0, 0, 3), ["Climb"])
	_add_links(_mover)


func _add_links(mover: Node3D):
	_links = LightfootLinks.new()
	_links.mover = mover
	course.add_child(_links)


## Where Godot's own path over the gap ends.
func _path_end(layers: int) -> Vector3:
	var map := get_world_3d().navigation_map
	if NavigationServer3D.map_get_iteration_id(map) == 0:
		return Vector3.ZERO
	var path := NavigationServer3D.map_get_path(
		map, Vector3(0, 0, 3), Vector3(0, 0, -5), true, layers
	)
	return path[-1] if path else Vector3.ZERO


## The server builds its map on other threads.
func _until_served(holds: Callable):
	while not holds.call():
		OS.delay_msec(1)
		await ticks()
	check(true)
