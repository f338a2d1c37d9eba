extends "res://tests/sample/example_case.gd"


## The camera's largest rise or fall in one tick while a key is held.
func largest_jolt(key, tick_count):
	var camera := get_viewport().get_camera_3d()
	var jolt := 0.0
	press(key)
	for _each in tick_count:
		var before := camera.global_position.y
		await ticks()
		jolt = maxf(jolt, absf(camera.global_position.y - before))
	release(key)
	return jolt


func test_double_jump_character_reaches_the_high_block_on_cue():
	await open("double_jump_character")
	await hold(KEY_UP, 30)
	await hold(KEY_SPACE, 2)
	while player.get_node("Cue").text != "Now!":
		await ticks()
	await hold(KEY_SPACE, 25)
	await hold(KEY_UP, 25)
	await ticks(60)
	check_near(player.position.y, 2.5, 0.02)


func test_variable_jump_body_shows_the_height_of_a_tap_and_of_a_hold():
	await open("variable_jump_body")
	await hold(KEY_SPACE, 70)
	check_eq(player.get_node("Cue").text, "1.6 m")
	await ticks(2)
	await hold(KEY_SPACE, 1)
	await ticks(40)
	check_eq(player.get_node("Cue").text, "0.3 m")


func test_arc_jump_mover_lands_on_a_block_and_comes_back_from_a_fall():
	await open("arc_jump_mover")
	await hold(KEY_UP, 22)
	press(KEY_SPACE)
	await hold(KEY_UP, 26)
	await ticks(20)
	check_near(player.position.y, 1.5, 0.02)
	player.teleport(Vector3(20, 0, 0))
	await ticks(60)
	check_near(player.position, Vector3(0, 0.5, 2), 0.02)


func test_first_person_glides_up_the_stairs():
	await open("first_person")
	var jolt = await largest_jolt(KEY_W, 120)
	check_near(player.position.y, 1.5, 0.02)
	check(jolt < 0.25 / 3, "the view jumped %s m on 0.25 m risers" % jolt)


func test_first_person_walks_where_it_looks_and_crouches():
	await open("first_person")
	player.look(Vector2(PI / 2, 0))
	press(KEY_C)
	await hold(KEY_W, 60)
	check(player.position.x > 2.0)
	check_near(player.position.z, 2.0, 0.01)
	check_near(get_viewport().get_camera_3d().global_position.y, 0.8, 0.02)


func test_side_scroller_stays_on_its_line_with_a_smooth_camera():
	await open("side_scroller")
	var steps := watch(player, ["stepped"])
	var jolt = await largest_jolt(KEY_RIGHT, 170)
	check_eq(steps.count("stepped"), 8, "four risers up and four down")
	check(jolt < 0.3 / 3, "the view jumped %s m on 0.3 m risers" % jolt)
	check(player.position.x > 11.0, "it reached the slanted pillar")
	check_eq(player.position.z, 0.0)


func test_navigator_climbs_to_the_place_that_is_clicked():
	await open("navigator")
	var roof := Vector3(4, 4, -4)
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	click.position = get_viewport().get_camera_3d().unproject_position(roof)
	get_viewport().push_input(click, true)
	await ticks(480)
	check_near(player.position, roof, 0.4)


func test_links_leads_godots_own_agent_over_the_gap():
	await open("links")
	while player.position.x < 4.0:
		await ticks()
	check(player.position.y > -0.1)


func test_interactable_opens_its_chest_only_with_the_key():
	await open("interactable")
	var chest := player.get_node("../Chest")
	await hold(KEY_UP, 40)
	await hold(KEY_SPACE, 70)
	check_eq(chest.get_node("Note").text, "Locked")
	for place in [Vector3(4, 0, 2), Vector3.ZERO]:
		player.teleport(place)
		await ticks(2)
	await hold(KEY_SPACE, 70)
	check(chest.get_node("Gold").visible)


func test_saves_brings_a_coin_back():
	await open("saves")
	await hold(KEY_K, 2)
	await hold(KEY_UP, 60)
	check(not player.has_node("../Coin3"))
	await hold(KEY_L, 2)
	check(player.has_node("../Coin3"))
	await hold(KEY_UP, 60)
	check(not player.has_node("../Coin3"), "it can be taken again")
