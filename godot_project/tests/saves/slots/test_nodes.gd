extends "slot_case.gd"
## A load gives the level the nodes that it had at the save.


func test_what_was_freed_since_the_save_comes_back_as_it_was():
	level.favourite.flips = 3
	check_eq(saves.save(), OK)
	level.favourite.queue_free()
	for path in ["Coins/First", "Coins/Third/Shine", "Wall"]:
		level.get_node(path).free()
	check_eq(saves.load_slot(), OK)
	await ticks(2)
	check_eq(coin_names(), ["First", "Second", "Third"])
	var coin = level.get_node("Coins/Second")
	check_eq([coin.flips, coin.worth, coin.vault, coin.first_owner], [3, 5, level, level])
	check(
		level.has_node("Wall") and level.has_node("Coins/Third/Shine") and level.has_node("%First")
	)


func test_a_node_that_comes_back_is_held_and_heard_as_before():
	saves.save()
	for way in ["free", "queue_free"]:
		level.get_node("Coins").call(way)
		check_eq(saves.load_slot(), OK)
		var coins := level.get_node("Coins").get_children()
		check_eq([level.coins, level.first, level.favourite], [coins, coins[0], coins[1]])
		level.heard.clear()
		coins[1].use(self)
		coins[1].refused.emit(self)
		check_eq([level.heard.count(self), level.heard.count(coins[1])], [1, 1])
		check_eq(level.heard.slice(2), ["lambda"])
		level.alarm.emit()
		check_eq(coins[2].rings, 1)


func test_what_was_freed_before_the_save_goes_from_a_new_game():
	level.get_node("Coins/First").queue_free()
	level.get_node("Wall").free()
	saves.save()
	open_level()
	check_eq(saves.load_slot(), OK)
	check_eq([coin_names(), level.has_node("Wall")], [["Second", "Third"], false])


func test_two_slots_take_a_node_away_and_bring_it_back_in_turn():
	saves.save("whole")
	level.favourite.free()
	saves.save("robbed")
	for slot in ["whole", "robbed", "whole", "whole", "robbed"]:
		check_eq(saves.load_slot(slot), OK)
		check_eq(coin_names().size(), 3 if slot == "whole" else 2)
		await ticks()


func test_a_node_that_was_moved_since_the_save_is_only_in_its_old_place():
	saves.save()
	level.get_node("Wall").reparent(level.get_node("Coins"))
	check_eq(saves.load_slot(), OK)
	check_eq([coin_names().size(), level.has_node("Wall")], [3, true])


func test_guards_who_were_spawned_before_the_save_are_made_and_later_ones_go():
	var guards := [0, 1, 2, 3].map(_spawn_guard)
	guards[3].patrol_pause = 7.0
	await ticks(2)
	saves.capture()
	guards[1].free()
	saves.save()
	for is_new_game in [false, true, false]:
		if is_new_game:
			open_level()
		else:
			_guards()[1].free()
		_spawn_guard(9)
		_spawn_guard(10)
		var signals := watch(saves)
		check_eq(saves.load_slot(), OK)
		await ticks(2)
		check_eq(_guards().map(func(it): return roundi(it.position.x / 3.0)), [0, 2, 3])
		check_eq(_guards()[2].patrol_pause, 7.0)
		check_eq(signals.names().back(), "loaded")


func test_a_spawned_node_gets_its_place_its_exports_and_its_state():
	var coin = COIN.instantiate()
	coin.position = Vector3(1, 2, 3)
	coin.worth = 9
	coin.vault = level
	coin.flips = 2
	var other = COIN.instantiate()
	other.vault = other.get_node("Shine")
	level.add_child(other)
	level.get_node("Wall").add_child(coin)
	coin.get_node("Shine").free()
	saves.save()
	open_level()
	var signals := watch(saves)
	check_eq(saves.load_slot(), OK)
	coin = level.get_node("Wall/Coin")
	other = level.get_node("Coin")
	check_eq([coin.position, coin.worth, coin.vault, coin.flips], [Vector3(1, 2, 3), 9, level, 2])
	check_eq([coin.get_child_count(), signals.args("spawned")], [0, [[other], [coin]]])
	check_eq(other.vault, other.get_node("Shine"))


func test_a_scene_that_is_not_spawnable_is_never_made():
	_spawn_guard(0)
	saves.save()
	open_level()
	saves.spawnable = [COIN]
	level.favourite.free()
	check_refused('Add "%s" to spawnable' % GUARD.resource_path, ERR_DOES_NOT_EXIST)


func test_a_load_that_a_script_refuses_makes_and_frees_nothing():
	level.add_child(COIN.instantiate())
	level.get_node("Wall").free()
	saves.save()
	open_level()
	level.favourite.free()
	_spawn_guard(0).name = "Coin"
	level.refuses = true
	check_refused("refused its saved state", ERR_INVALID_DATA)
	level.refuses = false
	check_eq(saves.load_slot(), OK)
	check_eq([_guards(), level.get_node("Coin").worth], [[], 1])


func test_a_handler_may_load_a_save_that_takes_its_own_node_away():
	saves.save()
	var coin = COIN.instantiate()
	level.add_child(coin)
	coin.used.connect(saves.load_slot.unbind(1))
	saves.loaded.connect(saves.save.bind("again"))
	coin.use(self)
	await ticks(2)
	check(not is_instance_valid(coin) and saves.has_save("again"))


func _spawn_guard(index: int) -> Node3D:
	var guard: Node3D = GUARD.instantiate()
	guard.position.x = index * 3.0
	guard.get_node("Looks").cone_distance = 0.0
	level.add_child(guard)
	return guard


func _guards() -> Array:
	return level.get_children().filter(func(child): return child is VariableJumpBody)
