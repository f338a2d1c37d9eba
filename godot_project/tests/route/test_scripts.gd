extends "res://tests/route/event_case.gd"
## Whatever a level's scripts ask for, a claim that there is no way does not pass if there is one.


func test_a_key_that_brings_out_a_second_switch_is_a_skip():
	shut_lane()
	switch("Second", Vector3(-5, 0, 0), {body = ^"../Door"}).get_node(^"Shape").disabled = true
	trigger("First", WEST, '$"../Second/Shape".set_deferred("disabled", false)')
	await check_claim(SKIP, "by First, then Second")


func test_an_exit_that_opens_for_all_of_the_loot():
	lane(-6, 6)
	var exit: Node = block(Vector3(5, 0, -1), Vector3(6, 2, 1), "Exit", Area3D.new())
	exit.get_node(^"Shape").disabled = true
	await check_claim(0, "Its shape is never switched on")
	code(level, ["var loot := 0"])
	for x in [-5, -3, 2]:
		var unlock := '$"../Exit/Shape".set_deferred("disabled", owner.loot < 3)'
		var action := "owner.loot += 1; queue_free(); " + unlock
		trigger("Loot", Vector3(x, 0, 0.7), action)
	check_eq((await check_found({expect_unreachable = false})).events.size(), 3)


func test_a_lever_that_takes_five_pulls_is_a_skip():
	put(LightfootAbility.new(), "Use", Vector3.ZERO, {}, player)
	shut_lane()
	var lines := [
		"var pulls := 0",
		'func _ready(): $"../Player/Use".triggered.connect(_pull)',
		"func _pull():\n\tpulls += int(has_overlapping_bodies())\n\tif pulls >= 5: " + OPEN,
	]
	code(pad("Winch", WEST, "pickup.gd", {}), lines)
	await check_claim(SKIP, "Winch:Use, then Winch:Use")


func test_a_counter_that_never_ends_is_a_doubt_and_checkpoints_are_none():
	shut_lane()
	code(level, ["var last := ''"])
	for x in [-5, -3, 2]:
		trigger("Checkpoint", Vector3(x, 0, 0.7), "owner.last = name")
	await check_claim(0)
	trigger(
		"Turnstile",
		Vector3(-4, 0, -0.7),
		"count += 1\n\tif count > 999: " + OPEN,
		["var count := 0"]
	)
	await check_claim(DOUBT, "Turnstile at")


func test_plates_that_want_an_order_are_a_skip():
	shut_lane()
	code(level, ["var done := 0"])
	var first := trigger(
		"Plate",
		Vector3(-3, 0, 0.8),
		(
			"owner.done = owner.done + 1 if turn == owner.done else int(turn == 0)"
			+ "\n\tif owner.done == 4: "
			+ OPEN
		),
		["@export var turn := 0"]
	)
	for place in [[-5.5, 2], [-1.5, 1], [1.5, 3]]:
		var plate := pad("Plate", Vector3(place[0], 0, -0.8), "pickup.gd", {})
		plate.set_script(first.get_script())
		plate.turn = place[1]
	await check_claim(SKIP, "by Plate, then Plate3, then Plate2, then Plate4.")


func test_a_button_that_has_to_be_held_is_a_skip():
	put(LightfootAbility.new(), "Use", Vector3.ZERO, {}, player)
	shut_lane()
	var lines := [
		"var turned := 0.0",
		"func _physics_process(delta):",
		'\tvar is_turning: bool = has_overlapping_bodies() and $"../Player/Use".pressed',
		"\tturned = turned + delta if is_turning else 0.0",
		"\tif turned > 7.0: " + OPEN,
	]
	code(pad("Wheel", WEST, "pickup.gd", {}), lines)
	await check_claim(SKIP, "by Wheel:Use held", {expect_unreachable = true, patience = 10.0})


func test_a_long_stay_that_no_variable_shows_is_a_skip():
	shut_lane()
	var lines := [
		"func _physics_process(_delta):",
		'\tif not has_overlapping_bodies(): set_meta("since", Engine.get_physics_frames())',
		'\tif Engine.get_physics_frames() > get_meta("since") + 240: ' + OPEN,
	]
	code(pad("Shrine", WEST, "pickup.gd", {}), lines)
	await check_claim(SKIP, "by Shrine:stay")


func test_a_crash_landing_is_a_doubt():
	shut_lane()
	trigger("Slab", WEST, "if body.velocity.y < -20.0: " + OPEN)
	await check_claim(DOUBT, "lands on it very hard")


func test_a_root_script_that_watches_a_place_is_a_doubt_until_a_via_goes_there():
	shut_lane()
	var watch_line := "\tif $Player.position.distance_to(Vector3(-5, 0, 0)) < 1.0: "
	code(level, ["func _physics_process(_delta):", watch_line + "$Door/Shape.disabled = true"])
	await check_claim(DOUBT, "has no trigger")
	check_near(report.doubts[0].place, Vector3(-5, 0, 0), 1.0)
	put(Marker3D.new(), "Spot", Vector3(-5, 0, 0))
	await check_claim(SKIP, "", {via = ["Spot"]})


