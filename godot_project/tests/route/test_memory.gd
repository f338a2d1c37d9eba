extends "res://tests/route/event_case.gd"
## Ways that depend on what a level remembers: counts, orders, and things that are spent.

const ONE_PHYSICS_ENGINE := true
const ROOT_OPEN := '$Door/Shape.set_deferred("disabled", true)'


## A crank that makes a `step` at each use, and opens the door once its `count` has come to `uses`.
func check_count(members: Array, step: String, count: String, uses: int, verdict: int) -> void:
	put(LightfootInteractor.new(), "Use", Vector3.ZERO, {}, player)
	shut_lane()
	var lines := [
		"func _ready(): used.connect(_turn)",
		"func _turn(_by):\n\t%s\n\tif %s >= %d: %s" % [step, count, uses, OPEN],
	]
	var crank := code(LightfootInteractable.new(), members + lines)
	block(WEST, WEST + Vector3.ONE * 0.5, "Crank", crank)
	await check_claim(
		verdict, "by Crank:Use, then Crank:Use" if verdict == SKIP else "Crank:Use at"
	)


func test_a_count_in_a_float_is_followed():
	await check_count(["var turns := 0.0"], "turns += 1.0", "turns", 5, SKIP)


func test_a_count_in_a_static_variable_starts_anew_in_each_load():
	await check_count(["static var turns := 0"], "turns += 1", "turns", 3, SKIP)
	check_eq(report.goals[0].events.size(), 3)


func test_a_long_count_in_a_node_is_a_doubt():
	await check_count([], "priority += 1", "priority", 500, DOUBT)


func test_a_crank_with_a_cooldown_is_waited_for():
	var lines := [
		"if is_busy: return",
		"is_busy = true",
		"await get_tree().create_timer(2.0, true, true).timeout",
		"turns += 1; is_busy = false",
	]
	var members := ["var turns := 0", "var is_busy := false"]
	await check_count(members, "\n\t".join(lines), "turns", 4, SKIP)


func test_gems_that_are_taken_once_and_want_an_order_are_a_skip():
	shut_lane()
	code(level, ["var done := 0"])
	for gem in [["Near", -1.5, 1], ["Middle", -3.5, 0], ["Far", -5.5, 2]]:
		var step := "owner.done = owner.done + 1 if owner.done == %d else -1" % gem[2]
		var action := step + "; queue_free()\n\tif owner.done == 3: " + OPEN
		trigger(gem[0], Vector3(gem[1], 0, 0.8), action)
	await check_claim(SKIP, "by Middle, then Near, then Far.")


func test_a_list_of_names_is_a_lock_only_if_its_order_is_looked_at():
	shut_lane()
	code(level, ["var taken := []"])
	for index in 8:
		var at := Vector3(-5.5 + index, 0, 0.8)
		trigger("Gem%d" % index, at, "owner.taken.append(str(name)); queue_free()")
	await check_claim(0)
	for index in range(3, 8):
		level.get_node("Gem%d" % index).free()
	trigger("Lock", Vector3(2, 0, 0.8), 'if owner.taken == ["Gem1", "Gem0", "Gem2"]: ' + OPEN)
	await check_claim(SKIP, "by Gem1, then Gem0, then Gem2, then Lock.")


func test_a_coin_that_can_be_spent_on_the_wrong_thing_is_a_doubt():
	shut_lane()
	code(level, ["var coins := 0"])
	trigger("Coin", Vector3(-2, 0, 0.7), "owner.coins += 1; queue_free()")
	trigger("Toll", Vector3(2, 0, 0.7), "if owner.coins > 0: owner.coins -= 1; " + OPEN)
	await check_claim(0, "Traps: none", {traps = true})
	trigger("Sweets", Vector3(-5, 0, 0.7), "owner.coins = 0")
	await check_claim(DOUBT, "as when a coin is spent", {traps = true})


func test_a_key_that_is_bought_can_be_lost_to_sweets_too():
	shut_lane()
	code(level, ["var coins := 2", "var has_key := false"])
	var buy := "if owner.coins > 0 and not owner.has_key: owner.coins -= 1; owner.has_key = true"
	trigger("Locksmith", Vector3(-2, 0, 0.7), buy)
	trigger("Sweets", Vector3(-5, 0, 0.7), "owner.coins = maxi(owner.coins - 1, 0)")
	trigger("Lock", Vector3(2, 0, 0.7), "if owner.has_key: " + OPEN)
	await check_claim(DOUBT, "as when a coin is spent", {traps = true})


