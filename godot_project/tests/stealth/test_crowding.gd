extends "res://tests/stealth/guard_case.gd"
## No number of other things hides a cover, a wall or a noise.


func _add_pickup(at: Vector3, size: Vector3) -> void:
	var area := add(Area3D.new(), {"position": at, "collision_mask": 0})
	add(CollisionShape3D.new(), {"shape": BoxShape3D.new()}, area).shape.size = size


func test_covers_count_among_many_areas():
	var guard := add_guard()
	add_point()
	for half in 2:
		add_cover(Vector3.ONE, AHEAD, {"visibility_scale": 0.5})
		for _each in 150:
			_add_pickup(AHEAD, Vector3.ONE)
	await ticks(2)
	check_near(guard.time_to_spot_at(AHEAD), 4.0 * guard.time_to_spot_player, 1e-4)


func test_smoke_blocks_behind_many_areas():
	var guard := add_guard({"view_distance": 30.0})
	var player := add_point(Vector3.FORWARD * 20.0)
	for index in 100:
		_add_pickup(Vector3.FORWARD * (1.0 + index * 0.1), Vector3(1, 1, 0.05))
	var smoke := add_cover(Vector3.ONE, Vector3.FORWARD * 15.0, {"blocks_sight": true})
	await ticks(2)
	check_eq(guard.get_blocker(player), smoke)


func test_a_wall_muffles_between_many_posts():
	var guard := add_guard()
	var acoustics := add(LightfootAcoustics.new())
	for index in 40:
		for start in [1.0, 11.0]:
			add_box(Vector3(0.05, 3, 0.05), Vector3.FORWARD * (start + index * 0.2))
	add_box(Vector3(9, 9, 0.2), Vector3.FORWARD * 10.0)
	await ticks(2)
	var loudness: float = acoustics.get_loudness(Vector3.FORWARD * 20.0, 100.0, guard)
	check_near(loudness, 1.0 - 20.0 / (100.0 * guard.wall_muffling), 0.01)


func test_every_noise_of_a_tick_is_heard_and_can_be_saved():
	var guard := add_guard()
	var seen := watch(guard, ["noise_heard"])
	for index in 300:
		Lightfoot.make_noise(AHEAD + Vector3.RIGHT * index * 0.01, 9.0, self)
	check_eq(guard.restore_snapshot(guard.capture_snapshot()), OK)
	await ticks()
	check_eq(seen.count("noise_heard"), 300)
