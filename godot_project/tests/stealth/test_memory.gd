extends "res://tests/stealth/guard_case.gd"
## Rust's heap is counted by the unoptimised library, and the engine's by the editor's build.

const ONE_PHYSICS_ENGINE := true

var _hud_mode := Hud.process_mode


func test_a_quiet_tick_allocates_nothing_in_rust():
	for index in 200:
		add_guard({"position": Vector3(index, 0, 0), "rotation": Vector3(0, PI, 0)})
	add_target(add_player(), {}, [0.5, 1.5])
	await _check_no_allocations()


func test_neither_does_a_busy_tick_with_no_news():
	Lightfoot.ray_budget = 30
	add_lamp(DirectionalLight3D.new(), {"shadow_enabled": true})
	add_box(Vector3.ONE, Vector3(1, 0.5, -1.5))
	for index in 40:
		add_guard({"position": Vector3(index * 0.05, 0, 0), "min_light_level": 0.1})
	add_player()
	await _check_no_allocations()
	check_eq(Lightfoot.get_ray_count(), 30)


func test_a_guard_takes_under_two_kilobytes_beyond_a_plain_node():
	const COUNT := 2000
	add_point()
	# Shared tables keep their largest size, so their growth would count only if this ran first.
	var spare := range(2 * COUNT).map(func(_each): return add(GuardVision.new()))
	await ticks(2)
	for guard in spare:
		guard.free()
	await ticks(2)
	var sizes := []
	for kind in [Node3D, GuardVision]:
		var before := _bytes_in_use()
		for _each in COUNT:
			add_child(kind.new())
		await ticks(2)
		sizes.append(float(_bytes_in_use() - before) / COUNT)
	print("a guard with a target in sight takes %d bytes more" % (sizes[1] - sizes[0]))
	check(sizes[1] > sizes[0] and sizes[1] - sizes[0] < 2048, "%s" % [sizes])


func test_memory_is_flat_over_100000_spawns_and_frees():
	add_guard({"position": FAR})
	var player := add_point(BEHIND)
	var after_warm_up := []
	for batch in 200:
		var crowd := add(Node3D.new())
		for _each in 500:
			crowd.add_child(GuardVision.new())
		player.position = BEHIND if batch % 10 else AHEAD
		await ticks()
		crowd.free()
		if batch == 19:
			after_warm_up = [_bytes_in_use(), Performance.get_monitor(Performance.OBJECT_COUNT)]
	var growth: int = _bytes_in_use() - after_warm_up[0]
	print("growth over the last 90,000: %d bytes" % growth)
	check(growth < 4096, "grew by %d bytes" % growth)
	check_eq(Performance.get_monitor(Performance.OBJECT_COUNT), after_warm_up[1])


func _check_no_allocations() -> void:
	# The sample's HUD asks for the player's watchers on every frame, which is no part of a tick.
	Hud.process_mode = PROCESS_MODE_DISABLED
	await ticks(60)
	var before: int = Lightfoot.get("_debug_allocations")
	var cost_of_asking: int = Lightfoot.get("_debug_allocations") - before
	before = Lightfoot.get("_debug_allocations")
	check(before > 0)
	await ticks(100)
	check_eq(Lightfoot.get("_debug_allocations") - before - cost_of_asking, 0)
	Hud.process_mode = _hud_mode


func _bytes_in_use() -> int:
	return OS.get_static_memory_usage() + Lightfoot.get("_debug_live_bytes")