func test_a_script_that_reads_a_key_is_a_doubt_until_it_is_vouched_for():
	shut_lane()
	level.set_script(load(SCRIPTS + "doorman.gd"))
	await check_claim(DOUBT, "--ignore=%sdoorman.gd" % SCRIPTS)
	await check_claim(0, "", {ignore = [SCRIPTS + "doorman.gd"]})
	await check_claim(DOUBT, "there is no script at", {ignore = ["res://nobody.gd"]})


func test_a_key_on_a_ledge_with_no_way_back_is_taken_before_the_drop():
	lane(-6, 1)
	lane(1, 9, -4.0)
	block(Vector3(-6, 2.0, -3), Vector3(9, 2.3, 3), "Roof")
	exit_at(8.5, -4.0)
	door("Door", 6.0).position.y -= 2.0
	code(level, ["var keys := 0"])
	for at in [Vector3(-5, 0, 0), Vector3(2.5, -4, 0.7)]:
		trigger("Key", at, "owner.keys += 1; queue_free()")
	trigger("Lock", Vector3(5, -4, 0), "if owner.keys == 2: " + OPEN)
	await check_claim(SKIP, "by Key, then Key2, then Lock")


func test_a_key_that_fits_two_doors_is_kept_for_the_right_one():
	shut_lane()
	door("Cupboard", -4.0)
	code(level, ["var keys := 1"])
	var spend := "if owner.keys > 0: owner.keys -= 1; "
	trigger("CupboardLock", Vector3(-1.5, 0, 0.7), spend + OPEN.replace("Door", "Cupboard"))
	trigger("Lock", Vector3(2.5, 0, 0.7), spend + OPEN)
	await check_claim(SKIP, "by Lock.")


func test_a_door_that_shuts_by_itself_for_good_leaves_a_trap():
	shut_lane()
	level.get_node(^"Door/Shape").disabled = true
	var lines := [
		"var time := 0.0",
		"func _physics_process(delta):",
		"\ttime += delta; $Shape.disabled = time < 3.0"
	]
	code(level.get_node(^"Door"), lines)
	await check_claim(1, "Trap:", {traps = true, patience = 10.0})
	check(report.traps[0].x < 3.0)


func test_a_timed_door_is_no_trap_while_its_plate_works_again():
	lane(-1, 9)
	exit_at(8.5)
	door("Door", 6.0)
	switch("Plate", Vector3(2, 0, 0.7), {body = ^"../Door", duration = 2.4})
	await check_claim(0, "Traps: none", {traps = true, patience = 10.0})


func test_a_guards_head_that_is_a_step_up_is_a_doubt():
	gap(0.0, 2.9)
	var guard: Node = block(
		Vector3(2.8, 0, -0.4), Vector3(3.6, 1.5, 0.4), "Guard", CharacterBody3D.new()
	)
	put(GuardVision.new(), "Eyes", Vector3.ZERO, {view_distance = 0.0, hearing_scale = 0.0}, guard)
	await search({expect_unreachable = true, unseen = true})
	check(report.exit_code != 0, "\n".join(report.lines))


func test_interactables_are_used_by_their_own_terms():
	put(LightfootInteractor.new(), "Use", Vector3.ZERO, {}, player)
	shut_lane()
	var key := {by_touch = true, gives = &"key", once = true}
	block(Vector3(-5, 0, 0.5), Vector3(-4.7, 1, 0.8), "Key", LightfootInteractable.new(), key)
	var lines := ["func _ready(): used.connect(func(_by): %s)" % OPEN]
	var lock := code(LightfootInteractable.new(), lines)
	block(
		Vector3(2.8, 1, -0.2), Vector3(3, 1.4, 0.2), "Lock", lock, {needs = &"key", hold_time = 1.0}
	)
	await check_claim(SKIP, "by Key, then Lock:Use")


func test_a_wheel_that_counts_by_its_own_turn_is_a_skip():
	put(LightfootInteractor.new(), "Use", Vector3.ZERO, {}, player)
	shut_lane()
	var lines := ["func _ready(): used.connect(_turn)", "func _turn(_by):", "\trotate_y(0.1)"]
	var wheel := code(LightfootInteractable.new(), lines + ["\tif rotation.y > 0.55: " + OPEN])
	block(WEST, WEST + Vector3.ONE * 0.5, "Wheel", wheel)
	await check_claim(SKIP, "Wheel:Use, then Wheel:Use")


func test_a_key_is_not_lost_to_a_thief_who_can_be_avoided():
	shut_lane()
	code(level, ["var keys := 0"])
	trigger("Key", Vector3(-2, 0, 0.7), "owner.keys += 1; queue_free()")
	trigger("Thief", Vector3(-3.5, 0, 0.7), "owner.keys = 0")
	put(LightfootInteractor.new(), "Use", Vector3.ZERO, {}, player)
	var lines := ["func _ready(): used.connect(_try)", "func _try(_by):"]
	var lock := code(LightfootInteractable.new(), lines + ["\tif owner.keys > 0: " + OPEN])
	block(Vector3(2.8, 1, -0.2), Vector3(3, 1.4, 0.2), "Lock", lock)
	await check_claim(SKIP, "by Key, then Lock:Use")


func test_a_script_that_hears_an_alarm_is_a_doubt():
	shut_lane()
	var lines := ["func _ready(): player_spotted.connect(func(_player): %s)" % OPEN]
	put(code(GuardVision.new(), lines), "Camera", Vector3(0, 30, 0))
	await check_claim(DOUBT, "reacts to a guard's alarm")
