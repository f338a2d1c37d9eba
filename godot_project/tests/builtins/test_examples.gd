extends "res://tests/sample/example_case.gd"


func test_a_jump_and_a_dash_cross_the_gap():
	await open("abilities/dash")
	press(KEY_RIGHT)
	await ticks(34)
	await hold(KEY_SPACE, 28)
	await hold(KEY_SHIFT, 42)
	release(KEY_RIGHT)
	await ticks(10)
	check(player.is_grounded() and player.position.x > 3.5, str(player.position))


func test_wall_jumps_lead_out_of_the_shaft():
	await open("abilities/wall_jump")
	await hold(KEY_SPACE, 10)
	for key in [KEY_RIGHT, KEY_LEFT, KEY_RIGHT, KEY_LEFT, KEY_RIGHT]:
		await hold(key, 24)
		await hold(KEY_SPACE, 1)
	await hold(KEY_LEFT, 22)
	await ticks(60)
	check_near(player.position.y, 6.0, 0.02)


func test_the_ledge_is_caught_and_climbed():
	await open("abilities/ledge_grab")
	press(KEY_UP)
	await ticks(30)
	await hold(KEY_SPACE, 60)
	release(KEY_UP)
	check(player.get_node("Cue").visible)
	await hold(KEY_SPACE, 40)
	check_near(player.position.y, 3.0, 0.02)


func test_the_ladder_leads_to_the_top():
	await open("abilities/climb")
	await hold(KEY_UP, 190)
	check_near(player.position.y, 4.0, 0.02)


func test_the_pool_is_crossed_and_left():
	await open("abilities/swim")
	press(KEY_RIGHT)
	await ticks(300)
	check(player.get_node("Cue").visible)
	await hold(KEY_SPACE, 45)
	release(KEY_RIGHT)
	await ticks(20)
	check_near(player.position.y, 0.0, 0.02)


func test_the_spring_reaches_the_high_block():
	await open("abilities/zone")
	await hold(KEY_LEFT, 66)
	await hold(KEY_UP, 92)
	await ticks(60)
	check_near(player.position.y, 3.5, 0.02)
