extends "res://tests/stealth/guard_case.gd"

const THREADED_PHYSICS := true


func test_guards_give_the_same_result():
	var seen := range(20).map(func(_index): return watch(add_guard()))
	var blocked := watch(
		add_guard({"position": Vector3(3, 0, -3), "rotation": Vector3(0, PI / 2, 0)})
	)
	add_box(Vector3(0.2, 4, 1), Vector3(2, 0, -3))
	add_player()
	await ticks(40)
	for each in seen:
		check_eq(each.ticks("player_spotted"), [30])
	check_eq(blocked.names(), [])


func test_a_query_outside_the_physics_step_says_so():
	var guard := add_guard()
	var player := add_point()
	await get_tree().process_frame
	expect_error("only during the physics step", 4)
	check(not guard.can_see(player))
	check_eq(guard.time_to_spot_at(AHEAD), INF)
	check_eq(Lightfoot.get_light_level(AHEAD, self), 0.0)
	guard.step(TICK)


func test_noises_and_light_gems_work_from_any_frame():
	var heard := watch(add_guard())
	var target := add_target(add_point(BEHIND))
	add_lamp(DirectionalLight3D.new(), {"light_energy": 0.5})
	await get_tree().process_frame
	Lightfoot.make_noise(BEHIND, 4.0, self)
	check(target.light_level <= 0.5)
	await ticks()
	await get_tree().process_frame
	check_eq(heard.count("noise_heard"), 1)
	check_near(target.light_level, 0.5, 1e-5)