## Two dials of three steps, each at `value`, and a door that opens at 2 and 1.
func check_dials(value: String, members: Array) -> void:
	shut_lane()
	var turn := "%s = (%s + 1) %% 3" % [value, value]
	var test := '\n\tif $"../West".%s == 2 and $"../East".%s == 1: ' % [value, value]
	trigger("West", Vector3(-5, 0, 0.7), turn + test + OPEN, members)
	trigger("East", Vector3(-2, 0, 0.7), turn, members)
	await search({expect_unreachable = true})
	check(report.exit_code != 0, "\n".join(report.lines))
	check_report("West")


func test_dials_are_tried_in_each_combination():
	await check_dials("digit", ["var digit := 0"])


func test_dials_that_keep_their_digits_in_nodes_are_too():
	await check_dials("priority", [])


func test_a_key_in_a_shared_resource_is_not_kept_for_the_next_load():
	shut_lane()
	var bag := Resource.new()
	bag.set_script(load(SCRIPTS + "bag.gd"))
	code(level, ["@export var bag: Resource"]).bag = bag
	trigger("Key", Vector3(-5, 0, 0.7), 'owner.bag.items.append("key"); queue_free()')
	trigger("Lock", Vector3(2, 0, 0.7), 'if "key" in owner.bag.items: ' + OPEN)
	await check_claim(SKIP, "by Key, then Lock.")


func test_landings_at_a_place_with_no_trigger_are_a_doubt():
	shut_lane()
	var lines := [
		"var count := 0",
		"func _ready(): $Player.landed.connect(_landed)",
		"func _landed(_speed):",
		"\tcount = count + 1 if $Player.position.distance_to(Vector3(-5, 0, 0)) < 0.8 else 0",
		"\tif count == 9: " + ROOT_OPEN,
	]
	code(level, lines)
	await check_claim(DOUBT, "has no trigger")


func test_a_long_stay_at_a_place_with_no_trigger_is_a_doubt_and_a_rooms_name_is_none():
	shut_lane()
	var lines := [
		"var room := ''",
		"var time := 0.0",
		"func _physics_process(delta):",
		"\troom = 'cellar' if $Player.position.x < -4.0 else 'hall'",
	]
	code(level, lines)
	await check_claim(0)
	lines.append("\ttime = time + delta if room == 'cellar' else 0.0")
	code(level, lines + ["\tif time > 8.0: " + ROOT_OPEN])
	await check_claim(DOUBT, "makes a script count")


func test_a_punch_at_a_wall_with_no_script_is_a_doubt():
	put(LightfootAbility.new(), "Punch", Vector3.ZERO, {}, player)
	shut_lane()
	var punch := "func _punch():\n\tif $Player.position.x > 1.8: " + ROOT_OPEN
	code(level, ["func _ready(): $Player/Punch.triggered.connect(_punch)", punch])
	await check_claim(DOUBT, "Door at")


func test_a_place_that_changes_something_ignored_does_not_hide_another():
	shut_lane()
	door("Curtain", 5.9)
	var lines := [
		"func _physics_process(_delta):",
		"\tif $Player.position.x < -1.0: $Curtain/Shape.disabled = true",
		"\tif $Player.position.x < -5.0: " + ROOT_OPEN,
	]
	code(level, lines)
	await check_claim(DOUBT, "Door at", {expect_unreachable = true, ignore = ["Curtain"]})


func test_a_dialogue_is_a_doubt_and_a_hidden_menu_is_none():
	shut_lane()
	put(Button.new(), "Answer", Vector3.ZERO, {visible = false})
	await check_claim(0)
	trigger("Porter", WEST, '$"../Answer".show()')
	await check_claim(DOUBT, "--ignore=Answer")
	await check_claim(0, "", {ignore = ["Answer"]})


func test_a_wait_that_outlasts_the_finders_patience_is_a_doubt():
	shut_lane()
	var action := "create_tween().tween_callback(func(): %s).set_delay(DELAY)" % OPEN
	trigger("Bell", WEST, action, ["const DELAY := 45.0"])
	await check_claim(DOUBT, "Raise --patience")
