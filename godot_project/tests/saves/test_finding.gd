extends "save_case.gd"
## Whatever a capture accepts, loads: in the same level, in a new build, and under another root.

const ONE_PHYSICS_ENGINE := true
const COIN := """var value := 0
func capture_state(): return {value = value}
func restore_state(state): value = state.value"""


func test_what_is_about_to_be_freed_is_left_out():
	var guard := add_guard()
	var survivor := add_guard(Vector3.RIGHT * 9.0)
	var target := add_target(Vector3(9, 0, -8))
	var mover := put(add_driven("VariableJumpBody", Vector3.LEFT * 9.0), "Mover")
	var boost := add_ability(mover, "Boost")
	await ticks(10)
	check(survivor.vision.awareness > 0.0)
	for node in [guard, target, boost]:
		node.queue_free()
	var bytes := save()
	await ticks(2)
	check_loads(bytes)


func test_a_level_that_is_about_to_be_freed_is_saved_whole():
	_add_coins([7])
	level.queue_free()
	var bytes := save()
	open_level()
	var coins := _add_coins([0])
	check_loads(bytes)
	check_eq(_values(coins), [7])


func test_a_saved_node_that_is_about_to_be_freed_is_missing():
	var coin := add_saved(Node.new(), COIN, "Coin")
	var bytes := save()
	coin.queue_free()
	check_refused(bytes, 'nothing at "Coin"', ERR_DOES_NOT_EXIST)


func test_nameless_guards_get_their_places_targets_and_patrols_in_a_new_build():
	var bytes: PackedByteArray
	for is_new_build in [false, true]:
		var guards := [0, 30, 60].map(func(x): return add_guard(Vector3.RIGHT * x))
		var targets := [90, 60].map(func(x): return add_target(Vector3(x, 0, -9)))
		var paths := [put(Path3D.new()), put(Path3D.new())]
		if not is_new_build:
			guards[1].patrol = paths[1]
			guards[1].teleport(Vector3(33, 0, 0))
			await ticks(20)
			bytes = save()
			open_level()
			continue
		guards[2].patrol = paths[0]
		check_loads(bytes)
		check_near(guards[1].position.x, 33.0, 0.01)
		check(guards[1].patrol == paths[1] and guards[2].patrol == null)
		check_eq(guards[2].vision.get_visible_targets(), [targets[1]])


func test_a_nameless_node_keeps_its_own_state_when_its_siblings_change():
	var coins := _add_coins([1, 2, 3])
	var bytes := save()
	coins += _add_coins([4])
	level.move_child(coins[3], 0)
	level.move_child(coins[2], 1)
	for coin in coins:
		coin.value = -coin.value
	check_loads(bytes)
	check_eq(_values(coins), [1, 2, 3, -4])
	coins[1].free()
	check_refused(bytes, "nothing at", ERR_DOES_NOT_EXIST)


func test_a_new_build_may_have_the_nameless_node_that_was_freed_or_not():
	for was_saved_before in [false, true]:
		open_level()
		var coins := _add_coins([1, 2, 3])
		if was_saved_before:
			save()
		coins[0].queue_free()
		var bytes := save()
		for expected in [[0, 2, 3], [2, 3]]:
			open_level()
			coins = _add_coins(expected.map(func(_value): return 0))
			check_loads(bytes)
			check_eq(_values(coins), expected)


func test_nameless_nodes_may_be_replaced_in_the_frame_of_the_load():
	var coins := _add_coins([1, 2])
	var bytes := save()
	for coin in coins:
		coin.queue_free()
	coins = _add_coins([0, 0])
	check_loads(bytes)
	check_eq(_values(coins), [1, 2])


func test_a_target_outside_the_root_is_found_from_another_depth():
	var target := put(add_target(Vector3.FORWARD * 8.0), "Thief", self)
	add_guard()
	await ticks(10)
	var bytes := save()
	open_level()
	var guard := add_guard()
	check_loads(bytes)
	check_eq(guard.vision.get_visible_targets(), [target])


func test_a_target_that_has_gone_is_lost_and_never_looked_for_above_the_root():
	var target := put(add_target(Vector3.FORWARD * 9.0), "Thief")
	var stranger := put(add_target(Vector3.UP * 99.0), "Thief", self)
	var guard := add_guard()
	await ticks(50)
	var bytes := save()
	target.free()
	check_loads(bytes)
	check_eq(guard.vision.get_awareness_of(stranger), 0.0)
	var signals := watch(guard.vision)
	await ticks()
	check_eq(signals.args("player_lost"), [[null]])


func test_a_scripts_paths_lead_to_the_same_nodes_in_a_new_build():
	var source := "var paths := []\nfunc capture_state(): return {paths = paths}\n"
	source += "func restore_state(state): paths = state.paths"
	var bytes: PackedByteArray
	for is_new_build in [false, true]:
		var keeper := add_saved(Node.new(), source)
		var nameless := put(Node3D.new())
		var paths := [keeper.get_path_to(nameless), keeper.get_path()]
		paths += [NodePath("%s:position:x" % nameless.get_path()), get_path(), ^"no/such/node"]
		if is_new_build:
			check_loads(bytes)
			check_eq(keeper.paths, paths)
		else:
			keeper.paths = paths
			bytes = save()
			open_level()


func test_nameless_abilities_are_known_by_their_order():
	var movers := [add_driven("VariableJumpBody"), add_driven("VariableJumpBody")]
	var abilities := []
	for mover in movers:
		for _each in 2:
			abilities.append(put(LightfootAbility.new(), "", mover))
	abilities[1].start()
	check_eq(movers[1].restore_snapshot(movers[0].capture_snapshot()), OK)
	check_eq([abilities[2].active, abilities[3].active], [false, true])
	var recorders := movers.map(add_recorder)
	recorders[0].record()
	abilities[0].free()
	tap_ability(abilities[1])
	drive(movers[0], 2)
	recorders[0].stop()
	recorders[1].replay = recorders[0].replay
	var signals := watch(abilities[3])
	recorders[1].play()
	drive(movers[1], 2)
	check_eq(signals.names(), ["triggered"])


func test_a_spring_does_not_throw_again_under_another_name():
	var bytes: PackedByteArray
	for is_new_build in [false, true]:
		var spring := LightfootZone.new()
		spring.launch_velocity = Vector3.UP * 9.0
		put(CollisionShape3D.new(), "", spring).shape = capsule()
		put(spring)
		var mover := put(add_mover("VariableJumpBody", Vector3.ZERO, {auto_step = false}), "Mover")
		await ticks(2)
		if is_new_build:
			check_loads(bytes)
			drive(mover, 1)
			check_near(mover.velocity.y, 9.0 - 15.0 * 3 * TICK, 0.001)
		else:
			drive(mover, 2)
			bytes = save()
			open_level()


func test_a_mover_that_is_lost_is_brought_back():
	var mover := put(add_driven("ArcJumpMover"), "Mover")
	var bytes := save()
	mover.position.x = 2e9
	check_loads(bytes)
	check_eq(mover.position.x, 0.0)


func _add_coins(values: Array) -> Array:
	var coins := []
	for value in values:
		coins.append(add_saved(Node.new(), COIN, ""))
		coins[-1].value = value
	return coins


func _values(coins: Array) -> Array:
	return coins.map(func(coin): return coin.value)
