extends "res://tests/abilities/scripts/script_case.gd"
## What a replay holds of abilities and of a script's turns.

const LUNGE := ["if pressed: motion.drive(motion.facing * 6.0 + aim)"]


func before_each():
	add_floor()


func test_a_button_with_no_script_is_replayed_and_the_players_own_is_ignored():
	var mover := add_mover("ArcJumpMover")
	var lever := add_ability(mover, "Lever")
	var recorder := add_recorder(mover)
	var aims := []
	lever.triggered.connect(func(): aims.append(lever.aim))
	var signals := watch(lever)
	recorder.record()
	await ticks(3)
	lever.aim = Vector3.LEFT
	tap_ability(lever)
	await ticks(4)
	lever.aim = Vector3.UP
	lever.pressed = true
	await ticks(2)
	check_eq(signals.ticks("triggered"), [4, 8])

	signals.clear()
	recorder.play()
	for _each in 9:
		lever.aim = Vector3.BACK
		tap_ability(lever)
		await ticks()
	await ticks(2)
	check_eq(signals.ticks("triggered"), [4, 8])
	check_eq(aims, [Vector3.LEFT, Vector3.UP, Vector3.LEFT, Vector3.UP])
	check(not lever.pressed, "the recorded button is let go")


func test_mouse_look_is_replayed_for_the_mover_or_its_model_whatever_the_mouse_does_then():
	for has_model in [false, true]:
		var mover := add_driven("VariableJumpBody", Vector3.ZERO, {"turn_to_movement": false})
		var turned := mover
		if has_model:
			turned = Node3D.new()
			mover.add_child(turned)
			mover.facing_node = turned
		add_ability(mover, "Lunge", LUNGE).pressed = true
		var recorder := add_recorder(mover)
		var copier := add_recorder(mover)
		var signals := watch(recorder)
		recorder.record()
		for index in 30:
			turned.rotation.y += 0.3 if index % 3 == 0 else 0.0
			drive(mover, 1)
		var end := turned.global_transform
		recorder.play()
		copier.record()
		for _each in 30:
			turned.rotation.y -= 1.0
			drive(mover, 1)
		copier.stop()
		check_eq(turned.global_transform, end)
		check_eq(signals.names(), ["finished"])
		copier.play()
		drive(mover, 30)
		check_eq(turned.global_transform, end, "a recording of the playback has the turns too")
		mover.free()


func test_a_ghost_with_the_same_abilities_and_one_more_follows_the_player():
	var player := add_driven("DoubleJumpCharacter")
	var lunge := add_ability(player, "Lunge", LUNGE)
	var recorder := add_recorder(player)
	recorder.record()
	for index in 40:
		lunge.pressed = index % 10 < 4
		lunge.aim = Vector3.RIGHT * index / 10.0
		drive(player, 1)
	recorder.stop()

	var ghost := add_driven("DoubleJumpCharacter", Vector3.BACK * 5)
	var playback := add_recorder(ghost)
	playback.replay = recorder.replay
	expect_error('an ability named "Lunge", which this mover lacks')
	check_eq(playback.play(), ERR_DOES_NOT_EXIST)
	var extra := add_ability(ghost, "Extra", LUNGE)
	add_ability(ghost, "Lunge", LUNGE)
	check_eq(playback.play(), OK)
	extra.pressed = true
	drive(ghost, 40)
	check_near(ghost.position.z, -1.6, 0.01)
	check_eq(ghost.position, player.position)


func test_an_ability_that_was_gained_on_the_way_is_needed_only_once_it_is_pressed():
	var mover := add_driven("VariableJumpBody")
	var recorder := add_recorder(mover)
	recorder.record()
	drive(mover, 5)
	var lunge := add_ability(mover, "Lunge", LUNGE)
	lunge.pressed = true
	drive(mover, 5)
	mover.remove_child(lunge)
	check_eq(recorder.play(), OK)
	drive(mover, 5)
	mover.add_child(lunge)
	drive(mover, 5)
	check_near(mover.position.z, -0.5, 0.01)

	lunge.free()
	recorder.play()
	expect_error('the replay uses an ability named "Lunge", which the mover lacks')
	drive(mover, 10)
	check_eq([recorder.is_playing(), recorder.current_tick], [false, 5])


func test_a_replay_of_version_1_plays_on_a_mover_with_abilities():
	var mover := add_driven("DoubleJumpCharacter")
	var lunge := add_ability(mover, "Lunge", LUNGE)
	var recorder := add_recorder(mover)
	recorder.replay = load("res://tests/snapshots/fixtures/v1_double_jump.tres")
	var signals := watch(mover)
	check_eq(recorder.play(), OK)
	lunge.pressed = true
	drive(mover, recorder.replay.tick_count)
	check_eq([signals.count("jumped"), signals.count("double_jumped")], [1, 1])
