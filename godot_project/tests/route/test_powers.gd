extends "res://tests/route/event_case.gd"
## Scripts that move the player, or change what it can do, never let a false claim pass.


func test_a_jump_pad_is_a_skip():
	gap(0.5, 5.0)
	trigger("Pad", Vector3(3, 0, 0), "body.launch(Vector3.UP * 14.0, 0.0)")
	await check_claim(SKIP, "by Pad")


func test_an_updraft_is_a_doubt():
	gap(0.5, 5.0)
	var lines := [
		"func _physics_process(_delta):",
		"\tfor body in get_overlapping_bodies(): body.velocity.y = 3.0",
	]
	var draft := code(Area3D.new(), lines)
	block(Vector3(3, 0, -1), Vector3(4, 7, 1), "Draft", draft, {collision_mask = 2})
	await check_claim(DOUBT, "Draft at")


func test_a_pickup_that_raises_the_jump_is_a_skip():
	gap(0.0, 3.5)
	trigger("Boots", Vector3(2, 0, 0.7), "body.jump_height = 4.0; queue_free()")
	await check_claim(SKIP, "by Boots")


func test_a_pickup_that_gives_the_dash_is_a_skip():
	put(LightfootDash.new(), "Dash", Vector3.ZERO, {enabled = false}, player)
	gap(RANGE + 2.5)
	trigger("Cape", Vector3(2, 0, 0.7), 'body.get_node("Dash").enabled = true')
	await check_claim(SKIP, "by Cape")


func test_a_script_that_only_puts_a_fallen_player_back_is_no_doubt():
	gap(RANGE + 3.0)
	lane(4, 4 + RANGE + 3.0, -4.0)
	code(
		player, ["func _physics_process(_delta):", "\tif position.y < -3.0: teleport(Vector3.ZERO)"]
	)
	await check_claim(0)


func test_a_glide_in_the_movers_own_script_is_a_doubt():
	gap(RANGE + 3.0)
	var glide := "\tif jump_input: velocity.y = maxf(velocity.y, -1.0)"
	code(player, ["func _physics_process(_delta):", glide])
	await check_claim(DOUBT, "moves the player")


func test_an_ability_that_is_aimed_is_a_doubt():
	lane(-0.5, 0.5)
	exit_at(40.0)
	var hook := [
		"func _step(motion):",
		"\tif is_just_pressed() and aim.y > 0.5: motion.launch(aim * 40.0, 0.0)"
	]
	put(code(LightfootAbility.new(), hook), "Hook", Vector3.ZERO, {}, player)
	await check_claim(DOUBT, "can be aimed")


func test_wings_that_take_five_flaps_are_a_skip():
	lane(-0.5, 0.5)
	lane(1, 2, 7.0)
	exit_at(1.5, 7.0)
	var flap := [
		"func _step(motion):", "\tif is_just_pressed(): motion.launch(Vector3.UP * 6.5, 0.0)"
	]
	put(code(LightfootAbility.new(), flap), "Wings", Vector3.ZERO, {}, player)
	await check_claim(SKIP)


func test_a_pickup_that_lets_the_player_through_walls_is_a_skip():
	shut_lane()
	level.get_node(^"Door").collision_layer = 8
	player.collision_mask = 9
	trigger("Potion", WEST, "body.collision_mask = 1")
	await check_claim(SKIP, "by Potion")


func test_a_lift_that_rises_only_with_the_player_on_it_is_a_doubt():
	lane(-1, 2)
	lane(4, 6, 5.0)
	exit_at(5.5, 5.0)
	var lines := [
		"func _physics_process(delta):",
		"\tvar goal := 4.5 if $Sensor.has_overlapping_bodies() else -0.5",
		"\tposition.y = move_toward(position.y, goal, delta * 2.0)",
	]
	var lift: Node = block(
		Vector3(2, -1, -1), Vector3(4, 0, 1), "Lift", code(AnimatableBody3D.new(), lines)
	)
	var sensor: Node = put(Area3D.new(), "Sensor", Vector3.UP, {collision_mask = 2}, lift)
	put(CollisionShape3D.new(), "Shape", Vector3.ZERO, {shape = BoxShape3D.new()}, sensor)
	await check_claim(DOUBT, "only while the player is in it")
