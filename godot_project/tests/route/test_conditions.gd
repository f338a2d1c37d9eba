extends "res://tests/route/event_case.gd"
## Ways that open only after a death, after a long while, or to a player who moves in some manner.


func spikes(action: String) -> Node:
	var lines := ["func _ready(): mover_entered.connect(_kill)", "func _kill(mover):\n\t" + action]
	var zone := code(LightfootZone.new(), ["var deaths := 0"] + lines)
	return block(Vector3(-6, 0, -1), Vector3(-5, 0.5, 1), "Spikes", zone, {lethal = true})


func test_a_hazard_that_only_puts_the_player_back_is_no_doubt():
	shut_lane()
	spikes("deaths += 1; mover.teleport(Vector3.UP)")
	await check_claim(0)


func test_a_door_that_opens_after_three_deaths_is_a_doubt():
	shut_lane()
	spikes("deaths += 1; mover.teleport(Vector3.ZERO)\n\tif deaths == 3: " + OPEN)
	await check_claim(DOUBT, "when the player dies there")


func test_a_checkpoint_behind_the_door_is_a_doubt():
	shut_lane()
	code(level, ["var checkpoint := Vector3.ZERO"])
	trigger("Far", Vector3(2.5, 0, 0), "owner.checkpoint = Vector3(4, 0, 0)")
	trigger("Near", WEST, "owner.checkpoint = position")
	spikes("mover.teleport(owner.checkpoint)")
	await check_claim(DOUBT, "when the player dies there")


func test_a_trigger_that_asks_how_the_player_moves_is_a_doubt():
	put(LightfootDash.new(), "Dash", Vector3.ZERO, {}, player)
	shut_lane()
	for condition in ["body.velocity.x > 99", "body.is_on_wall()", 'body.get_node("Dash").active']:
		var gate := trigger("Gate", WEST, "if %s and position.y > 9: %s" % [condition, OPEN])
		await check_claim(DOUBT, "asks how the player moves")
		gate.free()


func test_a_pad_that_only_throws_the_player_is_no_doubt():
	shut_lane()
	trigger("Pad", WEST, "body.velocity.y = 3.0")
	await check_claim(0)


func test_an_animation_that_opens_the_door_late_is_a_doubt_until_it_is_waited_for():
	shut_lane()
	var animation := Animation.new()
	animation.length = 20.0
	var track := animation.add_track(Animation.TYPE_VALUE)
	animation.track_set_path(track, ^"Door/Shape:disabled")
	animation.value_track_set_update_mode(track, Animation.UPDATE_DISCRETE)
	animation.track_insert_key(track, 0.0, false)
	animation.track_insert_key(track, 12.0, true)
	var clock := AnimationPlayer.new()
	clock.add_animation_library(&"", AnimationLibrary.new())
	clock.get_animation_library(&"").add_animation(&"day", animation)
	put(clock, "Clock", Vector3.ZERO, {autoplay = "day", callback_mode_process = 0})
	await check_claim(DOUBT, "Raise --patience")
	await check_claim(SKIP, "", {patience = 15.0})


func test_a_script_that_counts_past_the_finders_patience_is_a_doubt():
	shut_lane()
	var lines := ["var time := 0.0", "func _physics_process(delta):", "\ttime += delta"]
	code(level, lines + ["\tif time > 200.0: $Door/Shape.disabled = true"])
	await check_claim(DOUBT, "Raise --patience")


func test_a_dead_end_behind_a_timed_door_is_a_trap():
	lane(-6, 6)
	exit_at(-5.5)
	door("Door", 3.0)
	switch("Plate", Vector3(1, 0, 0.7), {body = ^"../Door", duration = 4.5})
	await check_claim(1, "Trap:", {traps = true, patience = 15.0})
	check(report.traps[0].x > 3.0)
