extends "res://tests/sample/sample_case.gd"


func test_each_mover_takes_over_where_the_last_one_stood():
	await pilot.walk_to(1.0, 2.0)
	await pilot.wait(10)
	var feet := player.get_feet()
	for expected in ["VariableJumpBody", "ArcJumpMover", "DoubleJumpCharacter"]:
		await tap_key(KEY_TAB)
		check_eq(player.mover.get_class(), expected)
		check_eq(hud("MoverName").text, expected)
		check_eq(get_tree().get_nodes_in_group("player"), [player.mover])
		check_near(player.get_feet(), feet, 0.02, expected)


func test_every_mover_is_animated_and_heard_and_throws():
	for index in 3:
		await place(0, 0, 4)
		player.switch_to(index)
		await pilot.walk_to(0.0, 0.5)
		var playback = player.get_thief().get_node("AnimationTree")["parameters/playback"]
		check_eq(playback.get_current_node(), &"Walk", player.mover.name)
		var steps = player.mover.get_node("Footsteps")
		check_eq(steps.stream, steps.surfaces[&"wood"].get_wave(), player.mover.name)
		await tap_key(KEY_F)
		check(player.mover.get_node("Throw/Pebble").visible, player.mover.name)


func test_the_key_that_one_mover_takes_opens_the_door_for_the_next():
	player.switch_to(2)
	keeper.vision.enabled = false
	watchman.vision.enabled = false
	await place(11.8, 0.02, -5.9)
	await place(-2.8, 0, -11.4)
	player.switch_to(1)
	await tap_key(KEY_E)
	check(player.mover is VariableJumpBody and game.get_node("Door").is_open)


func test_there_is_no_switching_in_mid_air():
	await pilot.jump(10)
	await tap_key(KEY_TAB)
	check(player.mover is DoubleJumpCharacter)
