extends "res://tests/stealth/guard_case.gd"


func test_a_thousand_guards_share_fifty_rays():
	Lightfoot.ray_budget = 50
	var gained := []
	var spotted := []
	for _each in 1000:
		var guard := add_guard()
		guard.sight_gained.connect(func(_player): gained.append(tick))
		guard.player_spotted.connect(func(_player): spotted.append(tick))
	add_player()
	for _each in 70:
		await ticks()
		check_eq(Lightfoot.get_ray_count(), 50)
	check_eq([gained.size(), gained.max()], [1000, 20])
	check_eq(spotted.size(), 1000)
	check(spotted.min() >= 30, "spotted early, on tick %s" % spotted.min())
	check(spotted.max() <= 30 + 2 * 19, "spotted late, on tick %s" % spotted.max())


func test_a_target_that_hides_between_two_looks_is_not_spotted():
	Lightfoot.ray_budget = 1
	for _each in 10:
		add_guard()
	add_point()
	var everyone := watch(Lightfoot)
	await ticks(29)
	add_wall()
	await ticks(60)
	check_eq(everyone.names(), [])


func test_blocked_guards_take_no_more_than_their_share():
	Lightfoot.ray_budget = 2
	add_wall()
	for _each in 19:
		add_guard()
	var seen := watch(add_guard({"position": Vector3(0, 0, -2)}))
	add_point()
	await ticks(10)
	check_eq(seen.ticks("sight_gained"), [10])


func test_every_marker_counts_and_a_target_with_too_many_is_still_seen():
	Lightfoot.ray_budget = 2
	var guards := [add_guard(), add_guard({"target_group": "other"})]
	var player := add_point()
	player.add_to_group("other")
	add_target(player, {}, [0.0, 0.5, 1.0])
	for _each in 60:
		await ticks()
		check_eq(Lightfoot.get_ray_count(), 2)
	check(guards.all(func(guard): return guard.is_spotted(player)))


func test_the_budget_starts_as_the_project_setting():
	check_eq(ProjectSettings.get_setting("lightfoot/ray_budget"), 0)
	var files := {
		"project.godot": "config_version=5\n[lightfoot]\nray_budget=25\n",
		"report.gd":
		"extends SceneTree\nfunc _init():\n\tprint('budget ', Lightfoot.ray_budget)\n\tquit()",
		# An export template, as under Wine, reports an error without it.
		".godot/global_script_class_cache.cfg": "list=[]\n",
		".godot/extension_list.cfg":
		ProjectSettings.globalize_path("res://addons/lightfoot/lightfoot.gdextension"),
	}
	DirAccess.make_dir_recursive_absolute("user://budget/.godot")
	for path: String in files:
		FileAccess.open("user://budget/" + path, FileAccess.WRITE).store_string(files[path])
	var game := start_godot(
		["--path", ProjectSettings.globalize_path("user://budget"), "--script", "report.gd"]
	)
	check_eq(await game.line("budget"), "25")
	await game.finish()
