extends "res://tests/stealth/guard_case.gd"
## Signals pair up, whatever happens to the guard or the target and whatever a handler does.


func test_every_way_of_ending_closes_both_signals():
	var endings := {
		"disable": func(guard, _player): guard.enabled = false,
		"forget": func(guard, _player): guard.forget_all(),
		"remove the guard": func(guard, _player): remove_child(guard),
		"free the guard": func(guard, _player): guard.free(),
		"queue the guard": func(guard, _player): guard.queue_free(),
		"change the group": func(guard, _player): guard.target_group = "nobody",
		"leave the group": func(_guard, player): player.remove_from_group("player"),
		"remove the player": func(_guard, player): remove_child(player),
		"free the player": func(_guard, player): player.free(),
	}
	for ending: String in endings:
		var nodes := [add_guard({"time_to_spot_player": 0.1, "drain_rate": 0.0}), add_point()]
		var seen := watch(nodes[0], SIGHT_SIGNALS)
		var everyone := watch(Lightfoot)
		await ticks(6)
		endings[ending].callv(nodes)
		await ticks()
		check_eq(seen.names().slice(0, 4), SIGHT_SIGNALS, ending)
		check_eq(everyone.names(), ["player_spotted", "player_lost"], ending)
		for node in nodes:
			if is_instance_valid(node):
				node.free()


func test_a_handler_may_free_the_player():
	var first := add_guard()
	var second := watch(add_guard(), SIGHT_SIGNALS)
	add_point()
	first.player_spotted.connect(func(player): player.free())
	await ticks(31)
	check_eq(second.names(), SIGHT_SIGNALS)


func test_a_handler_may_queue_its_guard_or_free_another():
	var first := add_guard()
	var second := add_guard()
	var third := add_guard()
	var victim := watch(second, SIGHT_SIGNALS)
	var survivor := watch(third)
	var everyone := watch(Lightfoot)
	add_point()
	first.player_spotted.connect(func(_player): first.queue_free())
	first.player_spotted.connect(func(_player): second.free())
	await ticks(40)
	check_eq(victim.names(), SIGHT_SIGNALS)
	check_eq(survivor.ticks("player_spotted"), [30])
	check_eq([everyone.count("player_spotted"), everyone.count("player_lost")], [3, 2])


func test_a_handler_may_reload_the_scene():
	var level := Node3D.new()
	for node: Node in [add_guard({}, level), add_guard({}, level), add_point(AHEAD, level)]:
		node.owner = level
	level.get_child(2).add_to_group("prisoner", true)
	level.get_child(0).target_group = "prisoner"
	level.get_child(1).target_group = "prisoner"
	var scene := PackedScene.new()
	scene.pack(level)
	level.free()
	ResourceSaver.save(scene, "user://reloaded.tscn")
	get_tree().change_scene_to_file("user://reloaded.tscn")
	await get_tree().scene_changed
	var everyone := watch(Lightfoot)
	var reload := func(_player): get_tree().reload_current_scene()
	get_tree().current_scene.get_child(0).player_spotted.connect(reload)
	await ticks(70)
	check_eq([everyone.count("player_spotted"), everyone.count("player_lost")], [4, 2])
	get_tree().unload_current_scene()


func test_a_handler_sees_the_final_state_and_may_call_anything():
	var first := add_guard()
	var second := add_guard()
	var player := add_point()
	var holder := add(Node3D.new())
	var meddle := func(_player):
		check(second.is_spotted(player), "a later guard is already up to date")
		check_eq(first.alert_level, GuardVision.ALERT_SPOTTED)
		check(first.can_see(player))
		first.view_distance = 6.0
		first.step(TICK)
		second.raise_alert(AHEAD)
		Lightfoot.make_noise(AHEAD, 5.0, player)
		first.reparent(holder)
		add_guard()
	first.player_spotted.connect(meddle, CONNECT_ONE_SHOT)
	var seen := watch(first, SIGHT_SIGNALS)
	await ticks(30)
	check_eq(seen.names(), SIGHT_SIGNALS, "a later listener hears them in order")


func test_a_handler_of_a_direct_call_may_call_back():
	var guard := add_guard()
	add_point()
	await ticks(30)
	guard.player_lost.connect(func(_player): guard.enabled = true)
	guard.enabled = false
	var seen := watch(guard)
	await ticks(30)
	check_eq(seen.ticks("player_spotted"), [30])
	guard.alert_changed.connect(func(_level): guard.forget_all())
	guard.forget_all()
	guard.raise_alert(AHEAD)
	check_eq(guard.alert_level, GuardVision.ALERT_CALM)


func test_signals_come_in_the_order_in_which_guards_joined():
	var guards := range(40).map(func(_index): return add_guard())
	for index in range(39, 0, -2):
		guards.pop_at(index).free()
	guards[3].view_distance = 9.0
	add_point()
	var everyone := watch(Lightfoot)
	await ticks(30)
	check_eq(everyone.args("player_spotted").map(func(args): return args[0]), guards)
