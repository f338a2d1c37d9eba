extends "res://tests/sample/sample_case.gd"


func test_each_mover_takes_over_where_the_last_one_stood():
	await pilot.walk_to(1.0, 0.0)
	await pilot.wait(10)
	var feet := player.get_feet()
	for expected in ["VariableJumpBody", "ArcJumpMover", "DoubleJumpCharacter"]:
		await tap_key(KEY_TAB)
		check_eq(player.mover.get_class(), expected)
		check_eq(hud("MoverName").text, expected)
		check_eq(get_tree().get_nodes_in_group("player"), [player.mover])
		check_near(player.get_feet(), feet, 0.02, expected)


func test_every_mover_climbs_the_stairs_and_is_animated():
	for index in 3:
		await place(0, 0, 0)
		player.switch_to(index)
		await pilot.walk_to(0.0, -9.0)
		var playback = player.get_thief().get_node("AnimationTree")["parameters/playback"]
		check_eq(playback.get_current_node(), &"Walk", player.mover.name)
		check_near(player.get_feet().y, 1.6, 0.02, player.mover.name)


func test_the_mover_without_a_body_sets_off_areas():
	player.switch_to(2)
	await place(0, 4, -14)
	await pilot.walk_to(0.0, -17.0)
	check_eq(events.count("checkpoint_reached"), 1)


func test_there_is_no_switching_in_mid_air():
	await pilot.jump(10)
	await tap_key(KEY_TAB)
	check(player.mover is DoubleJumpCharacter)
